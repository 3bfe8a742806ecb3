"""Times clock.solve_all beside the command and plain Python, on one thread: python benchmark.py PUZZLEMILL"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

from puzzlemill import clock

SIZE, COUNT, PLAIN_COUNT = 13, 5_000_000, 3000


def is_solvable(values: list[int]) -> bool:
    """Backtracking, as one would write it in a notebook."""
    size = len(values)

    def walk(at: int, visited: int) -> bool:
        visited |= 1 << at
        ahead = {(at + values[at]) % size, (at - values[at]) % size}
        return visited == 2**size - 1 or any(walk(to, visited) for to in ahead if not visited >> to & 1)

    return any(walk(start, 0) for start in range(size))


def rate(count: int, job: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return count / statistics.median(once() for _ in range(5))


def main() -> None:
    binary, values = sys.argv[1], clock.generate(SIZE, count=COUNT, seed=1)
    wide, few = values.astype("int64"), values[:PLAIN_COUNT].tolist()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [binary, *f"clock generate --size {SIZE} -n {COUNT} --seed 1 -o".split(), f"{folder}/c"], check=True
        )
        solve = [binary, "clock", "solve", f"{folder}/c", "--threads", "1"]
        rates = {
            "The command, with paths": rate(
                COUNT, lambda: subprocess.run(solve, stdout=subprocess.DEVNULL, check=True)
            ),
            "The command, `--summary`": rate(
                COUNT, lambda: subprocess.run([*solve, "--summary"], stdout=subprocess.DEVNULL, check=True)
            ),
            "`clock.solve_all`, int8": rate(COUNT, lambda: clock.solve_all(values, threads=1)),
            "`clock.solve_all`, int64": rate(COUNT, lambda: clock.solve_all(wide, threads=1)),
            "Backtracking in Python": rate(PLAIN_COUNT, lambda: list(map(is_solvable, few))),
        }
    print("| Clocks of 13 | A second | Against the first row |\n| --- | --: | --: |")
    for name, speed in rates.items():
        print(f"| {name} | {float(f'{speed:.3g}'):,.0f} | {speed / next(iter(rates.values())):.2g}x |")


if __name__ == "__main__":
    main()
