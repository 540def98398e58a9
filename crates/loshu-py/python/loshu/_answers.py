"""What the questions give back. Each answer shows itself in a terminal and in Jupyter."""

from __future__ import annotations

import functools
import json
import os
import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast, overload

from . import _core
from ._graphs import EdgeLabels, Graph
from ._notation import Number, number, written

if TYPE_CHECKING:
    from ._puzzle import Puzzle

NUMBER = re.compile(r"-?\d+(/\d+)?")
# A notebook takes seconds to show a drawing of more cells than this, so it gets text instead.
MOST_CELLS_SHOWN = 2_500


def exact(item: Any) -> Any:
    """JSON with the numbers that it had to write as strings turned back into numbers."""
    if isinstance(item, dict):
        return {key: value if key in ("title", "notes") else exact(value) for key, value in item.items()}
    if isinstance(item, list):
        return list(map(exact, item))
    if isinstance(item, str) and NUMBER.fullmatch(item):
        return number(item)
    return float("inf") if item == "infinite" else item


class Answer(Mapping[str, Any]):
    """The keys of the command line's JSON, as items and as attributes. It prints as the command line's text."""

    def __init__(self, both: tuple[str, str]) -> None:
        self._json = both[0]
        self._keys: dict[str, Any] = exact(json.loads(both[0]))
        self._text = both[1].rstrip()

    def __getitem__(self, key: str) -> Any:
        return self._keys[key]

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self._keys:
            raise AttributeError(key)
        return self._keys[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __repr__(self) -> str:
        return self._text

    def to_json(self) -> str:
        """What the command line writes with `--format json`."""
        return self._json


class Verdict(Answer):
    """What `Puzzle.check` found. It is true if the answer is right."""

    def __bool__(self) -> bool:
        return bool(self["valid"])


class Sheet:
    """Drawn figures with their title and captions."""

    def __init__(self, draw: Callable[[], _core.Sheet], cells: int) -> None:
        """`draw` is called when the drawing is first needed. It stands for the drawing in a pickle."""
        self._draw = draw
        self._cells = cells

    @functools.cached_property
    def _sheet(self) -> _core.Sheet:
        return self._draw()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_sheet"}

    def save(self, path: str | os.PathLike[str], *, paper: str | None = None, per_page: int | None = None) -> None:
        """Writes SVG, PNG, PDF or TikZ, by the extension of `path`. `paper` is "a4" unless a plan names another."""
        Path(path).write_bytes(self._sheet.render(Path(path).suffix[1:], paper, per_page))

    def to_svg(self) -> str:
        return self._sheet.render("svg", None, None).decode()

    def to_tikz(self) -> str:
        return self._sheet.render("tikz", None, None).decode()

    def __repr__(self) -> str:
        return f"<Sheet of {self._cells:,} cells; `save` writes it to a file>"

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self._cells <= MOST_CELLS_SHOWN else None


class Book(Answer, Sheet):
    """The puzzles that `Puzzle.generate` or `book` made, and their key."""

    def __init__(
        self, both: tuple[str, str], sheet: _core.Sheet, make_again: Callable[[], tuple[tuple[str, str], _core.Sheet]]
    ) -> None:
        Answer.__init__(self, both)
        self._draw: Callable[[], Any] = make_again
        self._cells = sum(2 * len(own["puzzles"]) * len(own["cells"]) for own in self.get("sections", [self]))
        self._sheet = sheet

    @functools.cached_property
    def _sheet(self) -> _core.Sheet:
        """Only a book out of a pickle has none yet. A seed holds within one release, and a pickle may be older."""
        both, sheet = self._draw()
        if Answer(both) != self:
            raise ValueError("another release made this book, and only that one can draw it; its keys have the numbers")
        return cast(_core.Sheet, sheet)


class Solution(Sequence[Number]):
    """A value for each cell, by its place or by its name: `solution[0]` or `solution["A"]`. `let` has the others."""

    def __init__(
        self, puzzle: Puzzle, values: list[str], total: str | None, lets: Sequence[tuple[str, str]] = ()
    ) -> None:
        self._puzzle = puzzle
        self.cells = puzzle.cells
        self.values: tuple[Number, ...] = tuple(map(number, values))
        self.sum: Number | None = None if total is None else number(total)
        self.let: dict[str, Number] = {name: number(value) for name, value in lets}

    @overload
    def __getitem__(self, key: int | str) -> Number: ...
    @overload
    def __getitem__(self, key: slice) -> tuple[Number, ...]: ...
    def __getitem__(self, key: int | str | slice) -> Number | tuple[Number, ...]:
        return (self.to_dict() | self.let)[key] if isinstance(key, str) else self.values[key]

    def __len__(self) -> int:
        return len(self.values)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and (self.cells, self.values) == (other.cells, other.values)

    def __hash__(self) -> int:
        return hash(self.values)

    @property
    def nodes(self) -> dict[Hashable, Number]:
        """The label of each node, for a puzzle of `Puzzle.from_graph` whose labelling gives them one."""
        return self._graph().node_labels(self.cells, self.values)

    @property
    def edges(self) -> EdgeLabels:
        """Likewise for each edge, by the pair of its ends."""
        return self._graph().edge_labels(self.cells, self.values)

    def _graph(self) -> Graph:
        if self._puzzle._graph is None:
            raise AttributeError("only a puzzle of `Puzzle.from_graph` has nodes and edges")
        return self._puzzle._graph[0]

    def to_dict(self) -> dict[str, Number]:
        return dict(zip(self.cells, self.values, strict=True))

    def to_json(self) -> str:
        """What the command line writes for it with `--format jsonl`."""

        def entry(value: Number | None) -> int | str | None:
            return value if value is None or (isinstance(value, int) and abs(value) < 2**53) else written(value)

        row: dict[str, object] = {"sum": entry(self.sum), "values": list(map(entry, self.values))}
        if self.let:
            row["let"] = {name: entry(value) for name, value in self.let.items()}
        return json.dumps(row, separators=(",", ":"), ensure_ascii=False)

    def __repr__(self) -> str:
        parts = self.to_dict() | self.let | ({} if self.sum is None else {"sum": self.sum})
        return f"Solution({', '.join(f'{name}={written(value)}' for name, value in parts.items())})"

    def _repr_svg_(self) -> str | None:
        return self._puzzle.sheet(self).to_svg() if len(self) <= MOST_CELLS_SHOWN else None


class Unproved(TimeoutError):
    """The time limit came before a `solution` was proved best. It has the value `best`, and none passes `bound`."""

    def __init__(self, solution: Solution, best: Number, bound: Number | None) -> None:
        beyond = "" if bound is None else f", and no solution is better than {bound}"
        super().__init__(f"the time limit was reached; the best value so far is {best}{beyond}")
        self.solution, self.best, self.bound = solution, best, bound

    def __reduce__(self) -> tuple[type[Unproved], tuple[Solution, Number, Number | None]]:
        return Unproved, (self.solution, self.best, self.bound)
