"""The census: its cost, its values against samples, and the estimate against it."""

import json
import math
import subprocess
from collections.abc import Iterator

from measure import BINARY, corpus, duration, records, table, timed, times

SAMPLE = 10_000_000
SEEDS = 500


def tables() -> Iterator[tuple[str, str]]:
    yield "census-against-solve", against_solve()


def against_solve() -> str:
    clocks = corpus("clock", "generate", "--size", 13, "--count", SAMPLE, "--seed", 1)
    solve = timed("clock", "solve", clocks, "--summary", runs=3).seconds * 100_000_000 / SAMPLE
    census = timed("clock", "census", 13, runs=3).seconds
    header = ["Size 13, one thread", "Time", "Ratio"]
    return table(
        header,
        [
            ["`solve --summary`, 100 million", duration(solve), ""],
            ["`census`", duration(census), times(solve / census)],
        ],
    )


def sampled_share(size: int) -> float:
    job = (
        f"'{BINARY}' clock generate --size {size} --count {SAMPLE} --seed 1 | '{BINARY}' clock solve --summary -f jsonl"
    )
    return float(json.loads(subprocess.check_output(job, shell=True))["solved"]) / SAMPLE


def values(*sizes: int) -> str:
    rows = []
    for size in sizes:
        cost = timed("clock", "census", size, "--format", "jsonl", threads=2, runs=1, keep_output=True)
        record = json.loads(cost.stdout)
        share, sampled = int(record["solvable"]) / int(record["total"]), sampled_share(size)
        errors = (sampled - share) / math.sqrt(share * (1 - share) / SAMPLE)
        rows.append(
            [size, record["solvable"], duration(cost.seconds), f"{share:.6f}", f"{sampled:.6f}", f"{errors:+.2f}"]
        )
    return table(["Size", "Solvable", "Two threads", "Share", "Sampled share", "Standard errors apart"], rows)


def coverage() -> str:
    """How often the interval of `clock estimate` holds the share that the census gives."""
    shares = {6: 507 / 3**6, 13: 5_124_675_822 / 6**13, 16: 26_346_417_216_176 / 8**16}
    job, rows = ("clock", "estimate", "--size", ",".join(map(str, shares)), "--threads", 1), []
    for count in 10, 100, 1000:
        runs = [records(*job, "--count", count, "--seed", seed) for seed in range(SEEDS)]
        cells = []
        for share, found in zip(shares.values(), zip(*runs, strict=True), strict=True):
            held = sum(record["log10_low"] <= math.log10(share) <= record["log10_high"] for record in found)
            cells.append(f"{held / SEEDS:.1%}")
        rows.append([count, *cells])
    return table(["`--count`", *(f"Size {size}" for size in shares)], rows)
