"""Expressions and tests as trees, each with its text in loshu's rule language and its value on a filling."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

COMPARISONS: dict[str, Callable] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Term:
    """A test has the value 1 or 0."""

    kind: str
    text: str
    parts: Sequence[Term] = ()
    numbers: Sequence[int] = ()  # a constant, the weights, the modulus or the set

    def at(self, filling: dict[str, int]) -> int:
        values = [part.at(filling) for part in self.parts]
        match self.kind:
            case "cell":
                return filling[self.text]
            case "number":
                return self.numbers[0]
            case "sum":
                return sum(weight * value for weight, value in zip(self.numbers, values))
            case "product":
                return math.prod(values)
            case "abs":
                return abs(values[0])
            case "min" | "and":
                return min(values)
            case "max" | "or":
                return max(values)
            case "gcd":
                return math.gcd(*values)
            case "mod":
                return values[0] % self.numbers[0]
            case "in":
                return int(values[0] in self.numbers)
            case "different":
                return int(len(set(values)) == len(values))
            case "not":
                return 1 - values[0]
            case sign:
                return int(COMPARISONS[sign](*values))


def written(term: Term, text: str) -> Term:
    """The same term, for which the language has a shorter way."""
    return Term("sum", text, [term], [1])


def number(value: int) -> Term:
    return Term("number", str(value), numbers=[value])


def weighted(parts: Sequence[Term], weights: Sequence[int]) -> Term:
    text = " + ".join(part.text if weight == 1 else f"{weight}*{part.text}" for part, weight in zip(parts, weights))
    return Term("sum", f"({text.replace('+ -1*', '- ').replace('+ -', '- ')})", parts, weights)


def added(parts: Sequence[Term]) -> Term:
    return weighted(parts, [1] * len(parts))


def call(function: str, parts: Sequence[Term]) -> Term:
    return Term(function, f"{function}({', '.join(part.text for part in parts)})", parts)


def times(*parts: Term) -> Term:
    return Term("product", f"({'*'.join(part.text for part in parts)})", parts)


def power(base: Term, exponent: int) -> Term:
    return base if exponent == 1 else Term("product", f"{base.text}^{exponent}", [base] * exponent)


def distance(a: Term, b: Term) -> Term:
    return call("abs", [weighted([a, b], [1, -1])])


def joined(sign: str, *parts: Term) -> Term:
    """A comparison, `and` or `or`."""
    return Term(sign, "(" + f" {sign} ".join(part.text for part in parts) + ")", parts)


def negated(test: Term) -> Term:
    return Term("not", f"(not {test.text})", [test])


def listed(values: Iterable[int]) -> str:
    return ", ".join(map(str, values))


def within(term: Term, values: Sequence[int], text: str) -> Term:
    return Term("in", f"({term.text} in {text})", [term], values)
