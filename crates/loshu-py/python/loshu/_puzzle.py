"""A puzzle, and the questions that can be put to it."""

from __future__ import annotations

import functools
import itertools
import json
import math
import os
import secrets
import warnings
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, TypedDict, cast

from . import _arrays, _core
from ._answers import MOST_CELLS_SHOWN, Answer, Book, Sheet, Solution, Unproved, Verdict
from ._formula import Formula
from ._graphs import Graph, is_network, taken_apart
from ._notation import TEXT, Changes, Groups, Keys, Value, as_grid, entries, number, text, written
from ._tables import by_name, is_missing, is_table, rows

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Effort(TypedDict, total=False):
    """As the flags of these names. `memory` is in bytes, and `time_limit` in seconds."""

    engine: str | None
    threads: int | None
    memory: float | None
    time_limit: float | None


# A seed that is chosen is short enough to be typed off a sheet.
SEEDS = 1_000_000
# The rows and columns of a grid: "3x4", (3, 4), or 3 for a square.
Size = str | int | tuple[int, int]


def options(effort: Effort, **question: object) -> dict[str, object]:
    """The options of a question, as the compiled core takes them. `None` stands for the default."""
    for name in effort:
        if name not in Effort.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}")
    checked: dict[str, object] = {"complement": False, "unsorted": False}
    checked |= dict.fromkeys(["up_to", "by", "maximize", "minimize", "sample", "device", "is_cancelled"])
    checked |= dict.fromkeys(Effort.__annotations__)
    for name, value in {**effort, **question}.items():
        if value is None:
            continue
        if name in ("complement", "unsorted"):
            checked[name] = bool(value)
        elif name == "time_limit":
            checked[name] = positive(name, value)
        elif name == "memory":
            checked[name] = int(min(positive(name, value), 2**63))
        elif name == "threads":
            positive(name, value)
            checked[name] = whole(name, value)
        else:
            checked[name] = text(name, value)
    return checked


def changed(changes: Changes) -> list[tuple[str, str, str]]:
    return replacing_lines(entries(changes, Changes.__annotations__))


