"""Formulas: with repeats beside Normaliz, and with different values, which no peer takes."""

from __future__ import annotations

import itertools
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import product
from figures import Figure
from tables import SUMMARY, Row, Timing, measured, summary

# A numerator, and the d of each factor 1 - x^d below it.
Fraction = tuple[list[int], list[int]]

SMALL_WITH_REPEATS = ["hexagram", "square:4", "star:9"]
LARGE_WITH_REPEATS = ["square:5:semi", "square:5"]
LARGER = ["hexagram", "triangle:5", "cube:3"]
FEW_CELLS = 9
KINDS = ["", "semi", "pandiagonal", "associative"]


def builtin(name: str) -> Figure:
    lines = product.run("show", name, "--format", "json").json()["lines"]
    return Figure(name, [line.split() for line in lines]).disguised()


def by_normaliz(figure: Figure) -> tuple[Fraction, float]:
    equations = [" ".join(str(line.count(cell)) for cell in figure.cells) + " -1" for line in figure.lines]
    grading = "0 " * len(figure.cells) + "1"
    rows = [f"amb_space {len(figure.cells) + 1}", f"equations {len(equations)}", *equations, "grading", grading]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cone.in").write_text("\n".join([*rows, "NoGradingDenom", "HilbertSeries", ""]))
        start = product.children_cpu()
        subprocess.run(["normaliz", "-x=1", "--inv", f"{folder}/cone"], check=True)
        seconds, said = product.children_cpu() - start, Path(folder, "cone.inv").read_text()
    numerator, denominator = re.findall(r" hilbert_series_(?:num|denom) = (.*)", said)
    return (list(map(int, numerator.split())), list(map(int, denominator.split()))), seconds


def times_factors(polynomial: list[int], factors: list[int]) -> dict[int, int]:
    for d in factors:
        polynomial = [a - b for a, b in zip(polynomial + [0] * d, [0] * d + polynomial)]
    return {power: coefficient for power, coefficient in enumerate(polynomial) if coefficient}


def formula(puzzle: str, *flags: str, stdin: str = "") -> product.Run:
    return product.run(
        "count", puzzle, "--formula", "--threads", 1, "--format", "json", *flags, stdin=stdin, seconds=300
    )


def with_repeats(name: str) -> Timing:
    figure = builtin(name)
    (numerator, denominator), baseline = by_normaliz(figure)
    done = formula("-", "--values", "0..", "--repeats", stdin=figure.toml())
    ours = done.json()["formula"]
    crosswise = times_factors(list(map(int, ours["numerator"])), denominator)
    if crosswise != times_factors(numerator, ours["denominator"]):
        sys.exit(f"{name}: loshu gave {ours}, Normaliz {numerator} over {denominator}")
    return Timing(f"`{name}`", done.cpu, baseline / done.cpu)


def beside_normaliz() -> Iterator[Row]:
    yield SUMMARY
    yield summary("small figures, with repeats", "Normaliz", measured(map(with_repeats, SMALL_WITH_REPEATS)))
    yield summary("5×5 squares, with repeats", "Normaliz", measured(map(with_repeats, LARGE_WITH_REPEATS)))


def small_builtins() -> Iterator[str]:
    """Every name of a built-in figure that has few cells, and some names that are none."""
    sizes = range(1, FEW_CELLS + 1)
    names = ["pinwheel", *(f"square:{n}:{kind}".rstrip(":") for n in (1, 2, 3) for kind in KINDS)]
    for family in ["star", "cube", "hexagon", "triangle", "ring", "wheel", "circle", "row", "rings"]:
        names += [f"{family}:{n}" for n in sizes]
    for family in ["rectangle", "polygon", "circle", "row"]:
        names += [f"{family}:{a}x{b}" for a, b in itertools.product(sizes, sizes)]
    for name in names:
        shown = product.run("solve", name, "--format", "json", "--time-limit", "0.1")
        if shown.out and len(shown.json()["cells"]) <= FEW_CELLS:
            yield name


def on_different_values(names: Iterable[str]) -> Iterator[Timing]:
    """Passes over the figures that have no formula."""
    for name in names:
        done = formula(name, "--values", "1..")
        if done.status == 0:
            yield Timing(f"`{name}`", done.cpu)
        elif "no formula" not in done.err:
            sys.exit(f"no answer for {name}")


def with_different_values() -> Iterator[Row]:
    yield SUMMARY
    yield summary(f"up to {FEW_CELLS} cells, all different", "–", measured(on_different_values(small_builtins())))
    yield summary("the hexagram and larger, all different", "–", measured(on_different_values(LARGER)))
    yield summary("the 4×4 square, all different", "–", measured(on_different_values(["square:4"])))
