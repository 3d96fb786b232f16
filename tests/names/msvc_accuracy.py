"""Measure pgoview's verdicts and short names on valid MSVC names. Exits 1 if a figure is too bad.

Usage: msvc_accuracy.py PGOVIEW FILE... Each file has one name on each line. It needs llvm-undname-22.
"""

import random
import re
import subprocess
import sys
from pathlib import Path

from accuracy import judge, within

CUTS = 4
OPERATOR = re.compile(r"operator(<=>|<<=|>>=|->\*|<<|>>|<=|>=|->|\(\)|<|>)")
MADE_UP = re.compile(r"(?<![\w>])<(lambda_[\w]+|unnamed-[\w-]+|auto)>")


def undname(names: list[str]) -> list[str | None]:
    """It echoes each name, and then writes its answer, if it has one, and an empty line."""
    omitted = ["access-specifier", "calling-convention", "return-type", "member-type"]
    command = ["llvm-undname-22", "--no-variable-type"] + [f"--no-{part}" for part in omitted]
    given = "\n".join(names) + "\n"
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    answers = [block.partition("\n")[2] or None for block in done.stdout.split("\n\n")[:-1]]
    assert len(answers) == len(names)
    return answers


def without_groups(text: str, brackets: str) -> str:
    innermost = re.compile("\\{0}[^{0}{1}]*\\{1}".format(*brackets))
    while (shorter := innermost.sub("", text)) != text:
        text = shorter
    return text


def last_word(text: str) -> str:
    """Drops the return type and such from a local scope, where undname always writes them."""
    return re.split(r"(?:__cdecl|__thiscall|__stdcall|__fastcall|__vectorcall|\"C\") ", text)[-1].strip()


def shorten(answer: str) -> str:
    """Reduces undname's answer to the scopes and the name, as the manual describes the short form."""
    kept: list[str] = []

    def keep(text: str) -> str:
        kept.append(text)
        return f"\0{len(kept) - 1}\0"

    # The arguments of a template follow operator<, or the operator of a conversion, without a blank.
    text = re.sub(r"operator<(?=<[^(<=])(?!<[:'])", lambda found: keep(found[0]), answer)
    text = re.sub(r"operator(?=<[^(<=])", lambda found: keep(found[0]), text)
    text = OPERATOR.sub(lambda found: keep(found[0]), text)
    text = MADE_UP.sub(lambda found: keep(found[0]), text)
    text = re.sub(r"\)( (const|volatile|&&|&|noexcept))+", ")", text)
    text = without_groups(without_groups(text, "<>"), "()")
    text = re.sub(r"`(anonymous namespace|[a-z ]+ (dtor|closure))'", lambda f: keep(f[0]), text)
    while found := re.search(r"`([^`']*)'::`\d+'::", text):
        text = text[: found.start()] + last_word(found[1]) + "::" + text[found.end() :]
    text = last_word(text).removeprefix("[thunk]: ").removeprefix("const ")
    return re.sub(r"\0(\d+)\0", lambda found: kept[int(found[1])], text)


def comparable(name: str) -> str:
    """Leaves out what tells equal rows apart, the base that a virtual table is for, and the
    parentheses in a conversion to a pointer to a function, which the options above change."""
    name = re.sub(r"( \[0x\w+\]|\{for .*\})$", "", name)
    return without_groups(name.replace("operator()", "call"), "()").strip()


def main(pgoview: str, *files: str) -> bool:
    names = sorted({name for file in files for name in Path(file).read_text("utf-8").split()})
    rows = judge(pgoview, [name.encode() for name in names])
    # String literals and RTTI are never in a profile, and pgoview names only their kind.
    answered = [
        (row, answer)
        for row, answer in zip(rows, undname(names))
        if answer and not row.name.startswith(("??_C", "??_R"))
    ]
    differing = [
        row._replace(name=f"{row.name} is {row.display}, not {shorten(answer)}")
        for row, answer in answered
        if comparable(row.display) != comparable(shorten(answer))
    ]
    chance = random.Random(1)
    cuts = [name[: chance.randrange(1, len(name))] for name in names for _ in range(CUTS)]
    cut = judge(pgoview, [name.encode() for name in cuts])
    return all(
        [
            within("MSVC, flagged", rows, [row for row in rows if row.verdict != "ok"], 0.002),
            within("MSVC, short name differs", [row for row, _ in answered], differing, 0),
            within("MSVC, cut, missed", cut, [row for row in cut if row.verdict == "ok"], 0.03),
        ]
    )


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    sys.exit(not main(*sys.argv[1:]))
