"""Plots the solvable share of clocks by size, and compares two shift patterns: python shares_and_patterns.py OUT.png"""

import sys

import matplotlib.pyplot as plt
import pandas as pd
from puzzlemill import clock, maze

sampled = pd.DataFrame(clock.summary(size=range(5, 41), count=20_000, seed=1))
estimated = pd.DataFrame(clock.estimate(range(20, 61, 4), count=2000, seed=1))

figure, (shares, steps) = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
seen = sampled[sampled["solved"] > 0]
shares.errorbar(
    seen["size"],
    seen["share"],
    [seen["share"] - seen["share_low"], seen["share_high"] - seen["share"]],
    fmt=".",
    label="sampled",
)
shares.plot(estimated["size"], 10 ** estimated["log10_share"], "x", label="estimated")
shares.set(title="Solvable clocks", xlabel="size", ylabel="share", yscale="log")
shares.legend()

patterns = ["rt+,ct+", "r(2t)+,c(2t)-"]
mazes = maze.generate(12, count=2000, seed=1)
for pattern in patterns:
    solved = pd.DataFrame(maze.solve_all(mazes, pattern=pattern))["shifting"].dropna()
    steps.hist(solved, bins=range(0, 200, 4), histtype="step", label=f"{pattern} ({len(solved)} solved)")
steps.set(title="Mazes of 12x12", xlabel="fewest steps", ylabel="mazes")
steps.legend()
figure.savefig(sys.argv[1])

# Each pattern solves other mazes, so the fair comparison is on those that both solve.
[paired] = maze.stress(mazes, patterns[1], baseline=patterns[0])[-1:]
print(
    f"{patterns[1]} takes {paired.difference:+.1f} steps ({paired.difference_low:+.1f} to {paired.difference_high:+.1f})"
)
