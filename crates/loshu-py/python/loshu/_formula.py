"""The count for every sum at once."""

from __future__ import annotations

import math
import operator
from typing import Any, SupportsIndex

from ._answers import Answer


class Formula(Answer):
    """What `Puzzle.formula` found. Called with a whole sum, it gives the count.

    That is the coefficient of `x**sum` in the numerator over the product of `1 - x**d` for each `d` of the denominator.
    """

    @property
    def numerator(self) -> list[int]:
        """Its coefficients, from the constant up."""
        return list(self["formula"]["numerator"])

    @property
    def denominator(self) -> list[int]:
        return list(self["formula"]["denominator"])

    @property
    def degree(self) -> int | None:
        """That of the polynomials in the sum that give the counts; `None` if every large sum has no solution."""
        return self["formula"]["degree"]

    @property
    def period(self) -> int:
        """The least period with which those polynomials take turns."""
        return self["formula"]["period"]

    def __call__(self, sum: SupportsIndex) -> int:
        exponent = operator.index(sum)
        if exponent < 0:
            raise ValueError(f"a formula is for the sums from 0 up, and not for {exponent}")
        numerator, denominator = self.numerator, self.denominator
        # Times 1 + x**d for each odd d, the denominator is a function of x**2, and every other term can be dropped.
        while exponent > 0:
            for odd in (d for d in denominator if d % 2):
                numerator = list(map(operator.add, numerator + [0] * odd, [0] * odd + numerator))
            denominator = [d if d % 2 else d // 2 for d in denominator]
            numerator, exponent = numerator[exponent % 2 :: 2], exponent // 2
        return numerator[0] if numerator else 0

    def to_sympy(self, symbol: Any = "x") -> Any:
        """The generating function as an expression of SymPy, in a symbol or its name."""
        try:
            import sympy
        except ImportError as cause:
            raise ImportError("`to_sympy` needs SymPy: pip install sympy") from cause
        x = sympy.Symbol(symbol) if isinstance(symbol, str) else symbol
        numerator = sympy.Add(*(coefficient * x**power for power, coefficient in enumerate(self.numerator)))
        return numerator / math.prod(1 - x**d for d in self.denominator)

    def _sympy_(self) -> Any:
        """What `sympy.sympify` asks for."""
        return self.to_sympy()
