"""Checks that the manual lists every command, option and JSON key of the program.

Usage: pages.py PGOVIEW SOURCES [PROGRAM PROFILE]...
Each pair names an instrumented program and a profile of it, to add to the fixtures.
"""
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

PGOVIEW = sys.argv[1]
SOURCES = Path(sys.argv[2])
FIXTURES = SOURCES / "tests/fixtures"
PROGRAMS = list(zip(sys.argv[3::2], sys.argv[4::2]))

PROFILES = [
    "counters/v13-vtable.profdata", "counters/v13-cs.profdata", "counters/v13-temporal.profdata",
    "counters/v13-tiny-entry-first.profdata", "counters/v13-two-hashes.profdata",
    "counters/v13-pseudo-counts.profdata", "counters/v13-empty.profdata",
    "counters/startup-unnamed.profdata", "counters/raw-v11-mcdc.profraw",
    "samples/tiny-vtable.txt", "samples/tiny-cs.txt", "samples/tiny-probe.txt",
    "samples/tiny-md5.prof", "samples/bad-names.txt", "samples/tiny-gcov-v3.afdo",
    "samples/diff-base.prof", "heap/indexed-v4-llvm22-full.profdata",
    "heap/indexed-v0-llvm15.profdata", "heap/indexed-v4-data-access.profdata",
    "heap/mixed-v4-llvm22.profdata", "heap/routes.yaml",
]
PAIRS = [
    ("counters/diff-base.profdata", "counters/diff-new.profdata"),
    ("counters/startup-base.proftext", "counters/startup-new.proftext"),
    ("counters/v12-vtable.profdata", "counters/v13-vtable.profdata"),
    ("counters/v13-cs.profdata", "counters/v13-temporal.profdata"),
    ("compare/stale-base.proftext", "compare/stale-new.proftext"),
    ("compare/copies-base.proftext", "compare/copies-new.proftext"),
    ("compare/probes-base.prof", "compare/probes-new.prof"),
    ("samples/diff-base.prof", "samples/diff-new.prof"),
    ("samples/tiny-md5.prof", "samples/tiny-cs.txt"),
    ("heap/diff-base.profdata", "heap/diff-new.profdata"),
    ("heap/indexed-v0-llvm15.profdata", "heap/routes.yaml"),
]
# The options to try with each command. Not every one suits every profile.
REPORTS = {
    "top": ["", "--group", "--by calls", "--ran no"],
    "tree": ["", "--group", "--invert", "--by calls", "--by files", "--by inlining"],
    "calls": [""],
    "lines": [""],
    "allocs": ["", "--group"],
    "traces": ["", "--trace 1"],
    "names": ["--all"],
    "info": [""],
    "check": [""],
    "diff": ["", "--group", "--filter a"],
}
COMPARING = {"tree", "allocs", "traces", "info", "diff"}
OPTION = r"--[a-z0-9-]+"
TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array",
         dict: "object", type(None): "null"}

Report = dict[str, object]
# Where a key stands: "report" for beside the rows, "rows", or the name of a nested key.
Place = str


def output(*arguments: str) -> str:
    return subprocess.run([PGOVIEW, *arguments], check=True, capture_output=True,
                          text=True).stdout


def page(name: str) -> str:
    """Returns the source of a page, without the escapes for hyphens and fonts."""
    text = (SOURCES / "man" / name).read_text()
    return re.sub(r"\\f[BIRP]|\\[&%:]", "", text.replace("\\-", "-"))


def options_with_entries(text: str) -> set[str]:
    tags = re.findall(r"^\.T[PQ].*\n(.*)", text, re.MULTILINE)
    return set(re.findall(OPTION, " ".join(tags)))


def check_options(commands: list[str]) -> Iterator[str]:
    overview = page("pgoview.1")
    shared = options_with_entries(overview.split(".SH OPTIONS\n")[1].split("\n.SH ")[0])
    for command in commands:
        text = page(f"pgoview-{command}.1")
        listed = options_with_entries(text)
        for sentence in re.findall(r"takes these shared options[^.]*", text):
            listed |= set(re.findall(OPTION, sentence)) & shared
        offered = set(re.findall(rf"^ {{2,6}}(?:-., )?({OPTION})", output(command, "--help"),
                                 re.MULTILINE))
        assert "--output" in offered
        for option in offered - listed:
            yield f"pgoview-{command}(1) lacks {option}"
        for option in listed - offered:
            yield f"pgoview-{command}(1) lists {option}, which its --help does not"
        if ".SH EXAMPLES\n" not in text:
            yield f"pgoview-{command}(1) has no example"
        if f"pgoview-{command}(1)\n" not in overview:
            yield f"pgoview(1) does not list {command}"


