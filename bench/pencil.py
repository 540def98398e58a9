"""Seeded half-filled magic squares, Kakuro and KenKen, as puzzle files, and their CP-SAT model.

A Kakuro or KenKen gains givens until CP-SAT finds no second solution, so another release of CP-SAT may choose others.
"""

from __future__ import annotations

import itertools
import math
import random
import re
from collections.abc import Iterable

from asking import Cells, File, Filling, exclude
from ortools.sat.python import cp_model

Place = tuple[int, int]

GIVEN_SHARE = 0.45  # of a square's cells
TEMPERATURE = 0.3  # of the annealing that finds a magic square
BLACK_SHARE = 0.08  # of a Kakuro's grid, before runs are cut to length
LONGEST_RUN = 6
CAGE_SIZES = (2, 2, 2, 3, 3, 4, 5)
CELLS_A_GIVEN = 16  # where a second solution differs in a large region, it gets a given for so many cells


def name(place: Place) -> str:
    return f"r{place[0] + 1}c{place[1] + 1}"


def names(places: list[Place]) -> str:
    return " ".join(map(name, places))


def grid(size: int) -> list[Place]:
    return [(r, c) for r in range(size) for c in range(size)]


def square_lines(order: int, top: int = 0, left: int = 0) -> list[list[Place]]:
    """The rows, the columns and last the two diagonals."""
    rows = [[(top + r, left + c) for c in range(order)] for r in range(order)]
    diagonals = [[row[i] for i, row in enumerate(rows)], [row[-1 - i] for i, row in enumerate(rows)]]
    return rows + [list(column) for column in zip(*rows)] + diagonals


def build(file: File, model: cp_model.CpModel) -> Cells:
    """Reads only what this module writes: a range, lines with their own totals, givens and three kinds of cage."""
    low, high = map(int, file["values"].split(".."))
    x = {cell: model.new_int_var(low, high, cell) for cell in file["cells"].split()}
    for group in file.get("distinct", [file["cells"]]):
        model.add_all_different(x[cell] for cell in group.split())
    for line in file["lines"]:
        cells, total = line.split(" = ")
        model.add(sum(x[cell] for cell in cells.split()) == int(total))
    pairs = list(itertools.product(range(low, high + 1), repeat=2))
    for rule in file.get("rules", []):
        cage = [x[cell] for cell in re.findall(r"r\d+c\d+", rule)]
        clue = int(re.findall(r"= (\d+)", rule)[0])
        if rule.startswith("abs"):
            model.add_allowed_assignments(cage, [(a, b) for a, b in pairs if abs(a - b) == clue])
        elif rule.startswith("max"):
            model.add_allowed_assignments(cage[:2], [(a, b) for a, b in pairs if max(a, b) == clue * min(a, b)])
        else:
            model.add_multiplication_equality(clue, cage)
    for cell, value in file["given"].items():
        model.add(x[cell] == value)
    return x


def regions(cells: set[str], groups: list[str]) -> list[list[str]]:
    """The parts of `cells` that no group joins."""
    parts = [{cell} for cell in sorted(cells)]
    for group in groups:
        members = cells.intersection(group.split())
        if members:
            joined = set().union(*(part for part in parts if part & members))
            parts = [part for part in parts if not part & members] + [joined]
    return [sorted(part) for part in parts]


def changed_cells(file: File, solution: Filling, suspects: Iterable[str]) -> set[str]:
    """Where a second solution differs, if there is one that differs in one of the suspects."""
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    x = build(file, model)
    exclude(model, {cell: x[cell] for cell in suspects}, solution)
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    if solver.solve(model) == cp_model.INFEASIBLE:
        return set()
    return {cell for cell in x if solver.value(x[cell]) != solution[cell]}


