"""Asks loshu and CP-SAT the same question, one thread each, and has both answer in the same form."""

from __future__ import annotations

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import product
from ortools.sat.python import cp_model

FLOOR = 0.01  # starting a process costs about this much, so shorter times count as this

File = dict[str, Any]
Filling = dict[str, int]
Cells = dict[str, cp_model.IntVar]


@dataclass
class Answer:
    solutions: list[Filling]  # as many as were wanted, or all that there are
    best: int | None  # the proved best of an objective
    cpu: float


def seconds(answer: Answer | None, limit: float) -> float:
    """The time that goes into a ratio. A miss counts as the limit."""
    return max(answer.cpu, FLOOR) if answer else limit


def exclude(model: cp_model.CpModel, x: Cells, solution: Filling) -> None:
    changed = {cell: model.new_bool_var("") for cell in x}
    for cell, flag in changed.items():
        model.add(x[cell] != solution[cell]).only_enforce_if(flag)
    model.add_bool_or(changed.values())


def cp_sat(build: Callable[[cp_model.CpModel], Cells], wanted: int, limit: float) -> Answer | None:
    """None if the time ran out. Building the model is not counted."""
    model, answer = cp_model.CpModel(), Answer([], None, 0.0)
    x = build(model)
    while len(answer.solutions) < wanted:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = max(limit - answer.cpu, 0.001)
        start = time.process_time()
        status = solver.solve(model)
        answer.cpu += time.process_time() - start
        assert status != cp_model.MODEL_INVALID, model.validate()
        if status == cp_model.INFEASIBLE:
            break
        if status != cp_model.OPTIMAL:
            return None
        answer.solutions.append({cell: solver.value(x[cell]) for cell in x})
        if model.has_objective():
            answer.best = round(solver.objective_value)
        exclude(model, x, answer.solutions[-1])
    return answer


def loshu(name: str, file: File, flags: list[str], limit: float) -> Answer | None:
    """None if the time ran out. A refusal or a crash ends the run."""
    usual = ["--from", "json", "--threads", 1, "--format", "json", "--time-limit", limit]
    done = product.run("solve", "-", *usual, *flags, stdin=json.dumps(file), seconds=2 * limit + 5)
    if done.status in (None, 3):
        return None
    if done.status not in (0, 1):
        raise SystemExit(f"{name}: exit status {done.status}\n{done.err}{json.dumps(file)}")
    said = done.json()
    solutions = [dict(zip(said["cells"], solution["values"])) for solution in said["solutions"]]
    return Answer(solutions, said["best"] if solutions and said.get("optimal") else None, done.cpu)
