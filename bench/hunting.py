"""Times `loshu solve` beside CP-SAT, one thread each, and checks both answers. CP-SAT is told the forced sum."""

from __future__ import annotations

import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import algebra
import peers
import product
from figures import Figure, complete, cube, hexagon, labelling, prism, square, star
from ortools.sat.python import cp_model
from quarry import Task, circle, cycle, graceful, on, primes, times_edge, tree
from tables import SUMMARY, Row, Timing, measured, summary

LIMIT = 10.0
LARGE_LIMIT = 20.0  # for CP-SAT on the large figures
FLOOR = 0.01  # starting a process costs about this much, so shorter times count as this


def cp_sat(task: Task) -> float | None:
    """CPU seconds to the right answer, or None. An objective is done once its known best is reached."""
    model, pool = cp_model.CpModel(), task.values
    domain = lambda values: (
        cp_model.Domain(values[0], values[-1]) if isinstance(values, range) else cp_model.Domain.from_values(values)
    )
    x = {cell: model.new_int_var_from_domain(domain(pool), cell) for cell in task.order}
    model.add_all_different(x.values())
    for a, b in task.pairs:
        model.add(x[a] + x[b] == pool[0] + pool[-1])
    longest, top = max(map(len, task.lines)), max(-pool[0], pool[-1])
    for power in reversed(task.powers):
        raised = x if power == 1 else {cell: model.new_int_var(0, top**power, "") for cell in x}
        for cell in x if power > 1 else []:
            model.add_multiplication_equality(raised[cell], [x[cell]] * power)
        if len(pool) == len(x):
            model.add(sum(raised.values()) == sum(value**power for value in pool))
        reach = top**longest if task.operation == "product" else longest * top**power
        fresh = lambda: model.new_int_var_from_domain(domain(task.totals or range(-reach, reach + 1)), "")
        totals = [fresh()] * len(task.lines) if task.has_common_sum else [fresh() for _ in task.lines]
        for line, total in zip(task.lines, totals):
            terms = [raised[cell] for cell in line]
            if task.operation == "difference":
                model.add_abs_equality(total, terms[0] - terms[1])
                model.add(total > 0)
            elif task.operation == "product":
                model.add_multiplication_equality(total, terms)
            else:
                model.add(total == sum(terms))
    if task.has_common_sum and task.operation == "sum" and len(pool) == len(x):
        forced = algebra.forced_sum(Figure(task.name, task.lines, list(pool)))
        if forced is not None:
            model.add(forced.denominator * totals[0] == forced.numerator)
    if isinstance(task.sum, int):
        model.add(totals[0] == task.sum)
    if isinstance(task.sum, str):
        model.add_all_different(totals)
    if task.sum == "consecutive":
        least = fresh()
        for total in totals:
            model.add_linear_constraint(total - least, 0, len(totals) - 1)
    if task.minimize:
        objective = model.new_int_var(-reach, reach, "")
        model.add_max_equality(objective, list(x.values()) if task.minimize == "max(cells)" else totals)
        model.minimize(objective)

    class UntilBest(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self) -> None:
            if task.minimize and self.objective_value <= task.answer:
                self.stop_search()

    best = None
    for linearisation in 0, 1:  # the better of two settings
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = linearisation
        solver.parameters.max_time_in_seconds = best or LIMIT
        start = time.process_time()
        status = solver.solve(model, UntilBest())
        found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
        got = (
            task.score([solver.value(v) for v in x.values()])
            if found
            else False
            if status == cp_model.INFEASIBLE
            else None
        )
        assert not (found and got is None) and (got is None or task.minimize or got == task.answer), task.name
        if got is not None and got == task.answer:
            best = min(best or LIMIT, time.process_time() - start)
    return best


def loshu(task: Task, folder: Path) -> float | None:
    """CPU seconds to the right answer, or None. An objective's best must be reached, but need not be proved."""
    path = folder / "task.toml"
    path.write_text(task.toml())
    flags = ["--threads", 1, "--format", "json", *(["--minimize", task.minimize] if task.minimize else [])]
    for limit in (0.03, 0.1, 0.3, 1, 3, LIMIT) if task.minimize else (LIMIT,):
        done = product.run("solve", path, *flags, "--time-limit", limit, seconds=2 * LIMIT)
        if done.status not in (0, 1, 3):
            return None
        solutions = done.json()["solutions"]
        got = task.score(solutions[0]["values"]) if solutions else False if done.status == 1 else "stopped"
        if got is None or (done.status != 3 and got != task.answer):
            raise SystemExit(f"{task.name}: WRONG ANSWER")
        if got == task.answer:
            return done.cpu
    return None


