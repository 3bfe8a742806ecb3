"""Runs the command and the criterion benchmarks, and lays out what they measure."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
BINARY = TARGET / "release" / "puzzlemill"
SCRATCH = tempfile.TemporaryDirectory(prefix="puzzlemill-figures-")


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mib: float
    stdout: str


def corpus(*args: object) -> Path:
    """A scratch file that holds what the command prints."""
    with tempfile.NamedTemporaryFile(dir=SCRATCH.name, suffix=".txt", delete=False) as file:
        subprocess.run([BINARY, *map(str, args), "--quiet"], stdout=file, check=True)
    return Path(file.name)


def records(*args: object) -> list[Any]:
    with corpus(*args, "--format", "jsonl").open() as file:
        return [json.loads(line) for line in file]


def timed(*args: object, threads: int = 1, runs: int = 5, keep_output: bool = False) -> Cost:
    """The median whole-process cost of the command, held to as many cores as it has threads."""
    cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:threads]))
    peak_file = Path(SCRATCH.name, "peak")
    # GNU time gives the command's own peak; one taken from here would include this interpreter's.
    wrapper = ["taskset", "-c", cores, "time", "-f", "%M", "-o", str(peak_file)]
    command = [*wrapper, str(BINARY), *map(str, args), "--quiet", "--threads", str(threads)]
    times, stdout = [], ""
    for _ in range(runs):
        start = time.perf_counter()
        sink = subprocess.PIPE if keep_output else subprocess.DEVNULL
        stdout = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sink, text=True, check=True).stdout or ""
        times.append(time.perf_counter() - start)
    return Cost(statistics.median(times), int(peak_file.read_text()) / 1024, stdout)


def on_one_and_two(*args: object, runs: int = 7, keep_output: bool = False) -> tuple[Cost, Cost]:
    """The median costs on one thread and on two. They take turns, so that a slow spell of the machine hits both."""
    pairs = [[timed(*args, threads=n, runs=1, keep_output=keep_output) for n in (1, 2)] for _ in range(runs)]
    one, two = (sorted(costs, key=lambda cost: cost.seconds)[runs // 2] for costs in zip(*pairs, strict=True))
    return one, two


def criterion(bench: str, pattern: str = "") -> dict[str, float]:
    """Runs the benchmarks of benches/`bench` that match `pattern`: the median seconds of each, by its full name."""
    home = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    command = ["cargo", "bench", "--quiet", "--bench", bench, "--", pattern]
    environment = os.environ | {"CRITERION_HOME": str(home)}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    found = {}
    for folder in home.glob("**/new"):
        name = json.loads((folder / "benchmark.json").read_text())["full_id"]
        found[name] = json.loads((folder / "estimates.json").read_text())["median"]["point_estimate"] / 1e9
    return found


def figure(value: float) -> str:
    """To three significant digits."""
    value = float(f"{value:.3g}")
    return f"{value:,.0f}" if value >= 100 else f"{value:g}"


def duration(seconds: float) -> str:
    units = (1.0, "s"), (1e-3, "ms"), (1e-6, "µs")
    scale, unit = next((pair for pair in units if seconds >= pair[0]), (1e-9, "ns"))
    return f"{figure(seconds / scale)} {unit}"


def times(ratio: float) -> str:
    return f"{figure(ratio)}x"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
