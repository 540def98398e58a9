"""Writes Python's values in the notation of the puzzle file, and reads numbers back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias, TypedDict

Number: TypeAlias = int | Fraction
Value: TypeAlias = int | Fraction | Decimal | float | str
Values: TypeAlias = Value | Iterable[Value]
Groups: TypeAlias = str | Iterable[str | Iterable[str]]


class Changes(TypedDict, total=False):
    """The keys of the puzzle file that can be changed. Givens are replaced cell by cell, and rules are added."""

    title: str
    values: Values
    repeats: bool
    sum: Values
    rules: str | Iterable[str]
    given: Mapping[str, Values] | str


class Keys(Changes, total=False):
    """The keys of the puzzle file, but for `lines`."""

    cells: str | Iterable[str]
    operation: str
    distinct: Groups
    picture: str
    positions: Mapping[str, Iterable[float]]


def number(text: str) -> Number:
    return Fraction(text) if "/" in text else int(text)


def written(values: object, separator: str = ", ") -> str:
    """A float stands for the decimal that it prints as, so 0.1 is one tenth. A range is never expanded."""
    if isinstance(values, range) and values:
        first, last = sorted([values[0], values[-1]])
        return f"{first}..{last} step {abs(values.step)}"
    if isinstance(values, float | Decimal):
        return format(Decimal(str(values)), "f")
    if isinstance(values, Iterable) and not isinstance(values, str):
        return separator.join(map(written, values))
    return str(values)


def entries(keys: Mapping[str, Any], known: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """Each key, the cell that it is about if any, and its text."""
    for key, value in keys.items():
        if key not in known:
            raise TypeError(f"unexpected keyword argument {key!r}; choose from {', '.join(known)}")
        if value is None:
            continue
        if key in ("lines", "rules", "distinct"):
            items = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
            yield from ((key, "", written(item, " ")) for item in items)
        elif isinstance(value, Mapping):
            yield from ((key, str(cell), written(item)) for cell, item in value.items())
        elif key == "repeats":
            yield key, "", str(bool(value)).lower()
        else:
            yield key, "", written(value, " " if key == "cells" else ", ")
