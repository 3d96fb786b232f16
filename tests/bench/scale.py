"""Inputs that are far larger than usual, or whose output is."""

import lzma
from functools import partial
from pathlib import Path

import hashed_names
import inputs
from measure import Command, Cost, Table, by_turns, run

SHARED_TRUNK = Path(__file__).with_name("shared-trunk.profdata.xz")


def many_instances(count: int) -> inputs.Lines:
    """Instances of one template, which each demangle to 17 kB and differ only at the end."""
    nested = "".join(f"S0_IS{i:X}_S{i:X}_E" for i in range(1, 11))
    return (f"_Z1fI1AIiiE{nested}Li{i}EEvv:1:1\n 1: 1" for i in range(count))


def measure(runs: int, command: Command) -> Cost:
    return by_turns(runs, partial(run, command))[0]


def exports(pgoview: str, work: Path, runs: int) -> None:
    """The heap profile's 14,000 stacks share a trunk of 4,000 frames, which its text repeats."""
    table = Table("Exports of small files that expand", "Command", "Cost", "Target")
    trunk = inputs.made(
        work / SHARED_TRUNK.stem,
        lambda path: path.write_bytes(lzma.decompress(SHARED_TRUNK.read_bytes())),
    )
    cost = run([pgoview, "export", trunk, "--to", "text"])
    table.row(f"`export {trunk.name} --to text`", str(cost), "256 MiB", met=cost.mebibytes < 256)
    instances = inputs.written(work / "many-instances.txt", many_instances(60_000))
    cost = measure(runs, [pgoview, "export", instances, "--to", "folded"])
    met = cost.seconds < 5 and cost.mebibytes < 256
    table.row(f"`export {instances.name} --to folded`", str(cost), "5 s, 256 MiB", met=met)


def hashed(pgoview: str, work: Path, runs: int, functions: int) -> None:
    """The targets are for ten million functions, and in proportion for another number."""
    table = Table("Functions known by MD5", "Command", "Cost", "CPU", "Target")
    write = partial(hashed_names.write, functions=functions)
    profile = inputs.made(work / f"hashed-{functions}.afdo", write)
    cost = measure(runs, [pgoview, "top", profile])
    seconds, mebibytes = 5.5 * functions / 10**7, 1894 * functions / 10**7
    cells = str(cost), f"{cost.cpu:.2f} s", f"{seconds:.2f} s of CPU, {mebibytes:.0f} MiB"
    met = cost.cpu <= seconds and cost.mebibytes <= mebibytes
    table.row(f"`top {profile.name}`", *cells, met=met)
