"""Times `loshu solve` beside CP-SAT on pencil puzzles and families of the public constraint benchmarks.

For other sizes and seeds: `beside_cp_sat(kakuro(20, seed=7), limit=5)`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import asking
import pencil
from asking import Cells, File, Filling
from ortools.sat.python import cp_model
from tables import SUMMARY, Row, Timing, measured, summary

LIMIT = 10.0


@dataclass
class Problem:
    name: str
    file: File
    build: Callable[[cp_model.CpModel], Cells]
    wanted: int = 1  # 2 asks whether the solution is the only one
    better_build: Callable[[cp_model.CpModel], Cells] | None = None  # where one variable a cell would slow CP-SAT

    def accepts(self, filling: Filling) -> bool:
        def filled(model: cp_model.CpModel) -> Cells:
            x = self.build(model)
            for cell in x:
                model.add(x[cell] == filling[cell])
            return x

        answer = asking.cp_sat(filled, 1, LIMIT)
        return answer is not None and answer.solutions == [filling]


def from_file(name: str, file: File, wanted: int) -> Problem:
    return Problem(name, file, partial(pencil.build, file), wanted)


def completion(order: int, seed: int) -> Problem:
    return from_file(f"completion-{order}-{seed}", pencil.completion(order, seed), 1)


def kakuro(size: int, seed: int) -> Problem:
    return from_file(f"kakuro-{size}-{seed}", pencil.kakuro(size, seed), 2)


def kenken(order: int, seed: int) -> Problem:
    return from_file(f"kenken-{order}-{seed}", pencil.kenken(order, seed), 2)


def partition(n: int) -> Problem:
    """CSPLib 49: 1..n in two halves with equal totals and equal totals of squares."""
    halves = [[f"{half}{i}" for i in range(n // 2)] for half in "ab"]

    def by_cell(model: cp_model.CpModel) -> Cells:
        x = {cell: model.new_int_var(1, n, cell) for half in halves for cell in half}
        squares = {cell: model.new_int_var(1, n * n, "") for cell in x}
        model.add_all_different(x.values())
        for cell in x:
            model.add_multiplication_equality(squares[cell], [x[cell]] * 2)
        for terms in x, squares:
            model.add(sum(terms[cell] for cell in halves[0]) == sum(terms[cell] for cell in halves[1]))
        return x

    def by_value(model: cp_model.CpModel) -> Cells:
        is_first = {value: model.new_bool_var("") for value in range(1, n + 1)}
        for power in range(3):
            first = sum(value**power * flag for value, flag in is_first.items())
            model.add(2 * first == sum(value**power for value in is_first))
        return {str(value): flag for value, flag in is_first.items()}

    return Problem(f"partition-{n}", {"lines": halves, "powers": [1, 2]}, by_cell, better_build=by_value)


def almost_magic(top: int) -> Problem:
    """Four overlapping 3×3 squares of different values up to `top`; in each, the lines' totals differ by at most 1."""
    corners = (0, 1), (1, 3), (2, 0), (3, 2)
    squares = [[pencil.names(line).split() for line in pencil.square_lines(3, *corner)] for corner in corners]
    cells = sorted({cell for lines in squares for line in lines for cell in line})
    rules = ["max({0}) - min({0}) <= 1".format(", ".join(map(" + ".join, lines))) for lines in squares]

    def build(model: cp_model.CpModel) -> Cells:
        x = {cell: model.new_int_var(1, top, cell) for cell in cells}
        model.add_all_different(x.values())
        for lines in squares:
            least = model.new_int_var(0, 3 * top, "")
            for line in lines:
                model.add_linear_constraint(sum(x[cell] for cell in line) - least, 0, 1)
        return x

    return Problem(f"almost-magic-{top}", {"values": f"1..{top}", "rules": rules}, build)


def all_interval(n: int) -> Problem:
    """CSPLib 7: 0..n-1 in a row, with all the neighbours' differences different."""
    pairs = [[f"v{i}", f"v{i + 1}"] for i in range(n - 1)]

    def build(model: cp_model.CpModel) -> Cells:
        x = {f"v{i}": model.new_int_var(0, n - 1, "") for i in range(n)}
        gaps = [model.new_int_var(1, n - 1, "") for _ in pairs]
        model.add_all_different(x.values())
        model.add_all_different(gaps)
        for (a, b), gap in zip(pairs, gaps):
            model.add_abs_equality(gap, x[a] - x[b])
        return x

    file = {"values": f"0..{n - 1}", "lines": pairs, "operation": "difference", "sum": "distinct"}
    return Problem(f"all-interval-{n}", file, build)


def usual_problems() -> Iterator[Problem]:
    yield from map(completion, (8, 9, 9, 10), range(1, 5))
    yield from map(kakuro, (16, 24, 32, 36), range(1, 5))
    yield from map(kenken, (8, 9, 9, 9), range(1, 5))
    yield from map(partition, (80, 140))
    yield from map(almost_magic, (45, 69))
    yield from map(all_interval, (65, 100))


def beside_cp_sat(problem: Problem, limit: float = LIMIT) -> Timing:
    """A miss counts as the limit."""
    flags = ["--limit", str(problem.wanted)] if problem.wanted > 1 else []
    own = asking.loshu(problem.name, problem.file, flags, limit)
    peer = asking.cp_sat(problem.better_build or problem.build, problem.wanted, limit)
    if own and not all(map(problem.accepts, own.solutions)):
        raise SystemExit(f"{problem.name}: WRONG ANSWER")
    if own and peer and len(own.solutions) != len(peer.solutions):
        raise SystemExit(f"{problem.name}: loshu has {len(own.solutions)} solutions, CP-SAT {len(peer.solutions)}")
    ratio = asking.seconds(peer, limit) / asking.seconds(own, limit)
    return Timing(problem.name, own.cpu if own else limit, ratio, is_bound=own is not None and peer is None)


def duel() -> Iterator[Row]:
    yield SUMMARY
    yield summary("pencil puzzles and public benchmarks", "CP-SAT", measured(map(beside_cp_sat, usual_problems())))
