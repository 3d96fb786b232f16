"""The profiles that are measured. Each is made once, and kept."""

import hashlib
import os
import random
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

Lines = Iterator[str]
DEPTH = 4000
PART_FUNCTIONS = 200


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


def coverage_build(work: Path, clang: str, functions: int, runs: int) -> Path:
    """A folder with `program`, and the raw files of its runs in `runs`."""

    def generate(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        source, binary = written(folder / "program.c", program(functions, "app")), folder / "program"
        flags = ["-O0", "-fprofile-instr-generate", "-fcoverage-mapping"]
        subprocess.run([clang, *flags, source, "-o", binary], check=True)
        for seed in range(1, runs + 1):
            output = {"LLVM_PROFILE_FILE": f"{folder}/runs/{seed}.profraw"}
            subprocess.run([binary, str(seed)], env=os.environ | output, check=True)

    return made(work / f"coverage-{functions}-{runs}", generate)


def runs_of_programs(work: Path, clang: str, programs: int, functions: int, runs: int) -> Path:
    """The programs have no function in common but `main`, and each is run `runs` times."""

    def generate(folder: Path) -> None:
        for crate in (f"crate_{functions}_{number}" for number in range(programs)):
            add_runs(folder, written(work / f"{crate}.c", program(functions, crate)), clang, runs)

    return made(work / f"runs-{programs}-{functions}-{runs}", generate)


def statement(rng: random.Random, function: int, nesting: int = 0) -> str:
    """A call, a branch, a loop or a switch, with further statements in it."""

    def inner() -> str:
        return " ".join(statement(rng, function, nesting + 1) for _ in range(rng.randint(1, 2)))

    def call() -> str:
        callee = rng.choice(
            [f"own_function_{rng.randrange(PART_FUNCTIONS)}" for _ in range(6)]
            + [f"next_function_{rng.randrange(PART_FUNCTIONS)}"] * 3
            + [f"own_table[{function // 2 * 2} + x % 2]"]
        )
        return f"if (depth) x += {callee}(x, depth - 1);"

    match rng.randrange(5 if nesting > 1 else 10):
        case 0 | 1:
            return f"sink = x = x * {rng.randrange(3, 1 << 20, 2)} + (x >> 9);"
        case 2:
            return "x = own_inlined(x);"
        case 3 | 4:
            return call()
        case 5 | 6:
            return f"if (x & {rng.randint(1, 1 << 12)}) {{ {inner()} }} else {{ {inner()} }}"
        case 7:
            return f"for (unsigned i = x % {rng.randint(2, 5)}; i; i--) {{ {inner()} }}"
        case 8:
            return f"for (int i = 0; i < 9 && x % 3 == 0; i++) {{ {inner()} }}"
        case _:
            cases = (f"case {i}: {statement(rng, function, 2)} break;" for i in range(6))
            return f"switch (x % 7) {{ {' '.join(cases)} }}"


def program_part() -> Lines:
    """Its functions call each other at random, and those of the next part."""
    rng = random.Random(1)
    yield "#define own_table part000_table\n#define own_inlined part000_inlined"
    yield "extern volatile unsigned sink;"
    for i in range(PART_FUNCTIONS):
        yield f"#define own_function_{i} part000_function_{i}"
        yield f"#define next_function_{i} next000_function_{i}"
        yield f"unsigned own_function_{i}(unsigned, int), next_function_{i}(unsigned, int);"
    yield "unsigned (*own_table[])(unsigned, int) = {"
    yield from (f"own_function_{i}," for i in range(PART_FUNCTIONS))
    yield "};\nunsigned own_inlined(unsigned x) {"
    yield "for (int i = 0; i < 3; i++) if (sink % 5 > i) sink = x += x / 11;\nreturn x; }"
    for i in range(PART_FUNCTIONS):
        yield f"__attribute__((noinline)) unsigned own_function_{i}(unsigned x, int depth) {{"
        yield from (statement(rng, i) for _ in range(rng.randint(1, 6)))
        yield "return x; }"


def program_main(parts: int) -> Lines:
    yield "#include <stdlib.h>\nvolatile unsigned sink;"
    yield from (f"extern unsigned (*part{i:03}_table[])(unsigned, int);" for i in range(parts))
    yield f"int main(void) {{ for (int i = 0; i < {20 * PART_FUNCTIONS}; i++) {{"
    yield from (f"part{i:03}_table[i % {PART_FUNCTIONS}](rand(), 3);" for i in range(parts))
    yield "} }"


def renamed_part(code: bytes, number: int, parts: int) -> bytes:
    """A record names its function by the start of the name's MD5, so that changes too."""
    own, following = (f"part{i % parts:03}_".encode() for i in (number, number + 1))
    for name in (b"inlined", *(b"function_%d" % i for i in range(PART_FUNCTIONS))):
        old, new = (hashlib.md5(prefix + name).digest()[:8] for prefix in (b"part000_", own))
        code = code.replace(old, new)
    return code.replace(b"part000_", own).replace(b"next000_", following)


def large_program(work: Path, clang: str, parts: int) -> Path:
    """A folder with `program` and `run.profraw`. To save minutes, one part is compiled and the
    others are renamed copies of it. They run on different data."""

    def generate(folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        flags = ["-O2", "-g", "-fprofile-generate", "-mllvm", "-enable-name-compression=false"]
        flags += ["-mllvm", "-vp-counters-per-site=4"]
        source, first = written(work / "part.c", program_part()), folder / "part.o"
        subprocess.run([clang, *flags, "-c", source, "-o", first], check=True)
        objects = [folder / f"{i}.o" for i in range(parts)]
        for i, path in enumerate(objects):
            path.write_bytes(renamed_part(first.read_bytes(), i, parts))
        main, binary = written(folder / "main.c", program_main(parts)), folder / "program"
        subprocess.run([clang, *flags, main, *objects, "-o", binary], check=True)
        output = {"LLVM_PROFILE_FILE": f"{folder}/run.profraw"}
        subprocess.run([binary], env=os.environ | output, check=True)

    return made(work / f"program-{parts}", generate)


def code_size(binary: Path, size_tool: str) -> int:
    listed = subprocess.run([size_tool, "-A", binary], check=True, capture_output=True, text=True)
    return int(listed.stdout.partition("\n.text ")[2].split()[0])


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
