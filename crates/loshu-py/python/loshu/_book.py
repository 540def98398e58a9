"""Worksheets and books."""

from __future__ import annotations

import functools
import os
import secrets
from typing import TYPE_CHECKING

from . import _core
from ._answers import Answer, Book
from ._puzzle import SEEDS, Effort, contents_of, options, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack


def made(plan: tuple[str, bytes], folder: str, seed: int) -> tuple[tuple[str, str], _core.Sheet]:
    """Makes a book again, so that its pickle needs to hold no drawing."""
    return _core.book(options({}), plan, folder, seed, seed)


def book(plan: str | os.PathLike[str], seed: int | None = None, **effort: Unpack[Effort]) -> Book:
    """The worksheet or the book of a plan, which is a file of TOML or its text. `sections` has the puzzles."""
    if isinstance(plan, str) and "\n" in plan:
        source, folder = ("plan", plan.encode()), os.getcwd()
    else:
        path = os.fsdecode(plan)
        source, folder = (path, contents_of(path)), os.path.dirname(os.path.abspath(path))
    asked = None if seed is None else whole("seed", seed)
    both, sheet = _core.book(options(effort), source, folder, asked, secrets.randbelow(SEEDS))
    return Book(both, sheet, functools.partial(made, source, folder, Answer(both)["seed"]))
