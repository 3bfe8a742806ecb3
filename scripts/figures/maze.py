"""The maze's tables."""

from collections.abc import Iterator

from measure import corpus, criterion, duration, figure, on_one_and_two, table, timed, times

BENCH_MAZES = 1000
COMMAND_MAZES = 200_000


def against_baseline(medians: dict[str, float]) -> str:
    rows = []
    for kind in "uniform", "planted":
        seconds = [medians[f"corpus/{kind}/{engine}"] for engine in ("baseline", "planes", "lanes")]
        rows.append([kind, *(duration(time / BENCH_MAZES) for time in seconds), times(seconds[0] / seconds[2])])
    baseline, vectors = medians["parse/baseline"], medians["parse/vectors"]
    rows.append(["parsing alone, 200x200", duration(baseline), "", duration(vectors), times(baseline / vectors)])
    return table(["Mazes", "Baseline", "`solve`", "`solve_all`", "Gain"], rows)


def by_size(medians: dict[str, float]) -> str:
    runs = [name.split("/") for name in medians if name.startswith("size/") and name.endswith("/planes")]
    rows = []
    for side, steps in sorted((int(run[1]), int(run[2])) for run in runs):
        seconds, baseline = medians[f"size/{side}/{steps}/planes"], medians.get(f"size/{side}/{steps}/baseline")
        words = side * -(-side // 64)
        costs = [duration(seconds / share) for share in (1, steps, steps * words)]
        rows.append(
            [f"{side}x{side}", f"{words:,}", f"{steps:,}", *costs, times(baseline / seconds) if baseline else ""]
        )
    return table(["Size", "Words a plane", "Steps", "Search", "A step", "A word", "Gain on baseline"], rows)


def whole_commands(baseline: float) -> str:
    mazes = corpus("maze", "generate", "--size", 20, "--count", COMMAND_MAZES, "--seed", 1)
    solve = "maze", "solve", mazes, "--format", "jsonl"
    costs = [(simd, 1, timed(*solve, "--simd", simd)) for simd in ("off", "avx2")]
    costs += [("auto", threads, cost) for threads, cost in enumerate(on_one_and_two(*solve), 1)]
    rows = []
    for simd, threads, cost in costs:
        rate = COMMAND_MAZES / cost.seconds
        rows.append([f"`solve --simd {simd}`", threads, figure(rate), times(rate * baseline), figure(cost.peak_mib)])
    stress = "maze", "stress", "--size", 20, "--count", 10_000, "--seed", 1, "--up-to", 1
    for threads, cost in enumerate(on_one_and_two(*stress), 1):
        rows.append(["`stress --up-to 1`", threads, figure(9 * 10_000 / cost.seconds), "", figure(cost.peak_mib)])
    return table(["Command", "Threads", "Searches a second", "Gain on baseline", "Peak MiB"], rows)


def tables() -> Iterator[tuple[str, str]]:
    medians = criterion("maze")
    yield "maze-baseline", against_baseline(medians)
    yield "maze-command", whole_commands(medians["corpus/uniform/baseline"] / BENCH_MAZES)
    yield "maze-sizes", by_size(medians)
