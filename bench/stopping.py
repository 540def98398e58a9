"""How late a time limit is obeyed, and how soon input past a limit is refused."""

from __future__ import annotations

import json
import random
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator

import product
from tables import Row

TIME_LIMITS = [0.05, 0.2, 0.5, 1.0]
MEMORY_CAP = 2 << 30


def dense() -> str:
    """Long, irregular lines, whose elimination leads to numbers of hundreds of digits."""
    chance = random.Random(1)
    return json.dumps({"lines": [[f"c{cell}" for cell in chance.sample(range(150), 75)] for _ in range(75)]})


INPUTS = {
    "dense lines": dense(),
    "many graphs": "F~~~w\nDhc\n" * 100_000,
    "one long line": json.dumps({"lines": [[f"c{cell}" for cell in range(40_000)]]}),
    "many rules": json.dumps({"rules": [f"c{cell} < c{cell + 1}" for cell in range(30_000)]}),
}
QUESTIONS = [
    "solve",
    "solve --all",
    "solve --limit 1000000000",
    "solve --up-to structure",
    "solve --minimize sum",
    "count",
    "count --by sum",
    "count --estimate",
    "count --shard 1/2",
    "explain",
    "hint --all",
    "generate --seed 1 -n 1000",
    "show",
    "show --format svg",
    "show --format pdf",
]
PUZZLES = [
    ("star:14", ""),
    ("square:5", ""),
    ("triangle:14", ""),
    ("square:20", ""),
    ("square:200", ""),
    ("star:5000", ""),
    ("square:3 --values any", ""),
    ("square:20 --values 1..", ""),
    ("square:4 --values 1..1000000000000", ""),
    ("square:4 --values 'primes to 10000000'", ""),
    ("-", "dense lines"),
    ("- --values 1..", "dense lines"),
    ("-", "one long line"),
    ("-", "many rules"),
    ("- --from graph6 --labelling edge-magic", "many graphs"),
]


def timed(arguments: str, stdin: str) -> tuple[float, subprocess.CompletedProcess[str]]:
    """Seconds by the clock, under a cap on memory."""
    cap = lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    command, start = product.command(*shlex.split(arguments)), time.monotonic()
    done = subprocess.run(
        command, input=stdin, text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=cap, timeout=60
    )
    return time.monotonic() - start, done


def lateness() -> Iterator[Row]:
    yield ["puzzle", "latest stop", "in"]
    for puzzle, name in PUZZLES:
        delays = []
        for index, question in enumerate(QUESTIONS):
            for limit in TIME_LIMITS[index % 2 :: 2]:
                seconds, done = timed(f"{question} {puzzle} --time-limit {limit}", INPUTS.get(name, ""))
                if done.returncode not in range(4):
                    sys.exit(f"{question} {puzzle}: {done.stderr}")
                delays.append((seconds - limit, question))
        delay, question = max(delays)
        yield [f"{name} `{puzzle}`".strip(), f"{delay:.2f} s", f"`{question}`"]


def refusals() -> Iterator[Row]:
    yield ["past the limit of", "refused in"]
    cells = lambda count: " ".join(f"c{cell}" for cell in range(count))
    for limit, arguments, stdin in [
        ("bytes", "count -", " " * (17 << 20)),
        ("cells, in a file", "count -", f'lines = ["{cells(1_500_000)}"]'),
        ("cells, in a grid", "count - --from grid", ("1," * 2_000 + "\n") * 2_000),
        ("cells, in a picture", "count - --from picture", ("_ " * 2_000 + "\n") * 2_000),
        (
            "cells, in a graph",
            "count - --from edges --labelling supermagic",
            "".join(f"0 {n}\n" for n in range(1, 10**6)),
        ),
        ("cells, in a figure", "count cube:40000", ""),
        ("terms, in lines", "count -", json.dumps({"lines": ["A B"] * 2_000_000})),
        ("terms, in equations", "count -", "A+B=3\n" * 2_000_000),
        ("terms, in one rule", "count -", f'rules = ["{"A+" * 8_000_000}A = 1"]'),
        ("parentheses", "count -", f'rules = ["{"(" * 10**6}A = 1"]'),
        ("nesting, in TOML", "count -", "lines = " + "[" * 10**6),
        ("nesting, in JSON", "count -", '{"lines": ' + "[" * 10**6),
        ("digits", "count -", f'lines = ["A B"]\nvalues = "1, {"9" * 10**7}"'),
        ("a denominator", "count -", json.dumps({"lines": "A B", "values": [f"1/{n}" for n in range(1, 10**6)]})),
        ("totals", "count square:9 --values 1..1000000 --operation product", ""),
        ("primes", "count square:3 --values 'primes to 1000000000'", ""),
        ("rows", "count square:3 --values 1..1000000000 --by sum", ""),
        ("shards", "count star:9 --shard 1/1000000", ""),
        ("solutions to draw", "solve star:12 --all --format svg", ""),
        ("interchangeable cells", "count -", INPUTS["one long line"]),
    ]:
        seconds, done = timed(arguments, stdin)
        if done.returncode != 2:
            sys.exit(f"{limit}: status {done.returncode}, {done.stderr[:200]}")
        yield [limit, f"{seconds:.2f} s"]
