"""The profiles that are measured. Each is made once, and kept."""

import os
import random
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

Lines = Iterator[str]
DEPTH = 4000


def made(path: Path, make: Callable[[Path], object]) -> Path:
    """An interrupted run leaves nothing that the next would take for whole."""
    if not path.exists():
        partial = path.with_name(f"partial-{path.name}")
        make(partial)
        partial.rename(path)
    return path


def written(path: Path, lines: Lines) -> Path:
    def write(target: Path) -> None:
        with target.open("w") as out:
            out.writelines(f"{line}\n" for line in lines)

    return made(path, write)


def large_profiles(work: Path, generator: Path, functions: int) -> Path:
    def generate(folder: Path) -> None:
        if not generator.exists():
            raise SystemExit(f"there is no {generator}: set MAKE_LARGE, or LARGE and SMALL")
        subprocess.run([generator, folder, "--functions", str(functions)], check=True)

    return made(work / f"profiles-{functions}", generate)


def rust_symbol(crate: str, rng: random.Random) -> str:
    parts = [crate, *(f"item_{rng.randrange(10 ** digits)}" for digits in (1, 2, 3, 4))]
    parts.append(f"h{rng.getrandbits(64):016x}")
    return f"_ZN{''.join(f'{len(part)}{part}' for part in parts)}E"


def program(functions: int, crate: str = "") -> Lines:
    """Loops, branches and indirect calls; the seed decides which functions a run reaches.

    With a crate's name, the functions have long symbols and many branches, as Rust's have.
    """
    rng = random.Random(crate or 1)
    yield "#include <stdlib.h>\nstatic volatile unsigned sink;"
    yield "extern unsigned (*table[])(unsigned);"
    for i in range(functions):
        if crate:
            yield f'unsigned generated_function_{i}(unsigned) __asm__("{rust_symbol(crate, rng)}");'
        yield f"unsigned generated_function_{i}(unsigned x) {{"
        yield f"for (unsigned i = x % {rng.randint(2, 9)}; i; i--) sink += i;"
        for _ in range(rng.randint(0, 28 if crate else 6)):
            yield f"if (x & {1 << rng.randrange(20)}) sink ^= {rng.randrange(1000)};"
        if i and rng.random() < 0.1:
            yield f"if (x % 3) sink += table[{rng.randrange(i)} + x % 2](x / 3);"
        yield "return sink; }"
    yield "unsigned (*table[])(unsigned) = {"
    yield from (f"generated_function_{i}," for i in range(functions))
    yield "};\nint main(int argc, char **argv) { srand(atoi(argv[1]));"
    yield f"for (int i = 0; i < {2 * functions}; i++) table[rand() % {functions}](rand()); }}"


def add_runs(folder: Path, source: Path, clang: str, runs: int) -> None:
    binary = source.with_suffix("")
    subprocess.run([clang, "-O0", "-fprofile-generate", source, "-o", binary], check=True)
    for seed in range(1, runs + 1):
        output = {"LLVM_PROFILE_FILE": f"{folder}/{seed}-{binary.name}.profraw"}
        subprocess.run([binary, str(seed)], env=os.environ | output, check=True)


def directory_of_runs(work: Path, clang: str, runs: int = 200) -> Path:
    source = written(work / "program.c", program(10_000))
    return made(work / "runs", lambda folder: add_runs(folder, source, clang, runs))


def runs_of_programs(work: Path, clang: str, programs: int, functions: int, runs: int) -> Path:
    """The programs have no function in common but `main`, and each is run `runs` times."""

    def generate(folder: Path) -> None:
        for crate in (f"crate_{functions}_{number}" for number in range(programs)):
            add_runs(folder, written(work / f"{crate}.c", program(functions, crate)), clang, runs)

    return made(work / f"runs-{programs}-{functions}-{runs}", generate)


def function_names(profile: Path, profdata: str) -> Lines:
    command: list[str | Path] = [profdata, "show", "--all-functions", profile]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as shown:
        yield from (line[2:-2] for line in shown.stdout or () if line.startswith("  _Z"))
    if shown.returncode:
        raise subprocess.CalledProcessError(shown.returncode, command)


# Sample profiles of extreme shapes, of about `frames` frames. Each has a function called "hub".


def many_children(frames: int) -> Lines:
    yield f"hub:{frames * 100}:1"
    for i in range(frames):
        yield f" {i % 1000}: child{i}:{i % 97 + 1}\n  1: {i % 97 + 1}"


def many_callers(frames: int) -> Lines:
    for i in range(frames):
        yield f"caller{i}:{i % 97 + 2}:1\n 1: 1 hub:1\n 2: hub:{i % 97 + 1}\n  1: {i % 97 + 1}"


def deep_contexts(frames: int) -> Lines:
    for stack in range(frames // DEPTH):
        callers = " @ ".join(f"f{stack}_{depth}:1" for depth in range(DEPTH - 1))
        yield f"[{callers} @ hub]:{stack + 1}:1\n 1: {stack + 1}"


def deep_inlining(frames: int) -> Lines:
    """Indentation makes each stack 8 MB of text, so there are fewer of them."""
    for stack in range(max(frames // 50_000, 1)):
        yield f"root{stack}:{DEPTH}:1"
        for depth in range(1, DEPTH):
            name = "hub" if depth % 100 == 0 else f"f{stack}_{depth}"
            yield f"{' ' * depth}1: {name}:{DEPTH - depth}"


def complete_graph(functions: int) -> Lines:
    """Every function calls every other."""
    rng = random.Random(1)
    for i in range(functions):
        targets = " ".join(f"f{k}:{rng.randint(1, 1000)}" for k in range(functions) if k != i)
        yield f"f{i}:{rng.randint(1, 10**9)}:1\n 1: 1 {targets}"


SHAPES = (many_children, many_callers, deep_contexts, deep_inlining)