def make_unique(file: File, filling: dict[Place, int], chance: random.Random) -> File:
    """Adds givens until there is one solution, then takes away those that are not needed."""
    solution, given = {name(place): value for place, value in filling.items()}, file["given"]
    while changed := changed_cells(file, solution, solution):
        for region in regions(changed, file["distinct"]):
            for cell in chance.sample(region, 1 + len(region) // CELLS_A_GIVEN):
                given[cell] = solution[cell]
    for cell in list(given):
        del given[cell]
        if changed_cells(file, solution, [cell]):
            given[cell] = solution[cell]
    return file


def magic_square(order: int, chance: random.Random) -> dict[Place, int]:
    """Anneals, by swaps that mend one line or exchange near values."""
    lines, size = square_lines(order), order * order
    places = chance.sample(grid(order), size)  # of the values 1, 2, …
    through = {place: {i for i, line in enumerate(lines) if place in line} for place in places}
    excess = [sum(places.index(place) + 1 for place in line) - order * (size + 1) // 2 for line in lines]
    while any(excess):
        a = chance.randrange(size)
        step = -excess[chance.choice(sorted(through[places[a]]))] or chance.choice((-2, -1, 1, 2))
        b = min(max(a + step, 0), size - 1)
        after = {i: excess[i] + b - a for i in through[places[a]] - through[places[b]]}
        after |= {i: excess[i] + a - b for i in through[places[b]] - through[places[a]]}
        worsening = sum(abs(new) - abs(excess[i]) for i, new in after.items())
        if worsening <= TEMPERATURE * chance.expovariate(1):
            places[a], places[b] = places[b], places[a]
            excess = [after.get(i, old) for i, old in enumerate(excess)]
    return {place: value for value, place in enumerate(places, 1)}


def completion(order: int, seed: int) -> File:
    chance = random.Random(seed)
    filling = magic_square(order, chance)
    places = sorted(filling)
    return {
        "cells": names(places),
        "values": f"1..{len(places)}",
        "lines": [f"{names(line)} = {sum(filling[place] for place in line)}" for line in square_lines(order)],
        "given": {name(place): filling[place] for place in chance.sample(places, int(GIVEN_SHARE * len(places)))},
    }


def runs(white: set[Place]) -> list[list[Place]]:
    found = []
    for (down, across), (r, c) in itertools.product(((0, 1), (1, 0)), sorted(white)):
        if (r - down, c - across) not in white:
            onwards = ((r + k * down, c + k * across) for k in itertools.count())
            found.append(list(itertools.takewhile(white.__contains__, onwards)))
    return found


def fill(groups: list[list[Place]], top: int, chance: random.Random) -> dict[Place, int]:
    """Values from 1 to `top` that differ within each group. A cell with no value left takes one from its peers."""
    peers: dict[Place, set[Place]] = {}
    for group in groups:
        for place in group:
            peers.setdefault(place, set()).update(group)
    filling: dict[Place, int] = {}
    empty, values = sorted(peers), range(1, top + 1)
    while empty:
        place = empty.pop(chance.randrange(len(empty)))
        taken = {filling.get(peer) for peer in peers[place]}
        value = chance.choice([value for value in values if value not in taken] or values)
        for peer in sorted(peers[place]):
            if filling.get(peer) == value:
                del filling[peer]
                empty.append(peer)
        filling[place] = value
    return filling


def kakuro(size: int, seed: int) -> File:
    chance = random.Random(seed)
    white = {place for place in grid(size) if chance.random() > BLACK_SHARE}
    while unfit := [run for run in runs(white) if not 2 <= len(run) <= LONGEST_RUN]:
        white.remove(chance.choice(chance.choice(unfit)))
    lines = runs(white)
    filling = fill(lines, 9, chance)
    file = {
        "cells": names(sorted(white)),
        "values": "1..9",
        "repeats": True,
        "distinct": [names(line) for line in lines],
        "lines": [f"{names(line)} = {sum(filling[place] for place in line)}" for line in lines],
        "given": {},
    }
    return make_unique(file, filling, chance)


def cages(order: int, chance: random.Random) -> list[list[Place]]:
    free, found = grid(order), []
    chance.shuffle(free)
    while free:
        cage = [free.pop()]
        for _ in range(chance.choice(CAGE_SIZES) - 1):
            beside = [place for place in free if any(math.dist(place, member) == 1 for member in cage)]
            if beside:
                cage.append(chance.choice(beside))
                free.remove(cage[-1])
        found.append(cage)
    return found


def kenken(order: int, seed: int) -> File:
    chance = random.Random(seed)
    groups = square_lines(order)[:-2]
    filling = fill(groups, order, chance)
    lines, rules = [], []
    for cage in cages(order, chance):
        cells, values = [name(place) for place in cage], sorted(filling[place] for place in cage)
        if len(cage) == 2 and values[1] % values[0] == 0 and chance.random() < 0.6:
            rules.append(f"max({', '.join(cells)}) = {values[1] // values[0]}*min({', '.join(cells)})")
        elif len(cage) == 2:
            rules.append(f"abs({' - '.join(cells)}) = {values[1] - values[0]}")
        elif len(cage) in (3, 4) and chance.random() < 0.4:
            rules.append(f"{'*'.join(cells)} = {math.prod(values)}")
        else:
            lines.append(f"{names(cage)} = {sum(values)}")
    file = {
        "cells": names(sorted(filling)),
        "values": f"1..{order}",
        "repeats": True,
        "distinct": [names(group) for group in groups],
        "lines": lines,
        "rules": rules,
        "given": {},
    }
    return make_unique(file, filling, chance)
