"""Figures as plain data, independent of the product, and their puzzle-file form."""

from __future__ import annotations

import itertools
import json
import random
from dataclasses import dataclass, field


@dataclass
class Figure:
    name: str
    lines: list[list[str]]
    values: list[int] = field(default_factory=list)  # empty: 1..number of cells
    sum: int | None = None  # None: any common sum
    given: dict[str, int] = field(default_factory=dict)
    # Extra linear rules: (coefficients, "=" | "<" | "!=", constant).
    rules: list[tuple[dict[str, int], str, int]] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.cells:
            named = itertools.chain(*self.lines, *(rule[0] for rule in self.rules))
            self.cells = list(dict.fromkeys(named))
        if not self.values:
            self.values = list(range(1, len(self.cells) + 1))

    def toml(self) -> str:
        low, high = min(self.values), max(self.values)
        is_range = self.values == list(range(low, high + 1))
        out = [f'title = "{self.name}"', f'cells = "{" ".join(self.cells)}"']
        out.append(f'values = "{low}..{high}"' if is_range else f"values = {json.dumps(self.values)}")
        if self.sum is not None:
            out.append(f"sum = {self.sum}")
        if self.lines:
            out += ["lines = [", *(f'  "{" ".join(line)}",' for line in self.lines), "]"]
        if self.rules:
            out += ["rules = [", *(f'  "{rule_text(*rule)}",' for rule in self.rules), "]"]
        if self.given:
            out += ["", "[given]", *(f"{cell} = {value}" for cell, value in self.given.items())]
        return "\n".join(out) + "\n"

    def disguised(self) -> Figure:
        """The same figure with its cells renamed and everything in another order."""
        mixed = lambda items: random.Random(str(items)).sample(items, len(items))
        name = {cell: f"n{i}" for i, cell in enumerate(mixed(self.cells))}
        lines = mixed([mixed([name[c] for c in line]) for line in self.lines])
        rules = [({name[c]: k for c, k in ks.items()}, op, rhs) for ks, op, rhs in self.rules]
        given = {name[c]: value for c, value in self.given.items()}
        return Figure("figure", lines, self.values, self.sum, given, rules, list(name.values()))


def rule_text(coefficients: dict[str, int], op: str, constant: int) -> str:
    terms = [("- " if k < 0 else "+ ") + (c if abs(k) == 1 else f"{abs(k)}*{c}") for c, k in coefficients.items()]
    return f"{' '.join(terms).removeprefix('+ ')} {op} {constant}"


def star(n: int, k: int = 2) -> Figure:
    lines = [[f"p{i}", f"v{i}", f"v{(i + k - 1) % n}", f"p{(i + k) % n}"] for i in range(n)]
    return Figure(f"star-{n}" + ("" if k == 2 else f"-{k}"), lines)


def square(n: int, kind: str = "magic") -> Figure:
    at = lambda r, c: f"r{r % n + 1}c{c % n + 1}"
    span = range(n)
    lines = [[at(r, c) for c in span] for r in span] + [[at(r, c) for r in span] for c in span]
    for k in {"semi": [], "pandiagonal": span}.get(kind, [0]):
        lines += [[at(i, i + k) for i in span], [at(i, n - 1 - i + k) for i in span]]
    figure = Figure(f"square-{n}" + ("" if kind == "magic" else f"-{kind}"), lines)
    if kind == "associative":
        pairs = [(at(*divmod(i, n)), at(*divmod(n * n - 1 - i, n))) for i in range(n * n // 2)]
        figure.rules = [({a: 1, b: 1}, "=", n * n + 1) for a, b in pairs]
    return figure


def hexagon(n: int) -> Figure:
    span = range(1 - n, n)
    spots = [(q, r, -q - r) for r in span for q in span if abs(q + r) < n]
    name = {spot: f"h{i + 1}" for i, spot in enumerate(spots)}
    lines = [[name[s] for s in spots if s[axis] == k] for axis in (1, 0, 2) for k in span]
    return Figure(f"hexagon-{n}", lines)


def polygon(sides: int, per_side: int) -> Figure:
    lines = [[f"v{i}", *(f"s{i}x{j}" for j in range(per_side - 2)), f"v{(i + 1) % sides}"] for i in range(sides)]
    return Figure(f"polygon-{sides}x{per_side}", lines)


def cube(n: int) -> Figure:
    at = lambda p: "c" + "".join(map(str, p))
    span = range(n)
    lines = [
        [at(rest[:axis] + (k,) + rest[axis:]) for k in span]
        for axis in range(3)
        for rest in itertools.product(span, repeat=2)
    ]
    lines += [[at((k, y[k], z[k])) for k in span] for y in (span, span[::-1]) for z in (span, span[::-1])]
    return Figure(f"cube-{n}", lines)


def labelling(name: str, edges: list[tuple[int, int]], kind: str) -> Figure:
    edge = lambda e: f"e{e[0]}x{e[1]}"
    vertices = sorted({v for e in edges for v in e})
    around = lambda v: [edge(e) for e in edges if v in e]
    lines = {
        "edge-magic": [[f"v{e[0]}", edge(e), f"v{e[1]}"] for e in edges],
        "vertex-magic": [[f"v{v}", *around(v)] for v in vertices],
        "supermagic": [around(v) for v in vertices],
    }[kind]
    return Figure(f"{name}-{kind}", lines)


def irregular(seed: int, cells: int, lines: int, length: int) -> Figure:
    """Random lines that meet at most once, each cell on one to three of them."""
    chance, names = random.Random(seed), [f"c{i}" for i in range(cells)]
    while True:
        drawn = [chance.sample(names, length) for _ in range(lines)]
        covered = all(1 <= sum(c in line for line in drawn) <= 3 for c in names)
        if covered and all(len({*a} & {*b}) <= 1 for a, b in itertools.combinations(drawn, 2)):
            return Figure(f"irregular-{cells}-{seed}", drawn, cells=names)


def path(n: int) -> list[tuple[int, int]]:
    return [(i, i + 1) for i in range(n)]


def complete(n: int) -> list[tuple[int, int]]:
    return list(itertools.combinations(range(n), 2))


def wheel(n: int) -> list[tuple[int, int]]:
    return [(i, (i + 1) % n) for i in range(n)] + [(i, n) for i in range(n)]


def prism(n: int, step: int = 1) -> list[tuple[int, int]]:
    """The generalised Petersen graph."""
    return [e for i in range(n) for e in ((i, (i + 1) % n), (i, n + i), (n + i, n + (i + step) % n))]
