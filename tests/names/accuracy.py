"""Measure the verdicts and short names of `pgoview names`. Exits 1 if a figure is out of bounds.

Usage: accuracy.py PGOVIEW [SHARED_DIR]. It needs llvm-cxxfilt-22, c++filt and nm, and the libraries
of LLVM 22 and clang 22. Without SHARED_DIR it measures only the names in those libraries.
"""

import glob
import hashlib
import json
import random
import re
import string
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

LIBRARIES = ["libstdc++.so.6", "libLLVM.so.22.*", "libclang-cpp.so.22.*"]
COPIES = 2000


class Row(NamedTuple):
    name: str
    guid: int
    verdict: str
    display: str


def output(command: list[str], given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def rows_of(pgoview: str, path: str, given: bytes = b"") -> list[Row]:
    report = output([pgoview, "names", "--all", "-n0", "--format=json", path], given)
    return [
        Row(row["name"] or "", int(row["guid"], 16), row["verdict"], row["display"])
        for row in json.loads(report)["rows"]
    ]


def uleb(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + uleb(number >> 7)


def judge(pgoview: str, names: list[bytes]) -> list[Row]:
    """Through a binary sample profile, whose names may hold any byte but NUL."""
    table = sorted(set(names))
    profile = uleb(int.from_bytes(b"SPROF42\xff", "big")) + uleb(103) + bytes(6) + uleb(len(table))
    profile += b"".join(name + b"\0" for name in table)
    profile += b"".join(b"\1" + uleb(index) + b"\1\0\0" for index in range(len(table)))
    rows = {row.guid: row for row in rows_of(pgoview, "-", profile)}
    return [rows[int.from_bytes(hashlib.md5(name).digest()[:8], "little")] for name in names]


def is_bad(row: Row) -> bool:
    return row.verdict in ("broken", "unrecognised")


def within(what: str, rows: list[Row], failing: list[Row], most: float) -> bool:
    ok = bool(rows) and len(failing) <= most * len(rows)
    print(f"{'ok  ' if ok else 'FAIL'} {what}: {len(failing)} of {len(rows)} (at most {most:.1%})")
    for row in [] if ok else failing[:5]:
        print("    ", row.name)
    return ok


def check_labelled(pgoview: str, shared: Path) -> list[bool]:
    names: dict[bytes, list[bytes]] = {b"ok": [], b"bad": []}
    for line in (shared / "corpus/names/labelled.tsv").read_bytes().splitlines()[1:]:
        label, _, name = line.split(b"\t")
        names[label].append(re.sub(rb"\\x(..)", lambda found: bytes([int(found[1], 16)]), name))
    good, bad = judge(pgoview, names[b"ok"]), judge(pgoview, names[b"bad"])
    return [
        within("model-labelled ok, flagged", good, [r for r in good if is_bad(r)], 0.002),
        within("model-labelled bad, missed", bad, [r for r in bad if not is_bad(r)], 0.03),
    ]


def check_real(source: str, rows: list[Row]) -> list[bool]:
    rows = [row for row in rows if row.name.startswith("_Z")]
    mangled = [row for row in rows if row.display.startswith("_Z")]
    return [
        within(f"{source}, flagged", rows, [row for row in rows if row.verdict != "ok"], 0),
        within(f"{source}, not demangled", rows, mangled, 0.001),
    ]


def exports(library: str) -> list[str]:
    paths = glob.glob(f"/usr/lib/*/{library}")
    if not paths:
        sys.exit(f"{library} is not installed")
    symbols = output(["nm", "--dynamic", "--defined-only", paths[0]]).decode()
    return sorted(set(re.findall(r" (_Z[^@\s]+)", symbols)))


def damage(name: str, kind: str, chance: random.Random) -> str:
    at = chance.randrange(4, len(name))
    byte = chance.choice(string.ascii_letters + string.digits + "_")
    return {
        "cut": name[:at],
        "junk added": name + chance.choice(["E", "_", name]),
        "byte lost": name[:at] + name[at + 1 :],
        "byte changed": name[:at] + byte + name[at + 1 :],
        "byte inserted": name[:at] + byte + name[at:],
    }[kind]


def check_damaged(pgoview: str, language: str, names: list[str]) -> list[bool]:
    """Damage may leave a valid name, so only what two other demanglers refuse counts."""
    chance = random.Random(1)
    names = [name for name in names if 8 < len(name) < 1000 and "." not in name]
    results = []
    for kind in ["cut", "junk added", "byte lost", "byte changed", "byte inserted"]:
        copies = [damage(name, kind, chance).encode() for name in chance.sample(names, COPIES)]
        for demangler in ["llvm-cxxfilt-22", "c++filt"]:
            unchanged = set(output([demangler], b"\n".join(copies) + b"\n").split(b"\n"))
            copies = [copy for copy in copies if copy in unchanged]
        rows = judge(pgoview, copies)
        missed = [row for row in rows if row.verdict == "ok"]
        results.append(within(f"{language}, {kind}, missed", rows, missed, 0.03))
    return results


def check_corpus(pgoview: str, shared: Path) -> list[bool]:
    results = check_labelled(pgoview, shared)
    profiles = sorted((shared / "corpus/public").glob("*.afdo"))
    sampled = [row for path in profiles for row in rows_of(pgoview, str(path))]
    results += check_real("public sample profiles", sampled)
    rust = sorted(row.name for row in sampled if row.name.startswith("_R"))
    return results + check_damaged(pgoview, "Rust", rust)


def check_libraries(pgoview: str) -> list[bool]:
    results: list[bool] = []
    exported: list[str] = []
    for library in LIBRARIES:
        names = exports(library)
        results += check_real(library, judge(pgoview, [name.encode() for name in names]))
        exported += names
    return results + check_damaged(pgoview, "C++", exported)


def main(pgoview: str, shared: str | None = None) -> bool:
    return all(check_libraries(pgoview) + (check_corpus(pgoview, Path(shared)) if shared else []))


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(not main(*sys.argv[1:]))