def report(*arguments: str) -> Report:
    """The report is empty if the command does not apply to these profiles."""
    done = subprocess.run([PGOVIEW, *arguments, "--format", "json", "--limit", "0"], check=False,
                          capture_output=True, cwd=FIXTURES)
    assert done.returncode in (0, 1, 2), arguments
    result: Report = {} if done.returncode == 2 else json.loads(done.stdout)
    return result


def rows_of(result: Report) -> list[Report]:
    rows = result.get("rows", [])
    assert isinstance(rows, list)
    return rows


def inputs() -> Iterator[tuple[bool, list[str]]]:
    """Yields the arguments that name one or two profiles, and whether they are two."""
    for profile in PROFILES:
        yield False, [profile]
    yield False, ["--merge", "counters/raw-v7-32bit.profraw", "counters/raw-v8-32bit.profraw"]
    yield False, ["--merge", "counters/startup-base.proftext", "counters/startup-new.proftext"]
    for program, profile in PROGRAMS:
        yield False, ["--binary", program, profile]
        yield True, ["--binary", program, profile, profile]
    for pair in PAIRS:
        yield True, list(pair)


def heaviest_functions(arguments: list[str], is_pair: bool) -> list[str]:
    rows = rows_of(report("diff" if is_pair else "top", *arguments))
    return [str(row["name"] or row["display"]) for row in rows[:3] + rows[-1:]]


def reports() -> Iterator[tuple[str, bool, Report]]:
    for is_pair, arguments in inputs():
        for command, variants in REPORTS.items():
            if command in COMPARING if is_pair else command != "diff":
                for options in variants:
                    yield command, is_pair, report(command, *options.split(), *arguments)
        for function in ["price", *heaviest_functions(arguments, is_pair)]:
            yield "show", is_pair, report("show", *arguments, function)


def printed_keys(place: Place, value: object) -> Iterator[tuple[Place, str, str]]:
    """Yields the place, the name and the type of each key, at any depth."""
    if place == "info":  # Its keys are LLVM's, so the manual gives only their type.
        assert isinstance(value, dict) and all(type(item) is int for item in value.values())
    elif isinstance(value, list):
        for item in value:
            yield from printed_keys(place, item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield place, key, TYPES[type(item)]
            yield from printed_keys(key, item)


def contexts(result: Report) -> list[Report]:
    """Takes the allocation contexts out of a function's page. pgoview-allocs(1) has their keys."""
    rows = rows_of(result)
    result["rows"] = [row for row in rows if row["section"] != "contexts"]
    return [{key: value for key, value in row.items() if key != "section"}
            for row in rows if row["section"] == "contexts"]


def documented_keys(command: str) -> dict[tuple[bool, Place, str], set[str]]:
    """Reads the tables of a page. The heading above a table says where its keys stand."""
    keys: dict[tuple[bool, Place, str], set[str]] = {}
    for part in re.split(r"^\.S[HS] ", page(f"pgoview-{command}.1"), flags=re.MULTILINE):
        heading = part.split("\n")[0]
        nested = re.match(r"Keys within (\w+)", heading)
        place = nested[1] if nested else "report" if "beside the rows" in heading else "rows"
        is_pair = command == "diff" or "two profiles" in heading
        for key, types in re.findall(r"^(\w+)\t([a-z ,]+)\t", part, re.MULTILINE):
            keys.setdefault((is_pair, place, key), set()).update(re.split(", | or ", types))
    return keys


def check_keys() -> Iterator[str]:
    tables = {command: documented_keys(command) for command in [*REPORTS, "show"]}
    printed = set()
    for command, is_pair, result in reports():
        if command == "show":
            printed |= {("allocs", False, *key) for key in printed_keys("rows", contexts(result))}
        printed |= {(command, is_pair, *key) for key in printed_keys("report", result)}
    assert {command for command, _, place, _, _ in printed if place == "rows"} == set(tables)
    for command, is_pair, place, key, kind in sorted(printed):
        if command == "info":  # It repeats its keys for the base.
            is_pair, key = False, key.removeprefix("base_")
        types = tables[command].get((is_pair and place != "stack", place, key), set())
        if kind not in types and not (kind == "integer" and "number" in types):
            yield (f"pgoview-{command}(1) lacks the {kind} {key} in {place}"
                   + (" of two profiles" if is_pair else ""))


def main() -> int:
    commands = re.findall(r"^  ([a-z]+)  ", output("--help"), re.MULTILINE)
    assert len(commands) >= 13, commands
    faults = [*check_options(commands), *check_keys()]
    for fault in faults:
        print("not ok -", fault)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