TASKS = [
    on(square(6), "-distinct", sum="distinct"),
    on(square(5), "-consecutive", sum="consecutive"),
    on(labelling("petersen", prism(5, 2), "supermagic"), "-distinct", sum="distinct"),
    Task("two-lines-wide", [["A", "B", "C"], ["C", "D", "E"]], range(1, 10**12)),
    on(square(5), "-primes", values=primes(2, 500)),
    on(square(5), "-primes-233", values=primes(2, 127), sum=233),
    on(square(7, "pandiagonal")),
    on(square(12, "pandiagonal")),
    on(cube(4)),
    on(cube(5)),
    on(star(70)),
    on(square(8), "-bimagic", powers=(1, 2)),
    circle("squares", 60, totals=[k * k for k in range(2, 11)]),
    circle("primes", 100, totals=primes(2, 200)),
    graceful("k4xp2", times_edge(complete(4))),
    graceful("tree30", tree(1, 30)),
    on(square(6, "pandiagonal"), answer=False),
    on(square(6, "associative"), answer=False),
    on(square(4), "-sum-33", values=range(1, 101), sum=33, answer=False),
    on(square(4), "-primes-1001", values=primes(2, 1000), sum=1001, answer=False),
    on(labelling("k7", complete(7), "edge-magic"), answer=False),
    graceful("k6", complete(6), answer=False),
    graceful("cycle10", cycle(10), answer=False),
    on(square(4), "-primes-least", values=primes(2, 127), minimize="sum", answer=120),
    on(square(5), "-primes-least", values=primes(2, 127), minimize="sum", answer=233),
    on(square(5), "-wide-least", values=range(1, 1001), minimize="sum", answer=65),
    on(labelling("k7", complete(7), "edge-magic"), "-least", values=range(1, 41), minimize="max(cells)", answer=32),
    circle("triples", 20, 3, totals=range(6, 58), minimize="max(totals)", answer=33),
]


def beside_cp_sat(task: Task) -> Timing:
    """A miss counts as the limit."""
    with tempfile.TemporaryDirectory() as folder:
        own, peer = loshu(task, Path(folder)) or LIMIT, cp_sat(task)
    return Timing(task.name, own, max(peer or LIMIT, FLOOR) / max(own, FLOOR), is_bound=peer is None)


def hunt() -> Iterator[Row]:
    yield SUMMARY
    one = measured(beside_cp_sat(task) for task in TASKS if task.answer and not task.minimize)
    none = measured(beside_cp_sat(task) for task in TASKS if not task.answer)
    best = measured(beside_cp_sat(task) for task in TASKS if task.minimize)
    yield summary("find one", "CP-SAT", one)
    yield summary("prove that there is none", "CP-SAT", none)
    yield summary("reach the best", "CP-SAT", best)
    yield summary("those three together", "CP-SAT", one + none + best)


def large_figures() -> Iterator[tuple[str, Figure]]:
    """Each as loshu's arguments, and as it is for CP-SAT."""
    given = {f"r{10 * i + 1}c{(37 * i) % 200 + 1}": 1999 * i + 7 for i in range(20)}
    flag = ",".join(f"{cell}={value}" for cell, value in given.items())
    yield f"square:200 --given {flag}", replace(square(200), given=given, sum=4_000_100)
    for order, low, high in [(5, 6, 66), (6, 21, 111), (7, 2, 128)]:
        values = list(range(low, high + 1))
        figure = replace(hexagon(order), values=values, sum=sum(values) // (2 * order - 1))
        yield f"hexagon:{order} --values {low}..{high}", figure


def large() -> Iterator[Row]:
    yield SUMMARY
    timings = []
    for arguments, figure in large_figures():
        own, peer = product.unread(f"solve {arguments}"), peers.cp_sat(figure, LARGE_LIMIT, first=True)
        timings.append(Timing(figure.name, own, peer.seconds / own, is_bound=not peer.is_complete))
    yield summary("a huge square with 20 givens; hexagons", "CP-SAT", measured(timings))


# Their solutions are too rare for a plain search.
NEEDLES = [
    *(f"cube:{n}" for n in range(4, 11)),
    *(f"square:{n}:{kind}" for kind in ("pandiagonal", "associative") for n in range(3, 33)),
    *(f"square:{n}:bordered" for n in range(5, 33)),
    *(f"square:{n}:most-perfect" for n in range(4, 33, 4)),
    *("square:8:franklin", "square:16:franklin", "square:8:bimagic", "square:9:bimagic"),
    *(f"hexagon:{n} --values=-{3 * n * (n - 1) // 2}..{3 * n * (n - 1) // 2}" for n in (8, 9, 10)),
    *(f"square:{n}:pandiagonal --values=primes" for n in (4, 5, 6)),
    *(f"star:{n}" for n in [*range(5, 61), *range(100, 501, 40)]),
]


def needles() -> Iterator[Row]:
    yield SUMMARY
    runs = {name: product.run("solve", *name.split(), "--threads", 1, "--time-limit", LIMIT) for name in NEEDLES}
    undecided = sum(run.status not in (0, 1) for run in runs.values())
    timings = measured(Timing(f"`{name.split()[0]}`", run.cpu) for name, run in runs.items())
    yield summary(f"needles, {undecided} of them undecided", "–", timings)
