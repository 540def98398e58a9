"""Counts under conditions beyond equal sums, and the selector on questions that are not plain counts."""

from __future__ import annotations

import shlex
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import product
from figures import prism
from ortools.sat.python import cp_model
from tables import SUMMARY, Row, Timing, measured, summary

CORPUS = "crates/loshu-cli/tests/corpus"
PETERSEN = prism(5, 2)
CIRCLE = 20
# CP-SAT is stopped at this many times loshu's time, but not before so many seconds.
PATIENCE = 120
LEAST_LIMIT = 10


def prime_circle(model: cp_model.CpModel) -> int:
    """A circuit through the values in one direction. Gives the number of solutions that each stands for."""
    is_prime = lambda n: all(n % factor for factor in range(2, n))
    values = range(1, CIRCLE + 1)
    arcs = {(a, b): model.new_bool_var("") for a in values for b in values if a != b and is_prime(a + b)}
    model.add_circuit([(a - 1, b - 1, arc) for (a, b), arc in arcs.items()])
    after = sum(b * arc for (a, b), arc in arcs.items() if a == 1)
    model.add(after < sum(a * arc for (a, b), arc in arcs.items() if b == 1))
    return 2 * CIRCLE


def graceful_petersen(model: cp_model.CpModel) -> int:
    """0 and 15 must share an edge, and the graph's 120 symmetries take any path of three edges to any other."""
    labels = [model.new_int_var(0, len(PETERSEN), "") for _ in range(10)]
    differences = [model.new_int_var(1, len(PETERSEN), "") for _ in PETERSEN]
    for (a, b), difference in zip(PETERSEN, differences):
        model.add_abs_equality(difference, labels[a] - labels[b])
    model.add_all_different(labels)
    model.add_all_different(differences)
    for rule in (labels[0] == 0, labels[1] == len(PETERSEN), labels[4] < labels[5], labels[2] < labels[6]):
        model.add(rule)
    return 120


class Tally(cp_model.CpSolverSolutionCallback):
    found = 0

    def on_solution_callback(self) -> None:
        self.found += 1


def cp_sat(fill: Callable[[cp_model.CpModel], int], limit: float) -> tuple[int | None, float]:
    """The count, unless it was stopped, and CPU seconds."""
    model, solver, tally = cp_model.CpModel(), cp_model.CpSolver(), Tally()
    weight = fill(model)
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.max_time_in_seconds = limit
    start = time.process_time()
    is_done = solver.solve(model, tally) == cp_model.OPTIMAL
    return weight * tally.found if is_done else None, time.process_time() - start


def least_run(arguments: str, seconds: float = 60) -> product.Run:
    """The quickest of a few runs on one thread."""
    words = [*shlex.split(arguments), "--threads", "1", "--format", "json"]
    runs = [product.run(*words, seconds=seconds)]
    while runs[-1].status == 0 and len(runs) < 5 and sum(run.cpu for run in runs) < 3:
        runs.append(product.run(*words, seconds=seconds))
    return min(runs, key=lambda run: run.cpu)


def beside_c(name: str, puzzle: str, source: str) -> Timing:
    ours = least_run(f"count {puzzle}")
    said, plain = product.run_c(Path(__file__).with_name("c") / source)
    if int(said) != int(ours.json()["counts"]["none"]):
        sys.exit(f"{name}: loshu gave {ours.out}, C {said}")
    return Timing(name, ours.cpu, plain / ours.cpu)


def beside_cp_sat(name: str, puzzle: str, model: Callable[[cp_model.CpModel], int]) -> Timing:
    ours = least_run(f"count {puzzle}")
    found, solver = cp_sat(model, max(LEAST_LIMIT, PATIENCE * ours.cpu))
    if found not in (None, int(ours.json()["counts"]["none"])):
        sys.exit(f"{name}: loshu gave {ours.out}, CP-SAT {found}")
    return Timing(name, ours.cpu, solver / ours.cpu, is_bound=found is None)


def conditions() -> Iterator[Row]:
    yield SUMMARY
    with tempfile.TemporaryDirectory() as folder:
        graph = Path(folder, "petersen.toml")
        graph.write_text(f"lines = {[f'v{a} v{b}' for a, b in PETERSEN]}")
        circle = f"circle-{CIRCLE}", f"circle:{CIRCLE} --totals primes"
        petersen = "petersen-graceful", f"{graph} --values 0..15 --operation difference --sum distinct"
        square = "square-4-primes", "square:4 --values 'primes to 127'"
        by_c = [
            beside_c(*circle, "prime_circle.c"),
            beside_c(*petersen, "graceful_petersen.c"),
            beside_c(*square, "prime_square.c"),
        ]
        by_solver = [beside_cp_sat(*circle, prime_circle), beside_cp_sat(*petersen, graceful_petersen)]
    yield summary("primes and differences", "C in `bench/c`", measured(by_c))
    yield summary("primes and differences", "CP-SAT", measured(by_solver))


QUESTIONS = [
    "solve square:4 --sum distinct",
    "solve square:5 --sum distinct",
    "solve square:12",
    "solve hexagon:3",
    "solve star:11 --all --up-to structure",
    "count polygon:4x3 --sum distinct",
    f"count {CORPUS}/stalls/distinct-totals.json",
    "count circle:16 --totals primes",
    "count triangle:5 --powers 1,2",
]


def questions() -> Iterator[Row]:
    names = ["batch", "general", "learning", "sets", "merging", "anneal"]
    yield ["question", "chosen", *names, "chosen ÷ best"]
    for question in QUESTIONS:
        chosen = least_run(question)
        forced = [least_run(f"{question} --engine {name}", 0.5 + 2 * chosen.cpu) for name in names]
        answered = [run for run in [chosen, *forced] if run.status == 0]
        if chosen.status != 0 or len({str(run.json().get("counts")) for run in answered}) > 1:
            sys.exit(f"{question}: no answer, or the engines disagree")
        times = [f"{run.cpu:.3f} s" if run.status == 0 else "–" for run in [chosen, *forced]]
        ratio = chosen.cpu / min(run.cpu for run in answered)
        yield [f"`{question.replace(f'{CORPUS}/stalls/', '')}`", *times, f"{ratio:.2f}"]
