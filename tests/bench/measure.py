"""Timing whole commands, and printing tables."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float
    cpu: float = 0  # seconds, in the program and in the kernel

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.mebibytes:.0f} MiB"


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def wait_for_peak_memory(process: subprocess.Popen[bytes]) -> float:
    """Linux counts the parent's memory at the fork too, so this script must stay small."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return float(usage.ru_maxrss) / 1024


def run(*commands: Command, stdin: Path = Path(os.devnull)) -> Cost:
    """The cost of the commands, one after the other."""
    peak = 0.0
    start, cpu = time.perf_counter(), cpu_of_children()
    for command in commands:
        with stdin.open("rb") as source:
            process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL)
        peak = max(peak, wait_for_peak_memory(process))
    return Cost(time.perf_counter() - start, peak, cpu_of_children() - cpu)


def run_piped(first: Command, second: Command) -> Cost:
    """The cost of `first | second`."""
    start = time.perf_counter()
    source = subprocess.Popen(first, stdout=subprocess.PIPE)
    sink = subprocess.Popen(second, stdin=source.stdout, stdout=subprocess.DEVNULL)
    peak = wait_for_peak_memory(sink) + wait_for_peak_memory(source)
    return Cost(time.perf_counter() - start, peak)


def by_turns(runs: int, *sides: Callable[[], Cost]) -> list[Cost]:
    """The median cost of each side. One more turn comes first, to fill the page cache."""
    turns = [[side() for side in sides] for _ in range(runs + 1)][1:]
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.mebibytes for cost in costs),
            statistics.median(cost.cpu for cost in costs),
        )
        for costs in zip(*turns)
    ]


class Table:
    """Markdown, printed row by row. The last column says whether the row met its target."""

    misses = 0

    def __init__(self, title: str, *columns: str) -> None:
        print(f"\n## {title}\n")
        print(f"| {' | '.join(columns)} | Met |")
        print("|---" * (len(columns) + 1) + "|", flush=True)

    def row(self, *cells: str, met: bool) -> None:
        Table.misses += not met
        print(f"| {' | '.join(cells)} | {'yes' if met else 'NO'} |", flush=True)
