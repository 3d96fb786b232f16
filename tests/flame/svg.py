"""Reads the SVG export with an XML parser, and compares its boxes with the folded stacks."""
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

PGOVIEW, SOURCES = sys.argv[1], Path(sys.argv[2])
SVG = "{http://www.w3.org/2000/svg}"
WIDTH = 1200
Stack = tuple[str, ...]


def export(to: str, *arguments: str, locale: str = "C.UTF-8") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([PGOVIEW, "export", "--to", to, *arguments], check=True,
                          capture_output=True, env={**os.environ, "LC_ALL": locale})


def parse(picture: bytes) -> ElementTree.Element:
    root = ElementTree.fromstring(picture)
    assert {each.tag.removeprefix(SVG) for each in root.iter()} <= {
        "svg", "style", "g", "title", "rect", "text"}
    assert not any(key.startswith("on") or "href" in key
                   for each in root.iter() for key in each.attrib)
    return root


def drawn_totals(root: ElementTree.Element) -> dict[Stack, int]:
    """Works each box's stack out from where it lies, and checks its width and its colour."""
    boxes: list[tuple[float, float, int, Stack, str]] = []
    totals: dict[Stack, int] = {}
    for group in root.iter(SVG + "g"):
        name, figures = group.findtext(SVG + "title", "").split("\n")
        total = int(figures.split()[1].replace(",", ""))
        rect = group[1].attrib
        x, width, y = float(rect["x"]), float(rect["width"]), int(rect["y"])
        if name.endswith("too narrow to draw"):
            continue
        above = [box for box in boxes if box[2] < y and box[0] <= x + width / 2 < box[1]]
        stack = above[-1][3] + (name,) if above else ()
        totals[stack] = total
        assert abs(width - WIDTH * total / totals[()]) <= 1, stack
        touching = above[-1:] + [box for box in boxes if box[2] == y and box[1] == x]
        assert all(box[4] != rect["class"] for box in touching), stack
        boxes.append((x, x + width, y, stack, rect["class"]))
    return totals


def check_against_folded(*arguments: str) -> None:
    expected: Counter[Stack] = Counter()
    for line in export("folded", *arguments).stdout.decode().splitlines():
        path, weight = line.rsplit(" ", 1)
        frames = tuple(path.split(";"))
        for depth in range(len(frames) + 1):
            expected[frames[:depth]] += int(weight)
    wide = {stack: total for stack, total in expected.items()
            if total * WIDTH >= expected[()] * 1.5}
    assert len(wide) > 2
    assert drawn_totals(parse(export("svg", *arguments).stdout)) == wide, arguments


def check_hostile_names() -> None:
    names = {
        b"</title><script>alert(1)</script>": "</title><script>alert(1)</script>",
        b'a&amp;"onload="x]]><!--': 'a&amp;"onload="x]]><!--',
        b"bell\x07esc\x1b[2J": r"bell\x07esc\x1b[2J",
        b"bad\xff\xed\xa0\x80": r"bad\xff\xed\xa0\x80",
        "no\uffffturn\u202e".encode(): r"no\xef\xbf\xbfturn\xe2\x80\xae",
        ("函数é" * 30).encode(): "函数é" * 30,
        b"x" * 100_000: "x" * 499 + "…",
    }
    Path("<&>.txt").write_bytes(
        b"first:9:0\n 1: 9\n" + b"".join(name + b":9:0\n 1: 9\n" for name in names))
    arguments = ("--name-form", "raw", "--exclude", "first|<b>", "<&>.txt")
    picture = export("svg", *arguments).stdout
    assert set(drawn_totals(parse(picture))) == {(), *((name,) for name in names.values())}
    assert "--exclude first|<b>" in "".join(parse(picture).itertext())
    assert len(picture) < 20_000
    assert picture == export("svg", *arguments, locale="C").stdout


def check_size(roots: int, depth: int, name_length: int) -> None:
    chain = " @ ".join(f"f{level}{'x' * name_length}:1" for level in range(depth))
    Path("large.txt").write_text(
        "".join(f"[root{root}:1 @ {chain} @ leaf]:9:0\n 1: 9\n" for root in range(roots)))
    result = export("svg", "large.txt")
    assert len(result.stdout) < 5_000_000
    assert re.search(f"ends after \\d+ of {depth + 3} rows", result.stderr.decode())
    assert "The graph ends here" in "".join(parse(result.stdout).itertext())


def main() -> None:
    sheet = str(SOURCES / "examples/sheet.prof")
    for options in ("", "--invert", "--filter find", "--fold ^std::", "--exclude find",
                    "--limit 5", "--by calls", "--by calls --invert --filter wrap"):
        check_against_folded(*options.split(), sheet)
    fixtures = SOURCES / "tests/fixtures"
    check_against_folded(str(fixtures / "counters/scopes-base.proftext"))
    check_against_folded("--data", "heap", str(fixtures / "heap/mixed-v4-llvm22.profdata"))
    assert b"There is nothing to draw" in export("svg", "--filter", "no such name", sheet).stdout
    check_hostile_names()
    check_size(roots=1, depth=600, name_length=0)
    check_size(roots=300, depth=50, name_length=200)


main()
