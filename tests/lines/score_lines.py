#!/usr/bin/env python3
"""Score the lines of counters against llvm-cov: score_lines.py PGOVIEW PROFILE PROGRAM LCOV

LCOV is what `llvm-cov export -format=lcov` gives for a coverage build of the program, run on the
same input. A counter is well placed if its line ran at least half as often as it counted, which a
loop's count on a line outside that loop fails. Prints JSON, in shares of the weight:

  with_line    the counters that have a line
  checked      those of the heaviest functions whose line llvm-cov knows
  well_placed  the share of the checked weight that is well placed
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

HEAVIEST = 0.97


def report(command: str, *words: str) -> Any:
    pgoview, profile, program = sys.argv[1:4]
    options = ["--binary", program, "--format", "json", "--limit", "0"]
    return json.loads(subprocess.check_output([pgoview, command, profile, *words, *options]))


def read_lcov(path: Path) -> dict[tuple[str, int], int]:
    runs = {}
    file = ""
    for record in path.read_text(encoding="utf-8").splitlines():
        key, _, value = record.partition(":")
        if key == "SF":
            file = os.path.realpath(value)
        elif key == "DA":
            line, count = value.split(",")[:2]
            runs[file, int(line)] = int(count)
    return runs


def main() -> None:
    runs = read_lcov(Path(sys.argv[4]))
    lines = report("lines")
    covered = 0.0
    checked = well_placed = 0
    for function in report("top")["rows"]:
        if covered > HEAVIEST:
            break
        covered += function["share"]
        for row in report("show", function["name"])["rows"]:
            if row["section"] != "counters" or not row["line"]:
                continue
            ran = runs.get((os.path.realpath(row["file"]), row["line"]))
            if ran is not None:
                checked += row["count"]
                well_placed += row["count"] if 2 * ran >= row["count"] else 0
    score = {
        "with_line": 1 - lines["unplaced_share"],
        "checked": checked / lines["weight"],
        "well_placed": well_placed / checked,
    }
    print(json.dumps(score))


if __name__ == "__main__":
    main()
