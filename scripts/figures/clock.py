"""The clock's figures."""

import importlib
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import SCRATCH, corpus, criterion, duration, figure, on_one_and_two, table, timed, times

# The clocks in each group of benches/clock.rs.
BENCHED = {"solve uniform 13": 5000, "solve planted 32": 200, "count planted 20": 500}
CPSAT_CLOCKS = 7
CPSAT_LIMIT = 10.0
# Enough of one clock that starting the process hardly counts.
COPIES = 100


def tables() -> Iterator[tuple[str, str]]:
    each = {name: seconds / BENCHED[name.split("/")[0]] for name, seconds in criterion("clock", " ..?/").items()}
    yield "clock-baseline", against_baseline(each)
    yield "clock-engines", engines(each)
    yield "clock-thresholds", thresholds()
    yield "clock-large", large()
    yield "clock-dp", dp_threads()
    if compared := against_cpsat():
        yield "clock-cpsat", compared


def clocks(kind: str, size: int, count: int) -> Path:
    return corpus("clock", "generate", "--kind", kind, "--size", size, "--count", count, "--seed", 1)


def solving(path: Path, *flags: object, runs: int = 3) -> float:
    return timed("clock", "solve", path, "--format", "jsonl", *flags, runs=runs).seconds


def against_baseline(each: dict[str, float]) -> str:
    rows = []
    for kind, size, count in ("uniform", 13, 4_000_000), ("planted", 32, 400_000):
        path, baseline = clocks(kind, size, count), each[f"solve {kind} {size}/baseline"]
        one, two = (cost.seconds for cost in on_one_and_two("clock", "solve", path, "--format", "jsonl"))
        portable = solving(path, "--simd", "off")
        ratios = baseline * count / one, baseline * count / portable, one / two
        rows.append([f"{kind} {size}", duration(baseline), figure(count / one), *map(times, ratios)])
    return table(
        ["Clocks", "Baseline", "Clocks a second", "Over the baseline", "With `--simd off`", "Two threads"], rows
    )


def engines(each: dict[str, float]) -> str:
    names = ["baseline", "search", "dp", "structure"]
    return table(["Job", *names], ([job, *(duration(each[f"{job}/{name}"]) for name in names)] for job in BENCHED))


def thresholds() -> str:
    rows = []
    for size in 12, 16, 20, 26, 32:
        count = 40_000 if size <= 20 else 10_000
        path = clocks("planted", size, count)
        jobs = [["--engine", name] for name in ("auto", "search", "structure")]
        jobs += [[*job, "--count-solutions", "--summary"] for job in jobs[1:]]
        rows.append([size, *(duration(solving(path, *job) / count) for job in jobs)])
    return table(["Size", "Solve: auto", "search", "structure", "Count: search", "structure"], rows)


def one_by_one(size: int, count: int) -> list[Path]:
    paths = [Path(SCRATCH.name, f"clock-{size}-{index}.txt") for index in range(count)]
    for path, line in zip(paths, clocks("planted", size, count).read_text().splitlines(), strict=True):
        path.write_text(line + "\n")
    return paths


def large() -> str:
    rows = []
    for size, count in (10_000, 1000), (1_000_000, 11), (10_000_000, 1):
        costs = [timed("clock", "solve", path, "--format", "jsonl", runs=1) for path in one_by_one(size, count)]
        seconds, peak = [cost.seconds for cost in costs], max(cost.peak_mib for cost in costs)
        spread = duration(statistics.median(seconds)), duration(max(seconds))
        rows.append([f"{size:,}", f"{count:,}", *spread, f"{figure(peak)} MiB"])
    return table(["Size", "Clocks", "Median", "Slowest", "Peak memory"], rows)


def dp_threads() -> str:
    path = clocks("planted", 64, 1)
    job = "clock", "solve", path, "--engine", "dp", "--count-solutions", "--summary"
    one, two = (cost.seconds for cost in on_one_and_two(*job))
    return table(
        ["Job", "One thread", "Two threads", "Speed-up"],
        [["count planted 64", duration(one), duration(two), times(one / two)]],
    )


def against_cpsat() -> str | None:
    try:
        cpsat = importlib.import_module("cpsat")
    except ModuleNotFoundError:
        print("the comparison with CP-SAT is left out: it needs `pip install ortools`", file=sys.stderr)
        return None
    rows, ratios = [], []
    for index, path in enumerate(one_by_one(10_000, CPSAT_CLOCKS)):
        line = path.read_text()
        theirs, alone = cpsat.seconds_to_solve([*map(int, line.split())], CPSAT_LIMIT), solving(path)
        path.write_text(line * COPIES)
        in_bulk = solving(path) / COPIES
        ratios.append((theirs / in_bulk, theirs / alone))
        bound = "over " if theirs >= CPSAT_LIMIT else ""
        rows.append([index, bound + duration(theirs), duration(in_bulk), *(bound + times(r) for r in ratios[-1])])
    rows.append(["median", "", "", *(times(statistics.median(column)) for column in zip(*ratios, strict=True))])
    return table(["Clock", "CP-SAT", "puzzlemill", "Ratio", "With a process for the one clock"], rows)
