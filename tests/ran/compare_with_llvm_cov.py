#!/usr/bin/env python3
"""Checks the functions and lines of each file in `pgoview tree --by files` against llvm-cov.

  compare_with_llvm_cov.py PGOVIEW LLVM_COV PROFILE BINARY...
"""

import json
import os
import subprocess
import sys

Figures = tuple[int, int, int, int]


def from_pgoview(pgoview: str, profile: str, binaries: list[str]) -> dict[str, Figures]:
    command = [pgoview, "tree", "--by=files", "--limit=0", "--format=json", profile]
    rows = json.loads(subprocess.check_output(command + [f"--binary={b}" for b in binaries]))["rows"]
    return {
        row["path"]: (row["ran"], row["functions"], row["lines_ran"], row["lines"])
        for row in rows
        if row["kind"] == "file" and row["lines"] is not None
    }


def from_llvm_cov(llvm_cov: str, profile: str, binaries: list[str]) -> dict[str, Figures]:
    command = [llvm_cov, "export", "-summary-only", f"-instr-profile={profile}", binaries[0]]
    output = subprocess.check_output(command + [f"-object={b}" for b in binaries[1:]])
    files = {}
    for file in json.loads(output)["data"][0]["files"]:
        functions, lines = file["summary"]["functions"], file["summary"]["lines"]
        if functions["count"]:
            figures = functions["covered"], functions["count"], lines["covered"], lines["count"]
            files[os.path.normpath(file["filename"])] = figures
    return files


def main() -> int:
    pgoview, llvm_cov, profile, *binaries = sys.argv[1:]
    ours = from_pgoview(pgoview, profile, binaries)
    theirs = from_llvm_cov(llvm_cov, profile, binaries)
    wrong = [path for path in sorted({*ours, *theirs}) if ours.get(path) != theirs.get(path)]
    for path in wrong:
        print(f"{path}: pgoview has {ours.get(path)}, and llvm-cov {theirs.get(path)}")
    print(f"{len(theirs)} files, with {[sum(column) for column in zip(*theirs.values())]}")
    return 1 if wrong or not theirs else 0


if __name__ == "__main__":
    sys.exit(main())
