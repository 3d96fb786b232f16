"""Writes an extbinary sample profile of many small functions that are known only by their MD5."""

import random
import struct
from pathlib import Path

MAGIC = int.from_bytes(b"SPROF42\x04", "big")
VERSION = 103
SUMMARY, NAMES, OFFSETS, RECORDS = 1, 2, 4, 32
FIXED_LENGTH_MD5 = 3 << 32
BATCH = 10_000


def uleb(*values: int) -> bytes:
    out = bytearray()
    for value in values:
        while value >= 0x80:
            out.append(value & 0x7F | 0x80)
            value >>= 7
        out.append(value)
    return bytes(out)


def body(rng: random.Random) -> bytes:
    """A function's total and its lines, with no calls and no inlined frames."""
    heat = min(int(rng.paretovariate(0.6) * 30), 10**9)
    counts = [rng.randint(1, heat) for _ in range(rng.randint(3, 11))]
    lines = (uleb(offset, 0, count, 0) for offset, count in enumerate(counts, 1))
    return uleb(sum(counts), len(counts)) + b"".join(lines) + uleb(0)


def write(path: Path, functions: int) -> None:
    """A function takes about 54 bytes. As in LLVM's files, records are not in name order."""
    rng = random.Random(1)
    bodies = [body(rng) for _ in range(9973)]
    batches = [range(at, min(at + BATCH, functions)) for at in range(0, functions, BATCH)]
    stride = 2_654_435_761  # a prime, so that every name is visited once
    offsets_path = path.with_suffix(".offsets")
    with path.open("wb") as out, offsets_path.open("w+b") as offsets:
        out.write(uleb(MAGIC, VERSION) + struct.pack("<Q", 4))
        table = out.tell()
        out.write(bytes(4 * 32))
        summary = out.tell()
        out.write(uleb(0, 0, 0, 0, functions, 0))
        names = out.tell()
        out.write(uleb(functions))
        out.writelines(rng.randbytes(8 * len(batch)) for batch in batches)
        records, size = out.tell(), 0
        for i in range(functions):
            name = uleb(i * stride % functions)
            offsets.write(name + uleb(size))
            size += out.write(b"\1" + name + bodies[i % len(bodies)])
        index = out.tell()
        out.write(uleb(functions))
        offsets.seek(0)
        out.writelines(iter(lambda: offsets.read(1 << 20), b""))
        sections = (
            (SUMMARY, 0, summary, names - summary),
            (NAMES, FIXED_LENGTH_MD5, names, records - names),
            (OFFSETS, 0, index, out.tell() - index),
            (RECORDS, 0, records, size),
        )
        out.seek(table)
        out.writelines(struct.pack("<4Q", *section) for section in sections)
    offsets_path.unlink()
