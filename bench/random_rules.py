"""Draws expressions and tests from the whole rule language, with constants near their values on a hidden filling."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from terms import (
    COMPARISONS,
    Term,
    added,
    call,
    distance,
    joined,
    listed,
    negated,
    number,
    power,
    times,
    weighted,
    within,
    written,
)

SMALL = 200  # only values up to this stand in a gcd, or in a product of more than two
NAMED_UP_TO = 5000
NAMED_SETS: dict[str, Sequence[int]] = {
    f"primes to {NAMED_UP_TO}": [n for n in range(2, NAMED_UP_TO) if all(n % d for d in range(2, math.isqrt(n) + 1))],
    f"squares to {NAMED_UP_TO}": [n * n for n in range(1, math.isqrt(NAMED_UP_TO) + 1)],
    "odd 1..499": range(1, 500, 2),
    "multiples of 3 to 600": range(3, 601, 3),
    "divisors of 360": [n for n in range(1, 361) if 360 % n == 0],
}


@dataclass
class RandomRules:
    chance: random.Random
    cells: list[Term]
    filling: dict[str, int]
    is_small: bool

    def some(self, least: int, most: int) -> list[Term]:
        return self.chance.sample(self.cells, self.chance.randint(least, most))

    def expression(self) -> Term:
        chance, (a, b, c) = self.chance, self.some(3, 3)
        modulus, few = chance.randint(2, 7), added(self.some(1, 3))
        choices = [
            a,
            added(self.some(2, 4)),
            weighted([a, b, c], [chance.randint(1, 4), chance.choice((-3, -1, 1, 2)), chance.choice((-2, -1, 5))]),
            distance(a, b),
            call(chance.choice(("min", "max")), self.some(2, 4)),
            Term("mod", f"({few.text} mod {modulus})", [few], [modulus]),
            times(a, b),
            weighted([chance.choice((times(a, b), power(a, 2))), c], [1, chance.choice((-1, 1))]),
            Term("sum", f"digits({a.text}, {b.text}, {c.text})", [a, b, c], [100, 10, 1]),
        ]
        if self.is_small:
            choices.append(chance.choice((call("gcd", [a, b]), call("product", [a, b, c]), times(added([a, b]), c))))
        return chance.choice(choices)

    def compared(self, term: Term) -> Term:
        sign = self.chance.choice(("=", "=", "=", *COMPARISONS))
        shift = 0 if sign == "=" else self.chance.randint(-2, 2)
        return joined(sign, term, number(term.at(self.filling) + shift))

    def member(self, term: Term) -> Term:
        value = term.at(self.filling)
        near = sorted({value + self.chance.randint(-4, 4) for _ in range(4)})
        span = range(value - self.chance.randint(0, 5), value + self.chance.randint(2, 5))
        sets = [
            ("{" + listed(near) + "}", near),
            (f"{span[0]}..{span[-1]}", span),
            self.chance.choice([*NAMED_SETS.items()]),
        ]
        text, values = self.chance.choice(sets)
        test = within(term, values, text)
        return test if self.chance.random() < 0.7 else written(negated(test), f"({term.text} not in {text})")

    def quotient(self, a: Term, b: Term) -> Term:
        above, below = a.at(self.filling), b.at(self.filling) or 1
        crossed = joined("=", weighted([a, b], [below, -above]), number(0))
        return written(joined("and", joined("!=", b, number(0)), crossed), f"({a.text}/{b.text} = {above}/({below}))")

    def simple_test(self) -> Term:
        a, b, *others = self.some(4, 6)
        among = joined("or", *(joined("=", added([a, number(1)]), other) for other in others))
        choices = [
            self.compared(self.expression()),
            self.compared(self.expression()),
            joined(self.chance.choice([*COMPARISONS]), a, b),
            joined(self.chance.choice([*COMPARISONS]), self.expression(), self.expression()),
            self.member(self.expression()),
            self.member(a),
            self.chance.choice(
                [
                    self.quotient(a, b),
                    written(among, f"({a.text} + 1 in ({', '.join(other.text for other in others)}))"),
                    call("different", [added([a, b]), distance(a, b), *others]),
                ]
            ),
        ]
        return self.chance.choice(choices)

    def loop(self) -> Term:
        """A test on every cell."""
        bound = self.chance.choice(self.cells)
        if self.chance.random() < 0.5:
            above = added([joined(">", cell, bound) for cell in self.cells])
            return self.compared(written(above, f"count(c > {bound.text} for c in cells)"))
        twice = joined("or", *(joined("=", cell, weighted([bound], [2])) for cell in self.cells))
        return written(twice, f"any(c = 2*{bound.text} for c in cells)")

    def test(self) -> Term:
        if self.chance.random() < 0.6:
            return self.simple_test()
        p, q, r = (self.simple_test() for _ in range(3))
        implied = joined("or", negated(p), q)
        choices = [
            joined("or", p, q),
            joined("or", joined("and", p, q), r),
            negated(joined("and", p, q)),
            written(implied, f"(if {p.text} then {q.text})"),
            written(joined("and", implied, joined("or", p, r)), f"(if {p.text} then {q.text} else {r.text})"),
            self.compared(added([self.simple_test() for _ in range(self.chance.randint(3, 5))])),
            self.loop(),
        ]
        return self.chance.choice(choices)

    def true_test(self) -> Term:
        while True:
            test = self.test()
            if test.at(self.filling):
                return test
