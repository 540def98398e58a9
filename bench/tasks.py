"""The tables about single tasks: their time and peak memory."""

from __future__ import annotations

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace

import peers
import product
from figures import hexagon, square

Row = list[str]

CORPUS = "crates/loshu-cli/tests/corpus"


def measured(arguments: str) -> Row:
    """CPU time and peak memory. GNU time starts the command, so that Python's own memory is not counted."""
    command = ["/usr/bin/time", "-f", "%M", *product.command(*shlex.split(arguments))]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert child.stderr
    said = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{arguments}: {said}")
    return [f"{usage.ru_utime + usage.ru_stime:.3f} s", f"{int(said.split()[-1]) / 1024:.0f} MiB"]


def solving() -> Iterator[Row]:
    yield ["task", "loshu", "memory", "CP-SAT"]
    given = {f"r{10 * i + 1}c{(37 * i) % 200 + 1}": 1999 * i + 7 for i in range(20)}
    flag = ",".join(f"{cell}={value}" for cell, value in given.items())
    tasks = [
        (
            "one square of order 200, 20 givens",
            f"solve square:200 --given {flag}",
            replace(square(200), given=given, sum=4_000_100),
        )
    ]
    for order, low, high in [(5, 6, 66), (6, 21, 111), (7, 2, 128)]:
        figure = replace(
            hexagon(order), values=list(range(low, high + 1)), sum=sum(range(low, high + 1)) // (2 * order - 1)
        )
        tasks.append((f"one hexagon of order {order}", f"solve hexagon:{order} --values {low}..{high}", figure))
    for name, arguments, figure in tasks:
        peer = peers.cp_sat(figure, 20, first=True)
        yield [name, *measured(arguments), f"{'> ' * (not peer.is_complete)}{peer.seconds:.1f} s"]
    peer = peers.cp_sat(replace(square(4), values=list(range(10))), 20, repeats=True)
    ours = measured(f"count {CORPUS}/posted/square-digits-repeats.toml")
    yield ["count the 4×4 squares of digits", *ours, f"{'> ' * (not peer.is_complete)}{peer.seconds:.1f} s"]


GRADES = ["easy", "medium", "hard", "expert"]
COMMANDS = [
    "--version",
    "count hexagram",
    "count star:12",
    "count triangle:10",
    "solve star:12 --all --unsorted --format csv",
    *(f"{command} {figure}" for command in ("explain", "hint --all") for figure in ("hexagram", "square:4", "ring:8")),
    'explain hexagram --funnel "B C D E; H I J K; A"',
    *(f"generate hexagram -n 100 --seed 1 --format pdf --difficulty {grade}" for grade in GRADES),
    "generate square:5 -n 10 --seed 1 --format pdf",
]


def commands() -> Iterator[Row]:
    yield ["command", "time", "memory"]
    for arguments in COMMANDS:
        yield [f"`{arguments}`", *measured(arguments)]


def books() -> Iterator[Row]:
    yield ["plan", "puzzles", "pages", "as a PDF, on one thread"]
    for plan in ["examples/worksheet.toml", "examples/book.toml"]:
        made = product.run("book", plan, "--format", "json").json()
        with tempfile.TemporaryDirectory() as folder:
            done = product.run("book", plan, "--threads", 1, "--output", f"{folder}/book.pdf", seconds=120)
        assert done.status == 0, done.err
        puzzles = sum(len(section["puzzles"]) for section in made["sections"])
        yield [f"`{plan}`", str(puzzles), str(made["pages"]), f"{done.cpu:.2f} s"]
