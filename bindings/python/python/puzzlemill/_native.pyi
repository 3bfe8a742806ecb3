from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["EXAMPLE_LEVEL", "EXAMPLE_MAZE", "VERSION", "World", "call", "count_clocks", "draw_clocks", "solve_clocks"]

_Progress: TypeAlias = Callable[[int, int | None], object] | None
_Unknown: TypeAlias = tuple[list[int], str | None]

VERSION: str
EXAMPLE_MAZE: str
EXAMPLE_LEVEL: str

@final
class World:
    def __new__(cls, request: str) -> World: ...

def call(
    request: str, puzzles: Sequence[str] | None, world: World | None, progress: _Progress
) -> tuple[bytes, str | None, list[str]]: ...
def draw_clocks(request: str, values: NDArray[Any], progress: _Progress) -> None: ...
def solve_clocks(
    request: str, values: NDArray[Any], solved: NDArray[np.bool_], paths: NDArray[Any], progress: _Progress
) -> _Unknown: ...
def count_clocks(request: str, values: NDArray[Any], counts: NDArray[np.uint64], progress: _Progress) -> _Unknown: ...
