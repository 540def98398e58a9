"""Sums up timings as rows, and sets rows into the tables of a page."""

from __future__ import annotations

import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass

Row = list[str]

SUMMARY = ["tasks", "number", "longest", "peer", "ratio", "worst", "lost"]
COSTS = ["with", "on", "times as long"]


@dataclass
class Timing:
    task: str
    seconds: float  # loshu's
    ratio: float | None = None  # the peer's time over loshu's, if there is a peer
    is_bound: bool = False  # the peer was stopped, so the true ratio is greater


def rounded(number: float) -> str:
    """To two significant digits, or to a whole number if it has more."""
    if number < 1:
        return f"{number:.2g}"
    return f"{number:.1f}" if round(number, 1) < 10 else f"{number:,.0f}"


def times(ratio: float, is_bound: bool = False) -> str:
    return f"{'> ' if is_bound else ''}{rounded(ratio)}×"


def measured(timings: Iterable[Timing]) -> list[Timing]:
    """Prints each as it comes, since the page keeps only their summary."""
    done = []
    for timing in timings:
        ratio = "" if timing.ratio is None else times(timing.ratio, timing.is_bound)
        print("", timing.task, f"{timing.seconds:.3f} s", ratio, sep="\t", flush=True)
        done.append(timing)
    return done


def summary(tasks: str, peer: str, timings: list[Timing]) -> Row:
    """A row under `SUMMARY`. Its ratio is the geometric mean over the tasks that have one."""
    longest = max(timings, key=lambda timing: timing.seconds)
    row = [tasks, str(len(timings)), f"{rounded(longest.seconds)} s, {longest.task}", peer]
    compared = [(timing.ratio, timing) for timing in timings if timing.ratio is not None]
    if not compared:
        return [*row, "–", "–", "–"]
    ratios = [ratio for ratio, _ in compared]
    mean = times(statistics.geometric_mean(ratios), any(timing.is_bound for timing in timings))
    least, worst = min(compared, key=lambda pair: pair[0])
    return [*row, mean, f"{times(least, worst.is_bound)}, {worst.task}", str(sum(ratio < 1 for ratio in ratios))]


def written(row: Row) -> str:
    return "| " + " | ".join(row) + " |\n"


def with_run(page: str, table: str, run: str, processor: str, rows: list[Row]) -> str:
    """The page with the rows of one run, header first, in the table below `<!-- table -->`.

    They replace that run's earlier rows. Those of other runs stay, unless the header has changed.
    """
    before, marker, after = page.partition(f"<!-- {table} -->\n")
    if not marker:
        raise ValueError(f"the page has no table `{table}`")
    below = re.sub(r"\A(\|.*\n)*", "", after)
    old = after.removesuffix(below).splitlines(keepends=True)
    header, *body = rows
    head = [written([*header, "run"]), "|---" * (len(header) + 1) + "|\n"]
    kept = old[len(head) :] if old[: len(head)] == head else []
    is_own = [row.split("|")[-2].strip().startswith(f"`{run}`") for row in kept]
    place = is_own.index(True) if any(is_own) else len(kept)
    others = [row for row, own in zip(kept, is_own) if not own]
    new = [written([*row, f"`{run}`, {processor}"]) for row in body]
    return before + marker + "".join(head + others[:place] + new + others[place:]) + below
