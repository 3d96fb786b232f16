"""Export every file of the corpus in each format that can hold it. llvm-profdata 22 must find the
same content and summary as in its own `merge` output, and 14 must read what --llvm 14 wrote."""

import csv
import lzma
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

NEW, OLD = "llvm-profdata-22", "llvm-profdata-14"
# Our options, and LLVM's for the same.
SAMPLE_FORMATS = [
    (["text"], ["--text"]),
    (["binary"], ["--binary"]),
    (["extbinary"], ["--extbinary"]),
    (["extbinary", "--compress", "--md5"], ["--extbinary", "--compress-all-sections", "--use-md5"]),
]
BEYOND_BINARY = re.compile(rb"^\[|^ +!CFGChecksum|^ +[\d.]+: vtables ", re.M)
HASHED_INLINED_FRAME = re.compile(rb"^ +[\d.]+: \d+:\d+$", re.M)
VTABLE_LINE = re.compile(rb"^ +[\d.]+: vtables .*\n", re.M)
ATTRIBUTE_LINE = re.compile(rb"^ +!Attributes: .*\n", re.M)
# LLVM's sum wraps around instead.
SATURATED = b"Total count: %d" % (2**64 - 1)


class Fault(Exception):
    pass


def attempt(*command: object) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([str(word) for word in command], capture_output=True, check=False)


def run(*command: object) -> bytes:
    done = attempt(*command)
    if done.returncode:
        words = " ".join(str(word) for word in command)
        raise Fault(f"{words}: {done.stderr.decode(errors='replace').strip()[:300]}")
    return done.stdout


def compare(what: str, ours: list[bytes], theirs: list[bytes]) -> None:
    for mine, other in zip([*ours, b"(the end)"], [*theirs, b"(the end)"]):
        if mine != other:
            a, b = Counter(mine.splitlines()), Counter(other.splitlines())
            raise Fault(f"{what}: only ours has {list(a - b)[:3]}, only LLVM's {list(b - a)[:3]}")


def sample_text(path: Path, tool: str = NEW) -> bytes:
    return run(tool, "merge", "--sample", "--text", path, "-o", "-")


def sample_facts(text: bytes) -> list[bytes]:
    """Records with their lines and words sorted, since releases order names differently."""
    records = re.split(rb"\n(?=[^ ])", text.rstrip(b"\n"))
    return sorted(
        b"\n".join(sorted(b" ".join(sorted(line.split(b" "))) for line in record.split(b"\n")))
        for record in records
    )


def sample_summary(path: Path) -> list[bytes]:
    shown = run(NEW, "show", "--sample", "--detailed-summary", "--function=(none)", path)
    return shown[shown.index(b"Total functions") :].splitlines()


def counter_records(path: Path) -> list[bytes]:
    text = run(NEW, "merge", "--text", "--keep-vtable-symbols", path, "-o", "-")
    return sorted(text.split(b"\n\n"))


def counter_summary(path: Path) -> list[bytes]:
    shown = run(NEW, "show", "--detailed-summary", path)
    return (shown + run(NEW, "show", "--detailed-summary", "--showcs", path)).splitlines()


def counts_shown(path: Path) -> list[bytes]:
    shown = run(NEW, "show", "--all-functions", "--counts", "--ic-targets", "--memop-sizes", path)
    return sorted(shown.splitlines())


def heap_records(path: Path) -> list[bytes]:
    """Each function's lines, sorted, since neither contexts nor call sites have an order. LLVM
    writes 0 for a field that its input lacks, so zeros are left out, and so is a stale pointer."""
    noise = rb"(?m)^(#.*|\.\.\.| {10}\w+: +0| +AccessHistogram: .*)\n"
    shown = re.sub(noise, b"", run(NEW, "show", "--memory", path))
    records = re.split(rb"\n  - GUID: +|\n(?=DataAccessProfiles:)", shown)
    return sorted(b"\n".join(sorted(record.splitlines())) for record in records)


