"""The census: its cost by size, its checks, and the projected cost of size 16."""

import json
import math
import statistics
import subprocess
from collections.abc import Iterator

from measure import BINARY, corpus, duration, figure, table, timed, times

SAMPLE = 10_000_000
SHARDS, SAMPLED_SHARDS = 8000, 10


def tables() -> Iterator[tuple[str, str]]:
    yield "census-against-solve", against_solve()
    yield "census-values", values(14, 15)
    yield "census-16", projection()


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


def projection() -> str:
    def seconds(shard: str) -> float:
        return timed("clock", "census", 16, "--shard", shard, runs=1).seconds

    # So high a shard number has no unit, and only sets the census up.
    setup = seconds("999999999/1000000000")
    minutes = [(seconds(f"{number}/{SHARDS}") - setup) * SHARDS / 60 for number in range(SAMPLED_SHARDS)]
    error = statistics.stdev(minutes) / math.sqrt(len(minutes))
    row = [16, f"{SAMPLED_SHARDS} of {SHARDS:,}", f"{figure(statistics.mean(minutes))} ± {error:.1f}"]
    return table(["Size", "Shards timed", "Projected core-minutes"], [row])
