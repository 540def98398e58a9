"""Sweeps of whole families of graphs, which nauty generates."""

from __future__ import annotations

import itertools
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import product
from ortools.sat.python import cp_model
from tables import Row, rounded, times

HEADER = ["labelling", "family", "graphs", "undecided", "time a graph", "peer", "ratio"]
GRACEFUL = ["sweep", "--labelling", "graceful", "--only", "none", "--threads", "1"]
# The number of vertices at which each takes about a second, and the largest family last.
LABELLINGS = [
    ("super-edge-magic", 8),
    ("edge-magic", 7),
    ("vertex-magic", 7),
    ("supermagic", 8),
    ("distance-magic", 9),
    ("antimagic", 10),
]


def family(pipe: str) -> str:
    return subprocess.run(pipe, shell=True, capture_output=True, text=True, check=True).stdout


def edges_of(code: str) -> list[tuple[int, int]]:
    """For graph6 of up to 62 vertices."""
    bits = "".join(f"{ord(character) - 63:06b}" for character in code[1:])
    pairs = ((low, high) for high in range(ord(code[0]) - 63) for low in range(high))
    return [pair for pair, bit in zip(pairs, bits) if bit == "1"]


def has_labelling(code: str, is_harmonious: bool) -> bool:
    """CP-SAT on a graceful or a harmonious labelling, with twins in order."""
    order, edges, model = ord(code[0]) - 63, edges_of(code), cp_model.CpModel()
    highest = len(edges) - 1 if is_harmonious else len(edges)
    labels = [model.new_int_var(0, highest, "") for _ in range(order)]
    of_edges = [model.new_int_var(0 if is_harmonious else 1, highest, "") for _ in edges]
    for (a, b), label in zip(edges, of_edges):
        if is_harmonious:
            model.add(label == labels[a] + labels[b] - len(edges) * model.new_bool_var(""))
        else:
            model.add_abs_equality(label, labels[a] - labels[b])
    model.add_all_different(labels)
    model.add_all_different(of_edges)
    if is_harmonious:
        # Adding one number to every label keeps a labelling harmonious, and the first of some twins is the least.
        model.add(labels[0] == 0)
    beside = [{a + b - vertex for a, b in edges if vertex in (a, b)} for vertex in range(order)]
    for a, b in itertools.combinations(range(order), 2):
        if beside[a] - {b} == beside[b] - {a}:
            model.add(labels[a] < labels[b])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    return bool(solver.solve(model) != cp_model.INFEASIBLE)


def by_cp_sat(graphs: str, is_harmonious: bool = False) -> tuple[str, float]:
    start = time.process_time()
    without = "".join(f"{code}\n" for code in graphs.split() if not has_labelling(code, is_harmonious))
    return without, time.process_time() - start


def row(labelling: str, name: str, graphs: int, undecided: int, seconds: float) -> Row:
    """All but the peer's part."""
    return [labelling, name, f"{graphs:,}", str(undecided), f"{rounded(seconds / graphs * 1e6)} µs"]


def graceful() -> Iterator[Row]:
    yield HEADER
    by_c = lambda graphs: product.run_c(Path(__file__).with_name("c") / "graceful.c", graphs)
    for name, pipe, peer, run_peer in [
        ("connected, 8 vertices", "nauty-geng -cq 8", "C", by_c),
        ("trees, 14 vertices", "nauty-gentreeg -q 14 | nauty-copyg -gq", "C", by_c),
        ("connected, 7 vertices", "nauty-geng -cq 7", "CP-SAT", by_cp_sat),
    ]:
        graphs = family(pipe)
        ours = min((product.run(*GRACEFUL, stdin=graphs, seconds=600) for _ in range(3)), key=lambda run: run.cpu)
        said, seconds = run_peer(graphs)
        if ours.status != 0 or said != ours.out:
            sys.exit(f"{name}: loshu and {peer} disagree")
        yield [*row("graceful", name, len(graphs.split()), 0, ours.cpu), peer, times(seconds / ours.cpu)]


def own_labellings() -> Iterator[Row]:
    yield HEADER
    graphs = family("nauty-geng -cq 7")
    for values, label, is_harmonious in [("0..m", "abs(a - b)", False), ("0..m-1", "(a + b) mod m", True)]:
        rule = f"different({label} for a, b in neighbours)"
        sweep = ["sweep", "--labelling", "vertices", "--values", values, "--rule", rule, "--only", "none"]
        runs = (product.run(*sweep, "--threads", "1", stdin=graphs, seconds=600) for _ in range(3))
        ours, (said, seconds) = min(runs, key=lambda run: run.cpu), by_cp_sat(graphs, is_harmonious)
        if ours.status != 0 or said != ours.out:
            sys.exit(f"{rule}: loshu and CP-SAT disagree")
        labelling = f"{'harmonious' if is_harmonious else 'graceful'}, as a `--rule`"
        own = row(labelling, "connected, 7 vertices", len(graphs.split()), 0, ours.cpu)
        yield [*own, "CP-SAT", times(seconds / ours.cpu)]


def labellings() -> Iterator[Row]:
    """GNU time leaves out what `geng` takes."""
    yield HEADER
    for labelling, order in LABELLINGS:
        sweep = " ".join(product.command("sweep", "--labelling", labelling, "--only", "none", "--each-limit", "1"))
        pipe = f"nauty-geng -cq {order} | /usr/bin/time -q -f '%U %S' {sweep}"
        *_, tally, cost = subprocess.run(pipe, shell=True, capture_output=True, text=True).stderr.splitlines()
        graphs, _, _, undecided = map(int, tally.replace(",", "").split()[::2])
        seconds = sum(map(float, cost.split()))
        yield [*row(labelling, f"connected, {order} vertices", graphs, undecided, seconds), "–", "–"]
