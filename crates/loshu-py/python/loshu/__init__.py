"""Equal-sum figures: solve, count, explain and make magic squares, stars, rings and labelled graphs.

>>> Puzzle.builtin("hexagram").count(up_to="reflections")
80
"""

from . import _core
from . import dask as dask
from ._answers import Answer, Book, Sheet, Solution, Verdict
from ._puzzle import Puzzle

__all__ = ["Answer", "Book", "Puzzle", "Sheet", "Solution", "Verdict"]
__version__ = _core.VERSION
