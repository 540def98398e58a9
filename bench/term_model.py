"""States terms to CP-SAT: with its own constraints where a test must hold, and through literals within logic."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from collections.abc import Sequence

from asking import Cells
from mixtures import Mixture
from ortools.sat.python import cp_model
from terms import COMPARISONS, Term

OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def domain(values: Sequence[int]) -> cp_model.Domain:
    if isinstance(values, range) and values.step == 1:
        return cp_model.Domain(values[0], values[-1])
    return cp_model.Domain.from_values(sorted(set(values)))


class TermModel:
    def __init__(self, model: cp_model.CpModel, cells: Cells, pool: Sequence[int]) -> None:
        self.model, self.cells, self.pool = model, cells, pool
        self.variables: dict[str, cp_model.IntVar] = {}

    def reach(self, term: Term) -> int:
        """A bound on the term's distance from zero."""
        reaches = [self.reach(part) for part in term.parts]
        match term.kind:
            case "cell":
                return max(-self.pool[0], self.pool[-1])
            case "number" | "mod":
                return abs(term.numbers[0])
            case "sum":
                return sum(abs(weight) * reach for weight, reach in zip(term.numbers, reaches))
            case "product":
                return math.prod(reaches)
            case "abs" | "min" | "max" | "gcd":
                return max(reaches)
            case _:
                return 1

    def value(self, term: Term) -> cp_model.LinearExprT:
        match term.kind:
            case "cell":
                return self.cells[term.text]
            case "number":
                return term.numbers[0]
            case "sum":
                return sum(weight * self.value(part) for weight, part in zip(term.numbers, term.parts))
            case _:
                return self.variable(term)

    def variable(self, term: Term) -> cp_model.IntVar:
        if term.kind == "cell":
            return self.cells[term.text]
        key = repr(term)
        if key not in self.variables:
            is_test = term.kind in (*COMPARISONS, "in", "different", "not", "and", "or")
            self.variables[key] = self.new_truth(term) if is_test else self.new_number(term)
        return self.variables[key]

    def new_number(self, term: Term) -> cp_model.IntVar:
        model, reach = self.model, self.reach(term)
        result = model.new_int_var(-reach, reach, "")
        match term.kind:
            case "product":
                model.add_multiplication_equality(result, [self.variable(part) for part in term.parts])
            case "abs":
                model.add_abs_equality(result, self.value(term.parts[0]))
            case "min":
                model.add_min_equality(result, [self.value(part) for part in term.parts])
            case "max":
                model.add_max_equality(result, [self.value(part) for part in term.parts])
            case "gcd":  # of two cells
                rows = [(a, b, math.gcd(a, b)) for a, b in itertools.product(sorted(set(self.pool)), repeat=2)]
                model.add_allowed_assignments([*map(self.variable, term.parts), result], rows)
            case "mod":  # CP-SAT's own remainder takes the sign of the dividend
                most = self.reach(term.parts[0])
                model.add(self.value(term.parts[0]) == term.numbers[0] * model.new_int_var(-most, most, "") + result)
                model.add_linear_constraint(result, 0, term.numbers[0] - 1)
            case _:
                model.add(result == self.value(term))
        return result

    def new_truth(self, test: Term) -> cp_model.IntVar:
        model, truth = self.model, self.model.new_bool_var("")
        values = [self.value(part) for part in test.parts]
        match test.kind:
            case "not":
                model.add(truth == 1 - values[0])
            case "and":
                model.add_min_equality(truth, values)
            case "or":
                model.add_max_equality(truth, values)
            case "in":
                model.add_linear_expression_in_domain(values[0], domain(test.numbers)).only_enforce_if(truth)
                outside = domain(test.numbers).complement()
                model.add_linear_expression_in_domain(values[0], outside).only_enforce_if(~truth)
            case "different":
                pairs = itertools.combinations(test.parts, 2)
                model.add_min_equality(truth, [self.value(Term("!=", "", pair)) for pair in pairs])
            case sign:
                model.add(COMPARISONS[sign](*values)).only_enforce_if(truth)
                model.add(COMPARISONS[OPPOSITES[sign]](*values)).only_enforce_if(~truth)
        return truth

    def require(self, test: Term) -> None:
        if test.kind in COMPARISONS:
            self.model.add(COMPARISONS[test.kind](*map(self.value, test.parts)))
        elif test.kind == "in":
            self.model.add_linear_expression_in_domain(self.value(test.parts[0]), domain(test.numbers))
        elif test.kind == "different":
            self.model.add_all_different([self.variable(part) for part in test.parts])
        else:
            self.model.add(self.value(test) == 1)


def build(puzzle: Mixture, model: cp_model.CpModel) -> Cells:
    x = {cell: model.new_int_var_from_domain(domain(puzzle.pool), cell) for cell in puzzle.file["cells"]}
    terms = TermModel(model, x, puzzle.pool)
    has_copies = not isinstance(puzzle.pool, range) and len(set(puzzle.pool)) < len(puzzle.pool)
    if has_copies:
        for value, copies in Counter(puzzle.pool).items():
            holders = [Term("in", "", [Term("cell", cell)], [value]) for cell in x]
            model.add(sum(map(terms.value, holders)) <= copies)
    elif not puzzle.file.get("repeats"):
        model.add_all_different(x.values())
    if len(puzzle.pool) == len(x) and not puzzle.file.get("repeats"):
        model.add(sum(x.values()) == sum(puzzle.pool))
    for test in puzzle.conditions:
        terms.require(test)
    if puzzle.objective:
        (model.minimize if puzzle.question == "--minimize" else model.maximize)(terms.value(puzzle.objective))
    return x
