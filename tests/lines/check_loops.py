#!/usr/bin/env python3
"""Check the lines of a profile of loops.c: check_loops.py PGOVIEW PROFILE PROGRAM [OPTION...]"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

FUNCTIONS = ("branching_loop", "vectorised_loop", "nested_loop", "inlining_loop", "included_loop")


def rows(*words: str) -> list[dict[str, Any]]:
    pgoview, profile, program, *options = sys.argv[1:]
    command = [pgoview, words[0], profile, *words[1:], "--binary", program, *options]
    printed = subprocess.check_output([*command, "--format", "json", "--limit", "0"])
    return list(json.loads(printed)["rows"])


def is_in_marked_loop(file: str, line: int) -> bool:
    source = Path(file).read_text(encoding="utf-8").splitlines()
    above = "".join(source[: line - 1])
    return above.count("/* from */") > above.count("/* to */") or "/* from */" in source[line - 1]


def main() -> None:
    lines = rows("lines")
    assert sum(row["share"] for row in lines) >= 0.95, "under 95% of the weight has a line"
    for function in FUNCTIONS:
        page = rows("show", function)
        counters = [row for row in page if row["section"] == "counters"]
        hottest = max(counters, key=lambda row: int(row["count"]))
        expected = "loops.inc" if function == "included_loop" else "loops.c"
        assert hottest["line"] and Path(hottest["file"]).name == expected, (function, hottest)
        assert is_in_marked_loop(hottest["file"], hottest["line"]), (function, hottest)

        # The list, the counters and the source must all agree.
        sums: Counter[tuple[str, int]] = Counter()
        for row in counters:
            if row["line"] and row["count"]:
                sums[Path(row["file"]).name, row["line"]] += row["count"]
        own = [row for row in lines if row["display"] == function]
        assert sums == {(Path(row["file"]).name, row["line"]): row["count"] for row in own}
        source = [row for row in page if row["section"] == "source" and row["count"]]
        beside = {("loops.c", row["line"]): row["count"] for row in source}
        assert beside == {key: n for key, n in sums.items() if key[0] == "loops.c"}, function

    # Whichever function has the counter, the count belongs in the inlined loop.
    inlined = [row for row in lines if row["display"] in ("calling_loop", "digits_of")]
    assert is_in_marked_loop(inlined[0]["file"], inlined[0]["line"]), inlined

    page = rows("show", inlined[0]["name"])
    listed = "\n".join(row["text"] for row in page if row["section"] == "source")
    assert "unsigned digits_of(" in listed and "return digits;" in listed, listed

    files = [row["display"] for row in rows("tree", "--group") if row["depth"] == 0]
    assert [Path(file).name for file in files] == ["loops.c"], files


if __name__ == "__main__":
    main()
