"""The batch runner: memory against corpus length, and what untidy files cost."""

import gzip
from collections.abc import Iterator
from pathlib import Path

from measure import SCRATCH, corpus, figure, table, timed, times


def tables() -> Iterator[tuple[str, str]]:
    yield "batch-memory", memory()
    yield "batch-files", files()


def clocks(count: int) -> Path:
    return corpus("clock", "generate", "--size", 13, "--count", count, "--seed", 1)


def memory() -> str:
    rows = []
    for count in 1_000_000, 20_000_000:
        path = clocks(count)
        peaks = [timed("clock", "solve", path, "-f", "jsonl", threads=threads, runs=1).peak_mib for threads in (1, 2)]
        rows.append([f"{count:,}", *(f"{figure(peak)} MiB" for peak in peaks)])
        path.unlink()
    return table(["Clocks of size 13", "Peak, one thread", "Peak, two threads"], rows)


def files() -> str:
    clean = clocks(2_000_000).read_bytes()
    forms = {
        "clean": clean,
        "CRLF": clean.replace(b"\n", b"\r\n"),
        "commas": clean.replace(b" ", b","),
        "indented": clean.replace(b"\n", b"\n  "),
        "UTF-16": clean.decode().encode("utf-16"),
        "gzip": gzip.compress(clean, 6),
    }
    path, seconds = Path(SCRATCH.name, "form.txt"), {}
    for name, content in forms.items():
        path.write_bytes(content)
        seconds[name] = timed("clock", "solve", path, "--format", "jsonl", runs=3).seconds
    return table(
        ["Saved as", *seconds], [["Time against clean", *(times(s / seconds["clean"]) for s in seconds.values())]]
    )
