"""The real browser on a pseudo-terminal, with each key timed until the screen has been written."""

import fcntl
import os
import select
import subprocess
import termios
import time
from dataclasses import dataclass
from pathlib import Path

from measure import Command, Cost, wait_for_peak_memory

ROWS, COLUMNS = 50, 160
POLL = 0.002
SILENCE = 0.04  # a key may change nothing; and Esc waits a moment for the rest of a sequence
DEADLINE = 120

UP, DOWN, RIGHT, LEFT = "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOD"
PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"
ENTER, ESCAPE, BACKSPACE = "\r", "\x1b", "\x7f"


@dataclass(frozen=True)
class Latency:
    """Seconds until the first byte of output, and until the last."""

    answer: float
    finish: float


def take_terminal() -> None:
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Browser:
    def __init__(self, command: Command) -> None:
        self.master, slave = os.openpty()
        termios.tcsetwinsize(slave, (ROWS, COLUMNS))
        start = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            env=os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"},
            start_new_session=True,
            preexec_fn=take_terminal,
        )
        os.close(slave)
        self.first_screen = self.settle(start).finish

    def is_busy(self) -> bool:
        threads = list(Path(f"/proc/{self.process.pid}/task").iterdir())
        return len(threads) > 1 or (threads[0] / "stat").read_text().rpartition(") ")[2][0] != "S"

    def settle(self, start: float) -> Latency:
        """Read until the program sleeps. Work that writes nothing is timed by its end."""
        writes: list[float] = []
        worked = 0.0
        while (now := time.perf_counter() - start) < DEADLINE:
            if select.select([self.master], [], [], POLL)[0]:
                os.read(self.master, 1 << 16)
                writes.append(time.perf_counter() - start)
            elif self.is_busy():
                worked = now
            elif now - max([worked, *writes[-1:]]) > (POLL if writes else SILENCE):
                return Latency(writes[0], writes[-1]) if writes else Latency(worked, worked)
        raise TimeoutError(f"{self.process.args!r} is still busy")

    def send(self, key: str) -> None:
        os.write(self.master, key.encode())

    def discard_output(self) -> None:
        while select.select([self.master], [], [], 0)[0]:
            os.read(self.master, 1 << 16)

    def press(self, *keys: str) -> list[Latency]:
        latencies = []
        for key in keys:
            start = time.perf_counter()
            self.send(key)
            latencies.append(self.settle(start))
        return latencies

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(") ")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def quit(self) -> float:
        """Returns its peak memory."""
        self.send("Q")
        peak = wait_for_peak_memory(self.process)
        os.close(self.master)
        return peak


def first_screen(command: Command) -> Cost:
    browser = Browser(command)
    return Cost(browser.first_screen, browser.quit())
