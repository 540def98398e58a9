"""What a list, a table, a sample, a wider pool and a second thread cost beside the plain count."""

from __future__ import annotations

from collections.abc import Iterator

import product
from tables import COSTS, Row, times

# What is asked, of which puzzle, the command for it, and the plain count.
PAIRS = [
    ("a list as CSV, `--unsorted`", "`star:12`", "solve star:12 --all --unsorted --format csv", "count star:12"),
    ("a sorted list as CSV", "`star:12`", "solve star:12 --all --format csv", "count star:12"),
    ("`--by cells`", "`star:12`", "count star:12 --by cells", "count star:12"),
    ("`--sample 1000`", "`star:12`", "solve star:12 --sample 1000 --seed 1", "count star:12"),
    (
        "65 values in place of 64",
        "`square:4 --sum 100`",
        "count square:4 --values 1..65 --sum 100",
        "count square:4 --values 1..64 --sum 100",
    ),
]
TRIES = 3


def least_seconds(arguments: str) -> float:
    return min(product.unread(f"{arguments} --threads 1") for _ in range(TRIES))


def lists() -> Iterator[Row]:
    yield COSTS
    for asked, puzzle, command, plain in PAIRS:
        yield [asked, puzzle, times(least_seconds(command) / least_seconds(plain))]


def threads() -> Iterator[Row]:
    yield COSTS
    one, two = (min(product.run("count", "star:13", "--threads", n).wall for _ in range(TRIES)) for n in (1, 2))
    yield ["two threads, by the clock", "`star:13`", times(two / one)]
