"""Seeded puzzles of 12 to 40 cells that mix the conditions of the puzzle file.

The conditions of a planted puzzle all hold on one hidden filling. In the others, some hold on a rival filling
instead, so that there is often no solution, and seldom a plain reason why.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from asking import File, Filling
from random_rules import NAMED_SETS, SMALL, RandomRules
from terms import Term, added, call, distance, joined, listed, number, power, times, weighted, within, written

CANDIDATES = 1500  # random lines, among which those with fitting totals are sought
RIVAL_SHARE = 0.4


@dataclass
class Mixture:
    file: File
    pool: Sequence[int] = ()  # in order, with its copies
    conditions: list[Term] = field(default_factory=list)  # all that the file asks beyond the pool
    question: str = "one"
    objective: Term | None = None

    @property
    def wanted(self) -> int:
        return 2 if self.question == "--limit 2" else 1

    @property
    def flags(self) -> list[str]:
        if self.objective:
            return [f"{self.question}={self.objective.text}"]
        return ["--limit", "2"] if self.wanted == 2 else []

    def accepts(self, filling: Filling) -> bool:
        for value, uses in Counter(filling.values()).items():
            if self.pool.count(value) < (1 if self.file.get("repeats") else uses):
                return False
        return all(test.at(filling) for test in self.conditions)


@dataclass
class Line:
    text: str
    totals: list[Term]  # one for each power


def add_pool(puzzle: Mixture, size: int, chance: random.Random) -> list[int]:
    """Returns the values of the hidden filling."""
    kind = chance.choice(("exact", "exact", "spare", "negative", "sparse", "wide", "copies", "repeats", "repeats"))
    if kind == "sparse":
        puzzle.pool = sorted(chance.sample(range(1, 4 * size), size + chance.randint(0, 10)))
        puzzle.file["values"] = listed(puzzle.pool)
    elif kind == "copies":
        copies = chance.randint(2, 4)
        top = -(-size // copies)
        puzzle.pool = sorted([*range(1, top + 1)] * copies)
        puzzle.file["values"] = f"1..{top} x{copies}"
    else:
        puzzle.pool = {
            "exact": range(1, size + 1),
            "spare": range(1, size + chance.randint(2, size)),
            "negative": range(-(size // 2), size // 2 + chance.randint(1, 5)),
            "wide": range(1, 10 ** chance.randint(3, 6) + 1),
            "repeats": range(chance.randint(0, 1), chance.randint(6, 13)),
        }[kind]
        puzzle.file["values"] = f"{puzzle.pool[0]}..{puzzle.pool[-1]}"
    if kind == "repeats":
        puzzle.file["repeats"] = True
        return chance.choices(puzzle.pool, k=size)
    if kind == "wide":  # from a progression, or no two lines would have the same total
        return chance.sample(puzzle.pool[:: len(puzzle.pool) // (3 * size)], size)
    return chance.sample(puzzle.pool, size)


def random_line(file: File, rules: RandomRules, is_weighted: bool) -> Line:
    operation = file.get("operation")
    cells = rules.some(*{"difference": (2, 2), "product": (2, 3), None: (3, 5)}[operation])
    cells.sort(key=lambda cell: cell.text)
    weights = [rules.chance.choice((1, 1, 2, 3)) if is_weighted else 1 for _ in cells]
    text = " ".join(cell.text if weight == 1 else f"{weight}*{cell.text}" for cell, weight in zip(cells, weights))
    if operation:
        return Line(text, [times(*cells) if operation == "product" else distance(*cells)])
    return Line(text, [weighted([power(cell, k) for cell in cells], weights) for k in file.get("powers", [1])])


def add_lines(puzzle: Mixture, rules: RandomRules, rival: RandomRules) -> list[Term]:
    """Returns the totals of the lines that have none of their own."""
    file, conditions, chance = puzzle.file, puzzle.conditions, rules.chance
    kind = chance.choice(("common", "common", "common", "own", "own", "distinct", "consecutive", "set"))
    operation = chance.choice(["sum"] * 5 + ["difference"] + ["product"] * rules.is_small)
    if operation != "sum":
        file["operation"] = operation
    elif kind == "common" and rules.is_small and chance.random() < 0.3:
        file["powers"] = chance.choice(([1, 2], [1, 2], [2]))
    is_plain = operation == "sum" and "powers" not in file
    is_weighted = is_plain and chance.random() < 0.3
    count = round(len(rules.cells) * chance.uniform(0.3, 0.8))
    candidates = {line.text: line for line in (random_line(file, rules, is_weighted) for _ in range(CANDIDATES))}
    by_totals: dict[tuple[int, ...], list[Line]] = {}
    for line in candidates.values():
        filling = chance.choice((rules.filling, rules.filling, rival.filling))
        by_totals.setdefault(tuple(total.at(filling) for total in line.totals), []).append(line)
    usual = max(by_totals, key=lambda totals: len(by_totals[totals]) * (totals[0] != 0))

    lines = []
    if kind == "common":
        lines = by_totals[usual][:count]
        conditions += [joined("=", a, b) for line in lines[1:] for a, b in zip(lines[0].totals, line.totals)]
        slack = chance.choice((None, 0, 3))
        if slack is not None:
            file["sum"] = f"{usual[0] - slack}..{usual[0] + slack}" if slack else usual[0]
            conditions.append(within(lines[0].totals[0], range(usual[0] - slack, usual[0] + slack + 1), ""))
    elif kind == "set":
        few = sorted({usual[0], *(totals[0] for totals in chance.sample([*by_totals], min(3, len(by_totals))))})
        file["totals"], allowed = chance.choice([(listed(few), few), chance.choice([*NAMED_SETS.items()])])
        fitting = [line for totals, alike in by_totals.items() if totals[0] in allowed for line in alike]
        lines = chance.sample(fitting, min(count, len(fitting)))
        conditions += [within(line.totals[0], allowed, "") for line in lines]
    elif kind == "distinct":
        lines = [alike[0] for alike in by_totals.values()][: 2 * count]
    elif kind == "consecutive":
        least = usual[0]
        while (least - 1,) in by_totals and usual[0] - least < count // 2:
            least -= 1
        while (least + len(lines),) in by_totals and len(lines) < count:
            lines.append(by_totals[(least + len(lines),)][0])
    totals = [line.totals[0] for line in lines]
    if kind in ("distinct", "consecutive"):
        file["sum"] = kind
        conditions.append(call("different", totals))
    if kind == "consecutive":
        spread = weighted([call("max", totals), call("min", totals)], [1, -1])
        conditions.append(joined("=", spread, number(len(totals) - 1)))
    if not lines:
        file.pop("totals", None)

    file["lines"] = [line.text for line in lines]
    has_own_totals = not lines or kind == "common" and "powers" not in file and chance.random() < 0.4
    for line in [*candidates.values()][len(lines) - count - 2 :] if has_own_totals else []:
        total = line.totals[0].at(chance.choice((rules.filling, rival.filling)))
        file["lines"].append(f"{line.text} = {total}")
        conditions.append(joined("=", line.totals[0], number(total)))
    return totals if len(totals) == len(file["lines"]) else []


def add_groups(puzzle: Mixture, rules: RandomRules) -> None:
    puzzle.file["distinct"] = []
    for _ in range(rules.chance.randint(2, len(rules.cells) // 2)):
        group = list({cell.at(rules.filling): cell for cell in rules.some(4, 9)}.values())
        if len(group) > 1:
            puzzle.file["distinct"].append(" ".join(cell.text for cell in group))
            puzzle.conditions.append(call("different", group))


def add_givens(puzzle: Mixture, rules: RandomRules) -> None:
    puzzle.file["given"] = {}
    for cell in rules.some(0, len(rules.cells) // 4):
        others = rules.chance.sample(puzzle.pool, rules.chance.choice((0, 0, 2, 4)))
        choices = sorted({cell.at(rules.filling), *others})
        puzzle.file["given"][cell.text] = listed(choices) if others else choices[0]
        puzzle.conditions.append(within(cell, choices, ""))


def add_rules(puzzle: Mixture, rules: RandomRules, rival: RandomRules) -> None:
    chance, tests = rules.chance, []
    for _ in range(chance.randint(0, len(rules.cells) * 2 // 3)):
        tests.append((rival if chance.random() < RIVAL_SHARE else rules).true_test())
    if chance.random() < 0.2:
        named = rules.expression()
        puzzle.file["let"] = {"y": named.text}
        tests.append(joined(">=", written(named, "y"), number(named.at(rules.filling))))
    mentioned = " ".join([*puzzle.file["lines"], *(test.text for test in tests)])
    for cell in rules.cells:
        if cell.text not in mentioned:
            other = chance.choice([other for other in rules.cells if other != cell])
            tests.append(joined("<=" if cell.at(rules.filling) <= other.at(rules.filling) else ">", cell, other))
    puzzle.file["rules"] = [test.text[1:-1] if test.text.startswith("(") else test.text for test in tests]
    puzzle.conditions += tests


def mixture(seed: int) -> Mixture:
    """Even seeds are planted."""
    chance, is_planted = random.Random(seed), seed % 2 == 0
    names = [f"x{i:02}" for i in range(chance.randint(12, 40))]
    puzzle, cells = Mixture({"cells": names}), [Term("cell", name) for name in names]
    values = add_pool(puzzle, len(names), chance)
    hidden, is_small = dict(zip(names, values)), puzzle.pool[-1] <= SMALL
    other = hidden if is_planted else dict(zip(names, chance.sample(values, len(values))))
    rules, rival = RandomRules(chance, cells, hidden, is_small), RandomRules(chance, cells, other, is_small)

    totals = add_lines(puzzle, rules, rival)
    if len(set(values)) < len(values):
        add_groups(puzzle, rules)
    add_givens(puzzle, rules)
    add_rules(puzzle, rules, rival)
    assert not is_planted or puzzle.accepts(hidden), seed

    puzzle.question = chance.choice(("one", "one", "one", "--limit 2", "--limit 2", "--minimize", "--maximize"))
    if puzzle.question in ("--minimize", "--maximize"):
        objectives = [rules.expression(), rules.expression(), added(rules.some(3, 6))]
        if totals and "powers" not in puzzle.file:
            extreme = "max" if puzzle.question == "--minimize" else "min"
            objectives.append(written(call(extreme, totals), f"{extreme}(totals)"))
        puzzle.objective = chance.choice(objectives)
    return puzzle