@dataclass
class Trial:
    pgoview: str
    file: Path
    binary: Path | None
    expected: Path | None
    work: Path

    def try_export(self, *options: str) -> subprocess.CompletedProcess[bytes]:
        binary = ["--binary", self.binary] if self.binary else []
        return attempt(self.pgoview, "export", self.file, *binary, "-o", self.ours, "--to", *options)

    def export(self, *options: str) -> Path:
        done = self.try_export(*options)
        if done.returncode:
            raise Fault(f"--to {' '.join(options)}: {done.stderr.decode(errors='replace').strip()}")
        return self.ours

    @property
    def ours(self) -> Path:
        return self.work / "ours"

    def merge(self, source: Path, *options: object) -> Path:
        run(NEW, "merge", *options, source, "-o", self.work / "theirs")
        return self.work / "theirs"

    def source(self, *options: str) -> Path | None:
        """The file if LLVM 22 reads it, or else the text that an older release made of it."""
        candidates = [] if self.binary else [self.file]
        if self.expected:
            candidates.append(self.work / "expected")
            candidates[-1].write_bytes(lzma.decompress(self.expected.read_bytes()))
        for path in candidates:
            if not attempt(NEW, "merge", *options, path, "-o", self.work / "theirs").returncode:
                return path
        return None

    def samples(self) -> None:
        source = self.source("--sample", "--text")
        text = self.export("text").read_bytes()
        hashed = bool(HASHED_INLINED_FRAME.search(text))
        for options, llvm_options in SAMPLE_FORMATS:
            what = " ".join(options)
            if options == ["text"] and (hashed or not text):
                continue
            if options == ["binary"] and BEYOND_BINARY.search(text):
                if self.try_export("binary").returncode != 2:
                    raise Fault("binary was not refused")
                sample_text(self.export("binary", "--lossy"))
                continue
            read_back = sample_text(self.export(*options))
            if source:
                keep = ["--extbinary-write-vtable-type-prof"] if options[0] == "extbinary" else []
                theirs = self.merge(source, "--sample", *llvm_options, *keep)
                # On the way to extbinary LLVM drops some attributes, which pgoview keeps.
                wanted = sample_text(theirs)
                if b"!Attributes" in text and b"!Attributes" not in wanted:
                    read_back = ATTRIBUTE_LINE.sub(b"", read_back)
                compare(what, sample_facts(read_back), sample_facts(wanted))
                summary = sample_summary(self.ours)
                if options == ["text"] or SATURATED not in summary:
                    compare(f"{what} summary", summary, sample_summary(theirs))
            elif "--md5" not in options:
                compare(what, sample_facts(read_back), sample_facts(text))
        old = sample_text(self.export("extbinary", "--llvm", "14", "--lossy"), OLD)
        compare("--llvm 14", sample_facts(old), sample_facts(VTABLE_LINE.sub(b"", text)))

    def counters(self) -> None:
        source = self.source("--keep-vtable-symbols")
        for options in (["text"], ["indexed"], ["indexed", "--llvm", "22"]):
            what = " ".join(options)
            done = self.try_export(*options)
            if b"front-end" in done.stderr or b"front end" in done.stderr:
                options = [*options, "--lossy"]
            written = self.export(*options).read_bytes()
            if not written or (options[0] == "indexed" and written[8] == 14):
                continue
            got = counter_records(self.ours)
            if source:
                theirs = self.merge(source, "--keep-vtable-symbols")
                compare(what, got, counter_records(theirs))
                if options[0] == "indexed":
                    compare(f"{what} summary", counter_summary(self.ours), counter_summary(theirs))
        self.export("indexed", "--llvm", "14", "--lossy")
        old = self.work / "old"
        run(OLD, "merge", self.ours, "-o", old)
        compare("--llvm 14", counts_shown(old), counts_shown(self.ours))

    def heap(self) -> None:
        options: list[object] = ["--memprof-version=4", "--memprof-full-schema"]
        got = heap_records(self.export("indexed", "--llvm", "22", "--lossy"))
        binary = [f"--profiled-binary={self.binary}"] if self.binary else []
        if not binary and not attempt(NEW, "show", "--memory", self.file).returncode:
            compare("indexed", got, heap_records(self.file))
        elif not attempt(NEW, "merge", *options, *binary, self.file, "-o", os.devnull).returncode:
            compare("indexed", got, heap_records(self.merge(self.file, *options, *binary)))
        if len(got) > 1:
            yaml = self.merge(self.export("text", "--data", "heap"), *options)
            compare("text", heap_records(yaml), got)


def check(pgoview: str, corpus: Path, case: dict[str, str]) -> bool:
    binary, expected = (None if case[key] == "-" else corpus / case[key] for key in ("binary", "expected"))
    with tempfile.TemporaryDirectory() as work:
        trial = Trial(pgoview, corpus / case["file"], binary, expected, Path(work))
        try:
            {"samples": trial.samples, "counters": trial.counters, "heap": trial.heap}[case["check"]]()
        except Fault as fault:
            print(f"FAIL {case['file']}: {fault}", flush=True)
            return False
    return True


def main() -> int:
    pgoview, corpus, wanted = sys.argv[1], Path(sys.argv[2]) / "corpus", sys.argv[3:] or [""]
    with (corpus / "cases.tsv").open() as table:
        cases = [
            case
            for case in csv.DictReader(table, delimiter="\t")
            if case["check"] in ("samples", "counters", "heap") and any(part in case["file"] for part in wanted)
        ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda case: check(pgoview, corpus, case), cases))
    print(f"interop: {sum(results)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
