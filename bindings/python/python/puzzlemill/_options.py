"""The keywords that every puzzle shares. Each is named after its flag."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from typing import Protocol, TypeAlias, TypedDict

Path: TypeAlias = "os.PathLike[str]"
Sizes: TypeAlias = int | str | Iterable[int]


class Bar(Protocol):
    """A progress bar, such as tqdm's."""

    total: float | None

    def update(self, n: float = ..., /) -> object: ...


class Run(TypedDict, total=False):
    """How a call runs.

    threads: by default all cores.
    timeout: seconds for one puzzle, after which it is `unknown`.
    max_memory: MiB for one puzzle's search; by default 4096.
    progress: a tqdm bar, or a function that is called with the number of puzzles done since its last call.
    """

    threads: int | None
    timeout: float | None
    max_memory: float | None
    progress: Bar | Callable[[int], object] | None


class Indexed(Run, total=False):
    """index: keeps just these puzzles, from 0: `7`, `range(20, 30)` or `"7,20-29"`."""

    index: Sizes


class Seeded(Indexed, total=False):
    """Draws the puzzles, as the command's `generate` does.

    count: how many of each size; by default 1.
    seed: the same seed gives the same corpus. By default one is drawn.
    kind: `"uniform"` or `"planted"`.
    """

    count: int
    seed: int | None
    kind: str


class Drawn(Seeded, total=False):
    """size: `13`, `range(5, 10)`, `"30x17"` or `"10..100:10"`."""

    size: Sizes


class Judged(Run, total=False):
    """strict: solves again what cannot be replayed, such as a count or that a way is shortest."""

    strict: bool
