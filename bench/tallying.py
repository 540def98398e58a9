"""Counting without visiting: beside C++ that merges the states of one family, and in little memory."""

from __future__ import annotations

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import product
from tables import COSTS, SUMMARY, Row, Timing, measured, summary, times


@dataclass
class Tally:
    name: str
    program: str
    arguments: list[str]
    puzzle: dict[str, object]


def chain(cells: int, is_closed: bool) -> list[str]:
    """Lines of two cells along a path or a cycle, renamed and shuffled."""
    names = [f"n{i}" for i in random.Random(cells).sample(range(cells), cells)]
    return sorted(f"{names[i]} {names[(i + 1) % cells]}" for i in range(cells if is_closed else cells - 1))


def graceful(kind: str, cells: int) -> Tally:
    lines = chain(cells, kind == "cycle")
    puzzle = {"lines": lines, "values": f"0..{len(lines)}", "operation": "difference", "sum": "distinct"}
    return Tally(f"{kind}-{cells}", "graceful_chains", [kind, str(cells)], dict(puzzle))


def prime_circle(cells: int) -> Tally:
    puzzle = {"lines": chain(cells, True), "totals": "primes"}
    return Tally(f"circle-{cells}", "prime_circles", [str(cells)], dict(puzzle))


CHAINS = [graceful("path", 36), graceful("path", 41), graceful("cycle", 36)]
CIRCLES = [prime_circle(24), prime_circle(26)]
# Less memory than either of the sweeps in `passes` wants.
CRAMPED = ["128MiB", "32MiB"]
SHARDS = 4


def by_peer(tally: Tally) -> tuple[int, float]:
    """Its count and its CPU seconds. Compiling is not counted."""
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(__file__).with_name("c") / f"{tally.program}.cpp", f"{folder}/peer"
        subprocess.run(["g++", "-std=c++17", "-O3", "-march=native", source, "-o", program], check=True)
        start = product.children_cpu()
        count = int(subprocess.run([program, *tally.arguments], capture_output=True, check=True).stdout)
        return count, product.children_cpu() - start


def by_loshu(tally: Tally, *flags: str) -> product.Run:
    arguments = ("count", "-", "--from", "json", "--threads", "1", "--format", "json", *flags)
    return product.run(*arguments, stdin=json.dumps(tally.puzzle), seconds=300)


def beside_peer(own: Tally) -> Timing:
    (expected, baseline), done = by_peer(own), by_loshu(own)
    if done.status != 0 or int(done.json()["counts"]["none"]) != expected:
        sys.exit(f"{own.name}: loshu gave {done.out}, the peer {expected}")
    return Timing(own.name, done.cpu, baseline / done.cpu)


def tally() -> Iterator[Row]:
    yield SUMMARY
    yield summary("graceful paths and cycles", "C++", measured(map(beside_peer, CHAINS)))
    yield summary("circles with prime totals", "C++", measured(map(beside_peer, CIRCLES)))


def slowdowns(own: Tally) -> list[float]:
    """Over the time of the plain count: that in each cramped memory, of all the shards, and of the slowest."""
    plain, cramped = by_loshu(own), [by_loshu(own, "--memory", size) for size in CRAMPED]
    parts = [by_loshu(own, "--shard", f"{index + 1}/{SHARDS}") for index in range(SHARDS)]
    shared = sum(int(part.json()["progress"][0]["solutions"]) for part in parts)
    if {int(run.json()["counts"]["none"]) for run in [plain, *cramped]} != {shared}:
        sys.exit(f"{own.name}: the counts differ")
    seconds = [*(run.cpu for run in cramped), sum(part.cpu for part in parts), max(part.cpu for part in parts)]
    return [each / plain.cpu for each in seconds]


def passes() -> Iterator[Row]:
    yield COSTS
    ways = [*(f"`--memory {size}`" for size in CRAMPED), f"{SHARDS} shards, in all", "the slowest of them"]
    path, circle = graceful("path", 43), prime_circle(32)
    for way, on_path, on_circle in zip(ways, slowdowns(path), slowdowns(circle)):
        yield [way, f"{path.name}; {circle.name}", f"{times(on_path)}; {times(on_circle)}"]