def replacing_lines(keys: Iterable[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """The lines come first, since a grid is read by them."""
    settings = sorted(keys, key=lambda setting: setting[0] != "lines")
    if settings and settings[0][0] == "lines":
        settings[0] = ("first line", "", settings[0][2])
    return settings


def reading(
    notation: str | None,
    labelling: str | None,
    margins: bool,
    blank: str | int | None,
    left_to_right: bool,
    size: Size | None,
    sheet: str | None,
    skip_text: bool,
) -> list[tuple[str, str, str]]:
    """The options that say how to read a file."""
    named = {"notation": notation, "labelling": labelling, "blank": blank, "sheet": sheet}
    named["size"] = "x".join(map(str, size)) if isinstance(size, tuple | list) else size
    switches = {"margins": margins, "left_to_right": left_to_right, "skip_text": skip_text}
    settings = [(name, "", written(value)) for name, value in named.items() if value is not None]
    return settings + [(name, "", "true") for name, is_on in switches.items() if is_on]


def contents_of(path: str) -> bytes:
    """Up to one byte more than the core takes."""
    try:
        with open(path, "rb") as file:
            return file.read(_core.MAX_INPUT_BYTES + 1)
    except OSError as cause:
        raise ValueError(f"cannot read `{path}`: {cause.strerror}") from cause


def positive(name: str, value: object) -> float:
    if not (isinstance(value, Real) and float(value) > 0):
        raise ValueError(f"`{name}` must be a number above 0, not {value!r}")
    return float(value)


def whole(name: str, value: Any) -> int:
    if not (isinstance(value, Real) and 0 <= cast(float, value) < 2**64 and cast(float, value) % 1 == 0):
        raise ValueError(f"`{name}` must be a whole number from 0 to 2**64 - 1")
    return int(cast(float, value))


class Puzzle:
    """A figure with its pool of values. The arguments are the keys of the puzzle file.

    Bad input raises `ValueError`. A question releases the interpreter lock, stops for Ctrl-C, and raises
    `TimeoutError` if its `time_limit` leaves it without an answer. `up_to` is "none", "rotations", "reflections",
    "structure" or, for a graph, "automorphisms".
    """

    # The graph that it was made from, and the labelling and changes with which.
    _graph: tuple[Graph, list[tuple[str, str, str]]] | None = None
    # Likewise for a graph that has a name.
    _named_graph: tuple[str, list[tuple[str, str, str]]] | None = None

    def __init__(
        self,
        lines: Groups = (),
        *,
        figure: str | None = None,
        grid: str | Iterable[Iterable[Value | None]] | None = None,
        **keys: Unpack[Keys],
    ) -> None:
        has_layout = any(part is not None for part in (figure, grid, keys.get("picture"), keys.get("positions")))
        if isinstance(lines, str) and len(lines.split()) == 1 and lines not in ("straight", "none") and not has_layout:
            raise ValueError(f"`{lines}` is no list of lines; `Puzzle.builtin` takes a name, and `Puzzle.load` a file")
        settings = list(entries({"lines": lines, **keys}, ["lines", *Keys.__annotations__]))
        if figure is None and grid is None:
            self._core = _core.Puzzle(settings)
            return
        start = {
            "figure": None if figure is None else text("figure", figure),
            "grid": grid if grid is None or isinstance(grid, str) else as_grid(grid),
        }
        self._core = _core.Puzzle.read("input.json", json.dumps(start).encode(), replacing_lines(settings))

    @classmethod
    def _of(cls, core: _core.Puzzle) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._core = core
        return puzzle

    @classmethod
    def builtin(cls, name: str, labelling: str | None = None, **changes: Unpack[Changes]) -> Puzzle:
        """A built-in figure, such as "hexagram" or "square:4", or with a labelling a graph, such as "cycle:7"."""
        how = [] if labelling is None else [("labelling", "", text("labelling", labelling))]
        return cls._of_name(text("name", name), how + changed(changes))

    @classmethod
    def _of_name(cls, name: str, settings: list[tuple[str, str, str]]) -> Puzzle:
        puzzle = cls._of(_core.Puzzle.builtin(name, settings))
        if any(key == "labelling" for key, _, _ in settings):
            puzzle._named_graph = name, settings
        return puzzle

    @classmethod
    def from_graph(cls, graph: Any, labelling: str, **changes: Unpack[Changes]) -> Puzzle:
        """Labels a networkx graph, a list of edges or a row of graph6. Its solutions have `nodes` and `edges`."""
        return cls._of_graph(taken_apart(graph), [("labelling", "", text("labelling", labelling)), *changed(changes)])

    @classmethod
    def _of_graph(cls, graph: Graph, settings: list[tuple[str, str, str]]) -> Puzzle:
        puzzle = cls._of(_core.Puzzle.of_graph(graph.written, settings))
        puzzle._graph = graph, settings
        return puzzle

    @classmethod
    def load(
        cls,
        path: str | bytes | os.PathLike[str],
        *,
        notation: str | None = None,
        labelling: str | None = None,
        margins: bool = False,
        blank: str | int | None = None,
        left_to_right: bool = False,
        size: Size | None = None,
        sheet: str | None = None,
        skip_text: bool = False,
        **changes: Unpack[Changes],
    ) -> Puzzle:
        """Reads any file that the command line reads. `notation` is its `--from`."""
        if not isinstance(path, str | bytes | os.PathLike):
            raise TypeError(f"`path` must be a path, not {type(path).__name__}; `Puzzle.parse` takes a table or text")
        path = os.fsdecode(path)
        contents = contents_of(path)
        how = reading(notation, labelling, margins, blank, left_to_right, size, sheet, skip_text)
        return cls._of(_core.Puzzle.read(path, contents, how + changed(changes)))

    @classmethod
    def parse(
        cls,
        text: str | bytes | Iterable[Iterable[Value | None]],
        *,
        notation: str | None = None,
        labelling: str | None = None,
        margins: bool = False,
        blank: str | int | None = None,
        left_to_right: bool = False,
        size: Size | None = None,
        sheet: str | None = None,
        skip_text: bool = False,
        **changes: Unpack[Changes],
    ) -> Puzzle:
        """Reads the contents of such a file. A DataFrame, array or list of rows is a grid, with NaN for a blank."""
        if is_network(text) and labelling is None:
            raise ValueError('a graph needs a labelling, such as `labelling="graceful"`')
        if not isinstance(text, TEXT) and labelling is not None and notation is None:
            return cls.from_graph(text, labelling, **changes)
        if not isinstance(text, TEXT):
            text, notation = as_grid(text), notation or "grid"
        contents = text.encode() if isinstance(text, str) else bytes(text)
        how = reading(notation, labelling, margins, blank, left_to_right, size, sheet, skip_text)
        return cls._of(_core.Puzzle.read("input", contents, how + changed(changes)))

    def replace(self, **changes: Unpack[Changes]) -> Puzzle:
        """The same puzzle with some changes."""
        if self._graph is not None:
            return self._of_graph(self._graph[0], self._graph[1] + changed(changes))
        if self._named_graph is not None:
            return self._of_name(self._named_graph[0], self._named_graph[1] + changed(changes))
        return self.parse(self.to_json(), **changes)

    @functools.cached_property
    def cells(self) -> tuple[str, ...]:
        """The names of the cells, in the order of a solution's values."""
        return tuple(self._core.cells())

    @property
    def title(self) -> str | None:
        return self._core.title()

    @property
    def notes(self) -> list[str]:
        """What the input was taken to be, and every guess that was made in reading it."""
        return self._core.notes()

    def otherwise(self, **effort: Unpack[Effort]) -> Answer | None:
        """For a puzzle with no solution: another reading that has one, such as other values than were assumed."""
        found = self._core.otherwise(options(effort))
        return None if found is None else Answer(found)

    def _warn_of_other_reading(self, effort: Effort) -> None:
        if (other := self.otherwise(**effort)) is not None:
            warnings.warn(f"There is no solution as the puzzle was read. {other!r}", stacklevel=3)

    def count(
        self, up_to: str = "none", *, complement: bool = False, device: str = "cpu", **effort: Unpack[Effort]
    ) -> int:
        """The exact number of solutions, or of their classes; `math.inf` if there is no end to them."""
        count = self._core.count(options(effort, up_to=up_to, complement=complement, device=device))
        if count == "0":
            self._warn_of_other_reading(effort)
        return cast(int, math.inf) if count is None else int(number(count))

    def counts(
        self,
        up_to: str = "none",
        *,
        complement: bool = False,
        by: str | None = None,
        device: str = "cpu",
        **effort: Unpack[Effort],
    ) -> Answer:
        """The count under each symmetry, with a row for each value of the expression `by`, or a table by "cells"."""
        return Answer(self._core.counts(options(effort, up_to=up_to, complement=complement, by=by, device=device)))

    def formula(self, up_to: str = "none", **effort: Unpack[Effort]) -> Formula:
        """The count for every whole sum at once. It needs linear conditions, and values without end such as "1.."."""
        return Formula(self._core.formula(options(effort, up_to=up_to)))

    def estimate(self, seed: int = 0, *, up_to: str = "none", **effort: Unpack[Effort]) -> Answer:
        """The count with a 95% interval, and the seconds that counting would take."""
        return Answer(self._core.estimate(options(effort, up_to=up_to), whole("seed", seed)))

    def solve(
        self,
        up_to: str = "none",
        *,
        complement: bool = False,
        maximize: str | None = None,
        minimize: str | None = None,
        **effort: Unpack[Effort],
    ) -> Solution | None:
        """One solution, or `None` if there is none. With an expression such as "A*B + sum", a best one.

        If the time limit comes before that is proved, `Unproved` is raised, which holds the best so far.
        """
        if maximize is not None and minimize is not None:
            raise ValueError("`maximize` cannot be used with `minimize`")
        found, record = self._core.solve(
            options(effort, up_to=up_to, complement=complement, maximize=maximize, minimize=minimize)
        )
        if found is None:
            self._warn_of_other_reading(effort)
            return None
        if record is not None:
            best, bound = record
            raise Unproved(Solution(self, *found), number(best), None if bound is None else number(bound))
        return Solution(self, *found)

    def solutions(
        self, up_to: str = "none", *, complement: bool = False, engine: str | None = None
    ) -> Iterator[Solution]:
        """The smallest member of each class, each found only when it is asked for."""
        found = self._core.solutions(options({"engine": engine}, up_to=up_to, complement=complement))
        return itertools.starmap(functools.partial(Solution, self), found)

    def sample(
        self,
        number: int,
        seed: int | None = None,
        *,
        up_to: str = "none",
        complement: bool = False,
        **effort: Unpack[Effort],
    ) -> list[Solution]:
        """So many solutions or classes, drawn independently and each with exactly the same chance."""
        seed = secrets.randbits(64) if seed is None else whole("seed", seed)
        drawing = {"sample": (whole("number", number), seed)}
        drawn = self._core.sample(options(effort, up_to=up_to, complement=complement) | drawing)
        return [Solution(self, *found) for found in drawn]

    def _numbers(self, size: int | None, up_to: str, complement: bool, sort: bool, effort: Effort) -> Iterator[Any]:
        """Arrays with a column for each cell, and then one for the sum if there is one."""
        parcels = self._core.parcels(options(effort, up_to=up_to, complement=complement, unsorted=not sort))
        return _arrays.batches(parcels, len(self._columns()), size, effort.get("time_limit"))

    def _columns(self) -> tuple[str, ...]:
        return (*self.cells, "sum") if self._core.has_sum() else self.cells

    def to_numpy(
        self, up_to: str = "none", *, complement: bool = False, sort: bool = True, **effort: Unpack[Effort]
    ) -> Any:
        """Every solution, or one of every class, as an array of 64-bit integers with a column for each cell."""
        return next(self._numbers(None, up_to, complement, sort, effort))[:, : len(self.cells)]

    def to_pandas(
        self, up_to: str = "none", *, complement: bool = False, sort: bool = True, **effort: Unpack[Effort]
    ) -> Any:
        """The same as a DataFrame, with the column `sum` too."""
        return _arrays.framed(next(self._numbers(None, up_to, complement, sort, effort)), self._columns())

    def batches(
        self,
        size: int = 100_000,
        up_to: str = "none",
        *,
        complement: bool = False,
        frames: bool = False,
        **effort: Unpack[Effort],
    ) -> Iterator[Any]:
        """The same in arrays or DataFrames of `size` rows, unsorted and in constant memory."""
        positive("size", size)
        arrays = self._numbers(whole("size", size), up_to, complement, False, effort)
        return (_arrays.framed(rows, self._columns()) if frames else rows[:, : len(self.cells)] for rows in arrays)

    def heat_map(self, **effort: Unpack[Effort]) -> Sheet:
        """A drawing of how often each cell holds each value."""
        sheet = Sheet(self._heat_map, len(self.cells) ** 2)
        sheet._sheet = self._core.heat_map(options(effort))
        return sheet

    def _heat_map(self) -> _core.Sheet:
        return self._core.heat_map(options({}))

    def check(
        self,
        values: str | Iterable[Value | None] | Mapping[str, Value | None],
        up_to: str = "none",
        *,
        complement: bool = False,
        **effort: Unpack[Effort],
    ) -> Verdict:
        """Tests an answer, given in cell order, as a table or by name. A blank is `None` or NaN."""
        answer = text("values", values) if isinstance(values, TEXT) else self._in_cell_order(values)
        return Verdict(self._core.check(options(effort, up_to=up_to, complement=complement), answer))

    def _in_cell_order(self, values: object) -> str:
        if not isinstance(values, Iterable):
            raise TypeError(f"`values` must hold a value for each cell, and not be {type(values).__name__}")
        if is_table(values):
            values = list(itertools.chain(*rows(values)))
        elif (named := by_name(values)) is not None:
            if unknown := named.keys() - self.cells:
                raise ValueError(f"there is no cell `{min(unknown, key=str)}`")
            values = list(map(named.get, self.cells))
        rows_or_values = (item if isinstance(item, list | tuple) else [item] for item in values)
        return written("_" if is_missing(value) else value for value in itertools.chain(*rows_or_values))

    def explain(self, funnel: str | None = None, **effort: Unpack[Effort]) -> Answer:
        """Which sums can work and why, and how the search narrows. `funnel` is your own order: "B C D E; A"."""
        return Answer(self._core.explain(options(effort), None if funnel is None else text("funnel", funnel)))

    def hint(self, all: bool = False, **effort: Unpack[Effort]) -> Answer:
        """The next deduction that a person could make, or `all` of them."""
        return Answer(self._core.hint(options(effort), bool(all)))

    def grade(self, **effort: Unpack[Effort]) -> Answer:
        """Whether it has "none", "one" or "several" `solutions`; and if one, its `difficulty` and `needless` givens."""
        return Answer(self._core.grade(options(effort)))

    def generate(
        self,
        difficulty: str = "medium",
        number: int | None = None,
        seed: int | None = None,
        *,
        givens: int | None = None,
        symmetric: bool = False,
        worked: bool = False,
        bank: bool = False,
        up_to: str | None = None,
        complement: bool = False,
        **effort: Unpack[Effort],
    ) -> Book:
        """Puzzles with exactly one solution, of one grade or of a range such as "easy..hard".

        The same seed gives the same ones as on the command line.
        """
        wanted = {
            "difficulty": text("difficulty", difficulty),
            "number": None if number is None else whole("number", number),
            "seed": secrets.randbelow(SEEDS) if seed is None else whole("seed", seed),
            "givens": None if givens is None else whole("givens", givens),
            "symmetric": bool(symmetric),
            "worked": bool(worked),
            "bank": bool(bank),
        }
        both, sheet = self._core.generate(options(effort, up_to=up_to, complement=complement), wanted)
        return Book(both, sheet, functools.partial(self._book_sheet, up_to, complement, wanted))

    def _book_sheet(
        self, up_to: str | None, complement: bool, wanted: Mapping[str, object]
    ) -> tuple[tuple[str, str], _core.Sheet]:
        """Makes a book again, so that its pickle needs to hold no drawing."""
        return self._core.generate(options({}, up_to=up_to, complement=complement), wanted)

    def sheet(self, solutions: Solution | Iterable[Solution] = ()) -> Sheet:
        """A drawing of some solutions or, with none, of the figure."""
        if solutions is None:
            raise ValueError("there is no solution to draw; `sheet()` draws the empty figure")
        some = list(map(self._in_cell_order, [solutions] if isinstance(solutions, Solution) else solutions))
        sheet = Sheet(functools.partial(self._solutions_sheet, some), max(len(some), 1) * len(self.cells))
        # Drawing it now refuses a wrong solution here, and not when the sheet is saved.
        sheet._sheet = self._solutions_sheet(some)
        return sheet

    def _solutions_sheet(self, solutions: list[str]) -> _core.Sheet:
        return self._core.sheet(solutions)

    def to_toml(self) -> str:
        return self._core.to_toml()

    def to_json(self) -> str:
        return self._core.to_json()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        if self._named_graph is not None:
            return self._of_name, self._named_graph
        return (type(self).parse, (self.to_json(),)) if self._graph is None else (self._of_graph, self._graph)

    def __repr__(self) -> str:
        return self._core.to_text().rstrip()

    def _repr_svg_(self) -> str | None:
        return self.sheet().to_svg() if len(self.cells) <= MOST_CELLS_SHOWN else None
