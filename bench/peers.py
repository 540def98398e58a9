"""Counts by general solvers, modelled as an expert would: the sum forced or bounded, symmetry broken."""

from __future__ import annotations

import re
import subprocess
import tempfile
import time
from typing import NamedTuple

import algebra
import product
from figures import Figure
from ortools.sat.python import cp_model


class Outcome(NamedTuple):
    solutions: int
    is_complete: bool
    seconds: float

    @property
    def pace(self) -> float:
        return self.solutions / self.seconds


def expert_hints(figure: Figure) -> tuple[int | None, int, list[tuple[str, str]]]:
    forced = algebra.forced_sum(figure)
    distinct = len(set(figure.values)) == len(figure.values)
    size, pairs = algebra.symmetry_breakers(figure, figure.cells) if distinct else (1, [])
    return (int(forced) if forced is not None and forced.denominator == 1 else None), size, pairs


def all_lines_added(figure: Figure) -> tuple[dict[str, int], int, int, int]:
    """If the pool is used up, the lines' totals add up to these multiples of cells plus a constant.

    The least and the most that the sum can then be follow them.
    """
    lines_at = {cell: sum(cell in line for line in figure.lines) for cell in figure.cells}
    fewest, lines = min(lines_at.values()), len(figure.lines)
    rising = sorted(figure.values)
    least, most = (sum(k * v for k, v in zip(sorted(lines_at.values()), pool)) for pool in (rising[::-1], rising))
    multiples = {cell: k - fewest for cell, k in lines_at.items() if k > fewest}
    return multiples, fewest * sum(rising), -(-least // lines), most // lines


def cp_sat(figure: Figure, limit: float, first: bool = False, repeats: bool = False) -> Outcome:
    """The solutions found within `limit` and CPU seconds."""
    # One solution needs no symmetry broken, and at these sizes finding the group would take longer than the limit.
    forced, size, pairs = (figure.sum, 1, []) if first or repeats else expert_hints(figure)
    model = cp_model.CpModel()
    pool = sorted(set(figure.values))
    x = {c: model.new_int_var_from_domain(cp_model.Domain.from_values(pool), c) for c in figure.cells}
    if repeats:
        pass
    elif len(pool) == len(figure.values):
        model.add_all_different(x.values())
    else:
        holds = {(c, v): model.new_bool_var("") for c in x for v in pool}
        for c in x:
            model.add_exactly_one(holds[c, v] for v in pool)
            model.add(x[c] == sum(v * holds[c, v] for v in pool))
        for v in pool:
            model.add(sum(holds[c, v] for c in x) <= figure.values.count(v))
    reach = sum(map(abs, figure.values)) if figure.lines else 0
    total = forced if forced is not None else model.new_int_var(-reach, reach, "sum")
    for line in figure.lines:
        model.add(sum(x[c] for c in line) == total)
    if forced is None and not repeats and len(figure.values) == len(x):
        multiples, constant, least, most = all_lines_added(figure)
        model.add(sum(k * x[c] for c, k in multiples.items()) + constant == len(figure.lines) * total)
        model.add_linear_constraint(total, least, most)
    for ks, op, rhs in figure.rules:
        left = sum(k * x[c] for c, k in ks.items())
        model.add({"=": left == rhs, "<": left < rhs, "!=": left != rhs}[op])
    for cell, value in figure.given.items():
        model.add(x[cell] == value)
    for a, b in pairs:
        model.add(x[a] < x[b])

    class Tally(cp_model.CpSolverSolutionCallback):
        found = 0

        def on_solution_callback(self) -> None:
            self.found += 1

    solver, tally = cp_model.CpSolver(), Tally()
    solver.parameters.enumerate_all_solutions = not first
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.max_time_in_seconds = limit
    start = time.process_time()
    status = solver.solve(model, tally)
    done = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return Outcome(tally.found * size, done, time.process_time() - start)


def gecode(figure: Figure, limit: float) -> Outcome:
    """As `cp_sat`, for distinct values only, branching in the way that was fastest in a short trial."""
    ways = [f"{cell}, indomain_{value}" for cell in ("first_fail", "dom_w_deg") for value in ("min", "split")]
    return gecode_branching(max(ways, key=lambda way: gecode_branching(way, figure, 3).pace), figure, limit)


def gecode_branching(way: str, figure: Figure, limit: float) -> Outcome:
    forced, size, pairs = expert_hints(figure)
    x = {c: f"x[{i + 1}]" for i, c in enumerate(figure.cells)}
    model = ['include "alldifferent.mzn";', f"array[1..{len(x)}] of var {set(figure.values)}: x;"]
    model.append(f"int: s = {forced};" if forced is not None else f"var 0..{sum(figure.values)}: s;")
    rules = ["alldifferent(x)::bounds", *("+".join(x[c] for c in line) + " = s" for line in figure.lines)]
    rules += ["+".join(f"({k})*{x[c]}" for c, k in ks.items()) + f" {op} {rhs}" for ks, op, rhs in figure.rules]
    rules += [f"{x[a]} < {x[b]}" for a, b in pairs] + [f"{x[c]} = {v}" for c, v in figure.given.items()]
    if len(figure.values) == len(x):
        multiples, constant, least, most = all_lines_added(figure)
        added = "".join(f"{k}*{x[c]}+" for c, k in multiples.items())
        rules += [f"sum(x) = {sum(figure.values)}", f"{added}{constant} = {len(figure.lines)}*s"]
        rules.append(f"s in {least}..{most}")
    model += [f"constraint {rule};" for rule in rules]
    search = f"int_search(x, {way})"
    if forced is None:
        search = f"seq_search([int_search([s], input_order, indomain_min), {search}])"
    model += [f"solve :: {search} satisfy;", "output [];"]
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/m.mzn", "w") as file:
            file.write("\n".join(model))
        subprocess.run(["minizinc", "--solver", "gecode", "-c", "m.mzn"], cwd=folder, check=True, capture_output=True)
        command = ["fzn-gecode", "-a", "-s", "-time", str(int(limit * 1000)), "m.fzn"]
        start = product.children_cpu()
        said = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    found = int(re.findall(r"mzn-stat: solutions=(\d+)", said)[0])
    done = "==========" in said or "UNSATISFIABLE" in said
    return Outcome(found * size, done, product.children_cpu() - start)
