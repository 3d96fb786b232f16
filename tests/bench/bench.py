#!/usr/bin/env python3
"""Measure pgoview beside LLVM's tools, and print Markdown tables. Exits 1 if a target is missed."""

import argparse
import math
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

import inputs
import keys
import scale
from measure import Command, Cost, Table, by_turns, milliseconds, run, run_piped
from terminal import Browser, first_screen

PROFDATA, CXXFILT, CLANG = "llvm-profdata-22", "llvm-cxxfilt-22", "clang-22"
COV = "llvm-cov-22"
SIZE = "llvm-size-22"
PROGRAM_PARTS = 57
MOST_GROWTH, MOST_SORTED_GROWTH = 13, 20

GROWN = (
    "info instr.profdata",
    "top instr.profdata",
    "top instr.profdata --filter Analysis",
    "top instr.profdata -n 0",
    "top instr.profdata -n 0 --sort name",
    "tree instr.profdata",
    "names instr.profdata",
    "traces instr.profdata",
    "diff instr.profdata instr-new.profdata",
    "export instr.profdata --to text -n 0",
    "export instr.profdata --to indexed -n 0",
    "top sample.afdo",
    "top sample.txt",
    "lines sample.afdo",
    "tree sample.afdo",
    "tree sample.afdo --invert",
    "diff sample.afdo sample.txt",
    "export sample.afdo --to extbinary -n 0",
    "export sample.afdo --to pprof",
    "allocs memprof.profdata",
    "tree memprof.profdata --invert",
)
SHAPED = ("top {}", "tree {}", "tree {} --invert", "show {} hub", "diff {} {}")


