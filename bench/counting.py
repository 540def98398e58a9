"""Counting by search: beside specialised C and general solvers, on a GPU, and engine by engine."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import peers
import product
import specialised
from figures import Figure, irregular, labelling, path, polygon, prism, square, star, wheel
from tables import SUMMARY, Row, Timing, measured, summary

RACE = [
    star(11),
    star(12),
    star(12, 3),
    polygon(12, 3),
    labelling("petersen", prism(5, 2), "edge-magic"),
    labelling("wheel6", wheel(6), "vertex-magic"),
    labelling("path11", path(11), "edge-magic"),
    irregular(2, cells=22, lines=10, length=4),
]
SMALL = [star(8), square(4)]
LARGE = [polygon(13, 3), square(5)]

# A general solver is stopped at this many times loshu's time, but not before so many seconds.
PATIENCE = 320
LEAST_LIMIT = 12
# In seconds, for the count with repeats.
DIGITS_LIMIT = 20


def count(figure: Figure, *flags: str, seconds: float = 120) -> tuple[int, float, str] | None:
    """The count, the least CPU time of a few runs, and the engine; on one thread, with the cells renamed."""
    runs: list[product.Run] = []
    while len(runs) < 3 and sum(run.cpu for run in runs) < 3:
        arguments = ("count", "-", "--threads", "1", "--format", "json", *flags)
        runs.append(product.run(*arguments, stdin=figure.disguised().toml(), seconds=seconds))
        if runs[-1].status != 0:
            return None
    answer = runs[0].json()
    return int(answer["counts"]["none"]), min(run.cpu for run in runs), answer["engine"]


def checked(figure: Figure, *others: int | None) -> tuple[int, float, str]:
    ours = count(figure)
    if ours is None or any(other not in (None, ours[0]) for other in others):
        sys.exit(f"{figure.name}: loshu gave {ours}, the others {others}")
    return ours


def beside_c(figure: Figure) -> Timing:
    theirs, baseline = specialised.count(figure, 1200)
    cpu = checked(figure, theirs)[1]
    return Timing(figure.name, cpu, baseline / cpu)


def race() -> Iterator[Row]:
    yield SUMMARY
    yield summary("the race", "generated C", measured(map(beside_c, RACE)))


def extremes() -> Iterator[Row]:
    yield SUMMARY
    yield summary("small figures", "generated C", measured(map(beside_c, SMALL)))
    yield summary("large figures", "generated C", measured(map(beside_c, LARGE)))


def beside_solvers(figure: Figure) -> Timing:
    """Beside the faster of CP-SAT and Gecode."""
    cpu = checked(figure)[1]
    with ProcessPoolExecutor(2) as both:
        runs = [both.submit(peer, figure, max(LEAST_LIMIT, PATIENCE * cpu)) for peer in (peers.cp_sat, peers.gecode)]
    results = [run.result() for run in runs]
    checked(figure, *(result.solutions for result in results if result.is_complete))
    fastest = min(results, key=lambda result: result.seconds)
    return Timing(figure.name, cpu, fastest.seconds / cpu, is_bound=not fastest.is_complete)


def with_repeats() -> Timing:
    peer = peers.cp_sat(replace(square(4), values=list(range(10))), DIGITS_LIMIT, repeats=True)
    cpu = product.unread("count crates/loshu-cli/tests/corpus/posted/square-digits-repeats.toml")
    return Timing("square-4", cpu, peer.seconds / cpu, is_bound=not peer.is_complete)


def solvers() -> Iterator[Row]:
    yield SUMMARY
    yield summary("the race", "CP-SAT, Gecode", measured(map(beside_solvers, RACE)))
    yield summary("small figures", "CP-SAT, Gecode", measured(map(beside_solvers, SMALL)))
    yield summary("digits, with repeats", "CP-SAT", measured([with_repeats()]))


def engines() -> Iterator[Row]:
    names = ["batch", "sets", "merging", "general"]
    yield ["figure", "chosen", *names, "chosen ÷ best"]
    for figure in [*SMALL, *RACE, *LARGE, polygon(3, 10)]:
        cpu, engine = checked(figure)[1:]
        forced = [count(figure, "--engine", name, seconds=0.5 + 2 * cpu) for name in names]
        checked(figure, *(result[0] for result in forced if result))
        best = min(cpu, *(result[1] for result in forced if result))
        times = [f"{result[1]:.3f} s" if result else "–" for result in forced]
        yield [figure.name, f"{engine}, {cpu:.3f} s", *times, f"{cpu / best:.2f}"]


def techniques() -> Iterator[Row]:
    """Uses a second build, in which the variable LOSHU_WITHOUT switches a technique off."""
    figures = [RACE[1], RACE[3], RACE[5], RACE[7]]
    yield ["switched off", *(figure.name for figure in figures)]
    names = ["symmetry", "pins", "complement", "bounds", "narrow lanes", "vectors"]

    def ratios(figure: Figure) -> list[float]:
        """The machine's speed drifts, so the variants take turns, and each keeps its least time."""
        solutions, least = checked(figure)[0], dict.fromkeys(["", *names], math.inf)
        for technique in [*least] * 6:
            os.environ["LOSHU_WITHOUT"] = technique
            least[technique] = min(least[technique], checked(figure, solutions)[1])
        del os.environ["LOSHU_WITHOUT"]
        return [least[technique] / least[""] for technique in names]

    with product.built_with("loshu/switches"):
        columns = [ratios(figure) for figure in figures]
    for technique, *row in zip(names, *columns):
        yield [technique, *(f"{ratio:.1f}×" for ratio in row)]


def on_device(figure: Figure) -> Timing:
    done = product.run(
        "count", "-", "--device", "gpu", "--format", "json", stdin=figure.disguised().toml(), seconds=600
    )
    assert done.status == 0 and "stays on the CPU" not in done.err, done
    cpu = checked(figure, done.json()["counts"]["none"])[1]
    return Timing(figure.name, done.wall, cpu / done.wall)


def devices() -> Iterator[Row]:
    """Uses a second build, with the feature `gpu`, and the best adapter."""
    yield SUMMARY
    with product.built_with("loshu-cli/gpu"):
        adapter = product.run("devices", "--format", "json").json()["devices"][0]["name"]
        yield summary(f"the race on `{adapter}`", "one CPU thread", measured(map(on_device, RACE)))
