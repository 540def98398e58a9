"""Equal-sum figures: solve, count, explain and make magic squares, stars, rings and labelled graphs.

>>> Puzzle.builtin("hexagram").count(up_to="reflections")
80
"""

from . import _core
from . import dask as dask
from ._answers import Answer, Book, Sheet, Solution, Unproved, Verdict
from ._book import book
from ._formula import Formula
from ._puzzle import Puzzle
from ._sweep import Decision, sweep

__all__ = [
    "Answer",
    "Book",
    "Decision",
    "Formula",
    "Puzzle",
    "Sheet",
    "Solution",
    "Unproved",
    "Verdict",
    "book",
    "sweep",
]
__version__ = _core.VERSION
