"""The table of how often the interval of an estimate holds a count that is known from elsewhere."""

from __future__ import annotations

import csv
import shlex
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import product

# Each row has a kind, a count, its source, and the arguments of `loshu count`. No count is loshu's own. Where a sweep
# would be done at once, `--engine` asks for a search, so that the puzzle is sampled.
KNOWN = Path(__file__).with_name("known_counts.tsv")
SEEDS = 2


@dataclass
class Trial:
    kind: str
    arguments: str
    count: int
    low: float
    high: float
    has_interval: bool


def trials() -> Iterator[Trial]:
    """No two have the same seed, so they miss independently."""
    with KNOWN.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for seed, row in enumerate(rows * SEEDS):
        arguments = [*shlex.split(row["arguments"]), "--estimate", "--seed", str(seed), "--threads", "1"]
        done = product.run("count", *arguments, "--format", "json", seconds=600)
        assert done.status == 0, done.err
        answer = done.json()
        assert not answer["exact"], f"{row['arguments']} was counted, so it does not test an interval"
        low, high = answer["estimate"]["low"], answer["estimate"]["high"]
        # Without an interval, the answer is from at most one solution to every arrangement.
        yield Trial(row["kind"], row["arguments"], int(row["count"]), low, high, has_interval=low > 1)


def summary(kind: str, own: list[Trial]) -> list[str]:
    given = [trial for trial in own if trial.has_interval]
    below = sum(trial.high < trial.count for trial in given)
    above = sum(trial.low > trial.count for trial in given)
    held = len(given) - below - above
    width = statistics.median((trial.high - trial.low) / trial.count for trial in given)
    puzzles = len({trial.arguments for trial in own})
    share = f"{held} of {len(given)}, {held / len(given):.1%}"
    return [kind, str(puzzles), share, str(below), str(above), f"{width:.0%}", str(len(own) - len(given))]


def estimates() -> Iterator[list[str]]:
    yield ["kind", "counts", "intervals that hold", "too low", "too high", "median width", "no interval"]
    made = list(trials())
    for kind in dict.fromkeys(trial.kind for trial in made):
        yield summary(kind, [trial for trial in made if trial.kind == kind])
    yield summary("all", made)
