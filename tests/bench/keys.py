"""How soon the browser answers each key, and how much work the slowest keys take."""

import math
import statistics
import time
from collections.abc import Callable

from measure import Command, Table, milliseconds
from terminal import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from terminal import Browser, Latency

Words = Callable[[str], Command]  # makes pgoview's command from its arguments
FRAME = 1 / 60

BROWSED = {
    "instr.profdata": "123567",
    "sample.afdo": "12367",
    "memprof.profdata": "12347",
    "instr.profdata instr-new.profdata": "1235",
}
TABS = dict(zip("1234567", ("Functions", "Tree", "Flame", "Heap", "Timeline", "Names", "Info")))
# The files, the keys that come first, the key that is measured, and the most seconds of CPU.
SLOWEST = {
    "compared tree": ("instr.profdata instr-new.profdata", "", "2", 1.65),
    "sort by full name": ("instr.profdata", "m", "<", 1.45),
    "invert the tree of inlining": ("sample.afdo --by inlining", "2", "i", 1.05),
    "invert the call tree": ("sample.afdo --by calls", "2", "i", 1.05),
}


def percentile_99(seconds: list[float]) -> float:
    return sorted(seconds)[math.ceil(len(seconds) * 0.99) - 1]


def latencies(pgoview: Words) -> None:
    table = Table(
        "Keys: moving is done within a frame (99th percentile), all else answers in 50 ms",
        *("Files", "Tab", "Moving", "Slowest answer", "Slowest finish"),
    )
    moving = [DOWN] * 60 + [PAGE_DOWN] * 20 + [PAGE_UP] * 20 + [UP] * 60
    moving += [RIGHT, DOWN] * 15 + [LEFT] * 10
    for files, tabs in BROWSED.items():
        browser = Browser(pgoview(files))
        for tab in tabs:
            slow: list[Latency] = browser.press(tab)
            moves = browser.press(*moving)
            slow += browser.press(ENTER)
            moves += browser.press(BACKSPACE)
            slow += browser.press(*">><<rr/Analysis", ESCAPE, *"ii")
            move = percentile_99([key.finish for key in moves])
            answer = max(key.answer for key in slow)
            times = map(milliseconds, (move, answer, max(key.finish for key in slow)))
            table.row(f"`{files}`", TABS[tab], *times, met=move <= FRAME and answer <= 0.05)
        browser.quit()


def filtering(pgoview: Words) -> None:
    table = Table("Filtering `instr.profdata`", "Step", "Time", "Target")
    browser = Browser(pgoview("instr.profdata"))
    browser.press("/")
    browser.send("P")
    time.sleep(0.02)
    undone = browser.press(BACKSPACE)[0].finish
    table.row("a key during the first", milliseconds(undone), "50 ms", met=undone <= 0.05)
    literal = max(key.finish for key in browser.press(*"PassManager")[1:])
    table.row("once names are demangled", milliseconds(literal), "100 ms", met=literal <= 0.1)
    browser.press(ESCAPE)
    browser.quit()


def cpu_for_key(command: Command, before: str, key: str) -> float:
    browser = Browser(command)
    browser.press(*before)
    start = browser.cpu_seconds()
    browser.press(key)
    used = browser.cpu_seconds() - start
    browser.quit()
    return used


def slowest(pgoview: Words, runs: int) -> None:
    table = Table("The slowest keys, until finished", "Key", "Files", "CPU", "Target")
    for title, (files, before, key, most) in SLOWEST.items():
        cpu = statistics.median(cpu_for_key(pgoview(files), before, key) for _ in range(runs))
        table.row(title, f"`{files}`", f"{cpu:.2f} s", f"{most} s", met=cpu <= most)
