"""Solves game puzzles in bulk, exactly and fast. Each puzzle has a module.

>>> from puzzlemill import clock
>>> clock.solve([2, 2, 1, 1, 3, 2]).path
[0, 2, 3, 4, 1, 5]
"""

from . import clock, glyph, golem, maze, world
from ._native import VERSION as __version__
from ._results import Picture, Record, Table

__all__ = ["Picture", "Record", "Table", "__version__", "clock", "glyph", "golem", "maze", "world"]