def describe(cost: Cost) -> str:
    return str(cost)


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.work: Path = options.work.resolve()
        self.work.mkdir(parents=True, exist_ok=True)

    def profiles(self, given: str, functions: int) -> Path:
        return Path(given or inputs.large_profiles(self.work, self.options.generator, functions))

    @cached_property
    def large(self) -> Path:
        return self.profiles(self.options.large, self.options.functions)

    @cached_property
    def small(self) -> Path:
        return self.profiles(self.options.small, self.options.functions // 10)

    @staticmethod
    def command(program: str, words: str, folder: Path) -> Command:
        """Words with a dot in them are files in the folder."""
        return [program, *(str(folder / word) if "." in word else word for word in words.split())]

    def pgoview(self, words: str, folder: Path | None = None) -> Command:
        return self.command(self.options.pgoview, words, folder or self.large)

    def profdata(self, words: str) -> Callable[[], Cost]:
        return partial(run, self.command(PROFDATA, words, self.large))

    def race(
        self,
        table: Table,
        title: str,
        sides: tuple[Callable[[], Cost], Callable[[], Cost]],
        least_speed: float,
        most_memory: float = math.inf,
    ) -> None:
        ours, theirs = by_turns(self.options.runs, *sides)
        speed, memory = theirs.seconds / ours.seconds, ours.mebibytes / theirs.mebibytes
        target = f"{least_speed}x" + (f", {most_memory:.2f}" if most_memory < math.inf else "")
        cells = title, describe(ours), describe(theirs), f"{speed:.1f}x", f"{memory:.2f}", target
        table.row(*cells, met=speed >= least_speed and memory <= most_memory)

    @staticmethod
    def race_table(title: str) -> Table:
        return Table(title, "Task", "pgoview", "LLVM", "Speed", "Memory", "Target")

    def ratios(self) -> None:
        table = self.race_table(f"Against {PROFDATA}")
        top = "show --topn=20 instr.profdata"
        sample_top = "show --sample --topn=20 --function=zzzzzz"
        pair = "instr.profdata instr-new.profdata"
        for ours, theirs, speed, memory in (
            ("top instr.profdata", top, 6, 1),
            (f"diff {pair}", f"overlap {pair}", 4, 1),
            ("top sample.afdo", f"{sample_top} sample.afdo", 6, 1 / 3),
            ("top sample.txt", f"{sample_top} sample.txt", 5, 1 / 2),
            ("allocs memprof.profdata", "show --memory memprof.profdata", 8, 1),
        ):
            sides = partial(run, self.pgoview(ours)), self.profdata(theirs)
            self.race(table, f"`{ours}`", sides, speed, memory)
        browse = partial(first_screen, self.pgoview("instr.profdata"))
        self.race(table, "first screen of `instr.profdata`", (browse, self.profdata(top)), 4)
        show_all = self.command(PROFDATA, "show --all-functions instr.profdata", self.large)
        words = "top instr.profdata -n 0"
        listing = partial(run, self.pgoview(words)), partial(run_piped, show_all, [CXXFILT])
        self.race(table, f"`{words}`", listing, 2)

    def directory(self) -> None:
        runs, merged = inputs.directory_of_runs(self.work, CLANG), self.work / "merged.profdata"
        merge: Command = [PROFDATA, "merge", runs, "-o", merged]
        show: Command = [PROFDATA, "show", "--topn=20", merged]
        sides = partial(run, [self.options.pgoview, "top", runs]), partial(run, merge, show)
        self.race(self.race_table("Against merge, then show"), "`top` of 200 runs", sides, 2)

    def merge(self) -> None:
        table = self.race_table(f"Against {PROFDATA} merge, both on two threads")
        for title, programs, functions, runs, speed in (
            ("500 runs of one program", 1, 9000, 500, 12),
            ("25 runs each of 20 programs", 20, 2000, 25, 4),
        ):
            folder = inputs.runs_of_programs(self.work, CLANG, programs, functions, runs)
            words: Command = ["merge", "-j", "2", folder, "-o", self.work / "merged.profdata"]
            sides = partial(run, [self.options.pgoview, *words]), partial(run, [PROFDATA, *words])
            self.race(table, f"`merge` of {title}", sides, speed, 1)

    def coverage(self) -> None:
        table = self.race_table(f"Against {PROFDATA} merge, then {COV} export")
        folder, merged = inputs.coverage_build(self.work, CLANG, 10_000, 20), self.work / "cov.profdata"
        binary = folder / "program"
        export: Command = [COV, "export", "-format=lcov", "-instr-profile", merged, binary]
        for title, raw in (("1 run", folder / "runs/1.profraw"), ("20 runs", folder / "runs")):
            ours: Command = [self.options.pgoview, "export", "--to", "lcov", "--binary", binary, raw]
            merge: Command = [PROFDATA, "merge", raw, "-o", merged]
            sides = partial(run, ours), partial(run, merge, export)
            self.race(table, f"`export --to lcov` of {title}", sides, 3)

    def names(self) -> None:
        profile = self.large / "instr.profdata"
        listed = self.work / f"names-{profile.stat().st_size}.txt"
        inputs.written(listed, inputs.function_names(profile, PROFDATA))
        ours = partial(run, self.pgoview("names instr.profdata"))
        sides = ours, partial(run, [CXXFILT], stdin=listed)
        self.race(self.race_table(f"Against {CXXFILT}"), "`names instr.profdata`", sides, 3)

    def check(self) -> None:
        table = Table("Checking without a binary", "File", "`check`", "`top`", "Time", "At most")
        for file in ("instr.profdata", "sample.afdo"):
            sides = (partial(run, self.pgoview(f"{words} {file}")) for words in ("check", "top"))
            check, top = by_turns(self.options.runs, *sides)
            ratio = check.seconds / top.seconds
            cells = f"`{file}`", describe(check), describe(top), f"{ratio:.1f}x", "2x"
            table.row(*cells, met=ratio <= 2)

    def keys(self) -> None:
        keys.latencies(self.pgoview)
        keys.filtering(self.pgoview)

    def slowest(self) -> None:
        keys.slowest(self.pgoview, self.options.runs)

    def exports(self) -> None:
        scale.exports(self.options.pgoview, self.work, self.options.runs)

    def hashed(self) -> None:
        functions = self.options.functions * 10
        scale.hashed(self.options.pgoview, self.work, self.options.runs, functions)

    def grow(self, table: Table, title: str, before: Command, after: Command) -> None:
        small, large = by_turns(self.options.runs, partial(run, before), partial(run, after))
        growth = large.seconds / small.seconds, large.mebibytes / small.mebibytes
        most = MOST_SORTED_GROWTH if "-n 0" in title else MOST_GROWTH
        cells = describe(small), describe(large), *(f"{fold:.1f}x" for fold in growth)
        table.row(f"`{title}`", *cells, f"{most}x", met=max(growth) <= most)

    @staticmethod
    def growth_table(title: str) -> Table:
        return Table(title, "Command", "A tenth", "Whole", "Time", "Memory", "At most")

    def growth(self) -> None:
        table = self.growth_table("Growth")
        for words in GROWN:
            self.grow(table, words, self.pgoview(words, self.small), self.pgoview(words))

    def tenfold(self) -> None:
        """Its files take gigabytes and are slow to make, so it runs only if it is named."""
        table = self.growth_table("Growth to ten times the large files")
        huge = self.profiles(self.options.huge, self.options.functions * 10)
        for words in GROWN:
            self.grow(table, words, self.pgoview(words), self.pgoview(words, huge))

    def pictures(self) -> None:
        table = self.growth_table("Growth of flame graphs as SVG")
        for file in ("sample.afdo", "instr.profdata"):
            words = f"export {file} --to svg"
            self.grow(table, words, self.pgoview(words, self.small), self.pgoview(words))

    def calls(self) -> None:
        table = Table("Call trees", "Command", "By inlining", "By calls", "Target")
        complete = inputs.written(self.work / "complete-2000.txt", inputs.complete_graph(2000))
        for file in (self.large / "sample.afdo", complete):
            tree: Command = [self.options.pgoview, "tree", file]
            sides = partial(run, tree), partial(run, [*tree, "--by", "calls"])
            inlining, calls = by_turns(self.options.runs, *sides)
            target, met = "twice the time", calls.seconds <= 2 * inlining.seconds
            if file == complete:
                target, met = "5 s, 1 GiB", calls.seconds < 5 and calls.mebibytes < 1024
            table.row(f"`tree {file.name}`", describe(inlining), describe(calls), target, met=met)
        table = self.growth_table("Growth of calls")
        for words in ("tree sample.afdo --by calls", "calls sample.afdo"):
            self.grow(table, words, self.pgoview(words, self.small), self.pgoview(words))

    def machine_code(self) -> None:
        folder = inputs.large_program(self.work, CLANG, PROGRAM_PARTS)
        size = inputs.code_size(folder / "program", SIZE)
        files: Command = [folder / "run.profraw", "--binary", folder / "program"]
        tree: Command = [self.options.pgoview, "tree", "--by", "calls", *files]
        browse: Command = [self.options.pgoview, *files]
        (cost,) = by_turns(self.options.runs, partial(run, tree))
        table = Table(f"A program with {size / 1e6:.1f} MB of code", "Step", "Cost", "Target")
        met = size >= 10e6 and cost.seconds < 5 and cost.mebibytes < 1024
        table.row("`tree --by calls`", describe(cost), "5 s, 1 GiB", met=met)

        opening, stopping = [], []
        for tenths in range(1, 9):
            browser = Browser(browse)
            opening.append(browser.first_screen)
            browser.send("2")
            time.sleep(cost.seconds * tenths / 10)
            browser.discard_output()
            stopping.append(browser.press("1")[0].finish)
            browser.quit()
        first, slowest = statistics.median(opening), max(stopping)
        table.row("the first screen", milliseconds(first), "0.5 s", met=first < 0.5)
        table.row("a key that stops the tree", milliseconds(slowest), "100 ms", met=slowest < 0.1)

    def shapes(self) -> None:
        table = self.growth_table("Growth in extreme shapes")
        for shape in inputs.SHAPES:
            small, large = (
                inputs.written(self.work / f"{shape.__name__}-{size}.txt", shape(size)).name
                for size in (self.options.functions // 10, self.options.functions)
            )
            for words in SHAPED:
                before, after = (
                    self.pgoview(words.replace("{}", file), self.work) for file in (small, large)
                )
                self.grow(table, words.replace("{}", shape.__name__), before, after)


def main() -> int:
    parts = (
        Bench.ratios,
        Bench.directory,
        Bench.merge,
        Bench.coverage,
        Bench.names,
        Bench.check,
        Bench.keys,
        Bench.slowest,
        Bench.exports,
        Bench.hashed,
        Bench.growth,
        Bench.pictures,
        Bench.calls,
        Bench.machine_code,
        Bench.shapes,
    )
    by_name = {part.__name__: part for part in (*parts, Bench.tenfold)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgoview")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(by_name)}; else all but tenfold")
    parser.add_argument("--work", type=Path, required=True, help="where generated files are kept")
    parser.add_argument("--generator", type=Path, required=True, help="the make-large script")
    parser.add_argument("--large", default="", help="a folder that it has already filled")
    parser.add_argument("--small", default="", help="the same, with a tenth of the functions")
    parser.add_argument("--huge", default="", help="the same, with ten times the functions")
    parser.add_argument("--functions", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_intermixed_args()
    if unknown := set(options.parts) - set(by_name):
        parser.error(f"no such part: {', '.join(unknown)}")
    if not all(map(shutil.which, (PROFDATA, CXXFILT, CLANG))):
        parser.error("it needs Debian's llvm-22, clang-22 and libclang-rt-22-dev")
    bench = Bench(options)
    for name in options.parts or [part.__name__ for part in parts]:
        by_name[name](bench)
    print(f"\nTargets missed: {Table.misses}")
    return Table.misses > 0


if __name__ == "__main__":
    sys.exit(main())
