"""The tables about long counts: what checkpoints and shards cost, and how good the estimates are."""

from __future__ import annotations

import itertools
import json
import statistics
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import product

Row = list[str]

ROUNDS = 5
SEEDS = 20


def count(*arguments: object) -> product.Run:
    done = product.run("count", *arguments, "--threads", 1, "--format", "json", seconds=600)
    assert done.status == 0, done.err
    return done


def checkpoints() -> Iterator[Row]:
    """The kinds of run take turns, so that a change in the machine's pace touches them alike."""
    yield ["`star:13`", "time", "against the plain count"]
    kinds = {"plain": None, "checkpoint every 30 s": 30, "checkpoint every 0.1 s": 0.1}
    times: dict[str, list[float]] = {kind: [] for kind in kinds}
    for _ in range(3 * ROUNDS):
        for kind, every in kinds.items():
            with tempfile.TemporaryDirectory() as folder:
                flags = ["--checkpoint", Path(folder, "saved"), "--checkpoint-every", every] if every else []
                done = count("star:13", *flags)
                assert done.json()["counts"]["reflections"] == 2_434_692
                times[kind].append(done.cpu)
    for kind, own in times.items():
        yield [kind, f"{min(own):.3f} s", f"{min(own) / min(times['plain']) - 1:+.1%}"]


def unstarted(shard: str) -> str:
    """A finished shard as it was just after planning, by the format in docs/long-counts.md."""
    file = json.loads(shard) | {"complete": False}
    del file["checksum"]
    for part in file["progress"]:
        part.update(left=[part["own"]] if part["own"][0] < part["own"][1] else [], solutions="0")
    checksum = zlib.crc32(json.dumps(file, sort_keys=True, separators=(",", ":")).encode())
    return json.dumps(file | {"checksum": f"{checksum:08x}"})


def shards() -> Iterator[Row]:
    """Each shard is timed from a checkpoint that holds its plan, less a run that is stopped before its first unit."""
    yield ["figure", "whole", "64 shards", "shards ÷ whole", "slowest ÷ mean"]
    positions = ["1/1", *(f"{index}/64" for index in range(1, 65))]
    plans = {position: unstarted(count("star:13", "--shard", position).out) for position in positions}
    times: dict[tuple[str, bool], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for _, position, is_stopped in itertools.product(range(2 * ROUNDS), positions, [True, False]):
            path = Path(folder, position.replace("/", "-"))
            path.write_text(plans[position])
            flags = ["--shard", position, "--checkpoint", path, "--threads", 1, *["--time-limit", 0] * is_stopped]
            times[position, is_stopped].append(product.run("count", "star:13", *flags).cpu)
        merged = product.run("merge", *Path(folder).glob("*-64"), "--format", "json")
        assert merged.json()["counts"]["reflections"] == 2_434_692
    whole, *each = (statistics.median(times[own, False]) - statistics.median(times[own, True]) for own in positions)
    ratios = [sum(each) / whole, max(each) / statistics.mean(each)]
    yield ["`star:13`", f"{whole:.3f} s", f"{sum(each):.3f} s", *(f"{ratio:.2f}" for ratio in ratios)]


def estimates() -> Iterator[Row]:
    yield [
        "figure",
        "estimate",
        "95% interval",
        "time foretold",
        "taken",
        "true count",
        "true time",
        "intervals that hold",
    ]
    for name in ["star:13", "star:14", "polygon:14x3", "square:5", "star:16", "star:17", "polygon:19x3"]:
        done = count(name, "--estimate")
        guess = done.json()["estimate"]
        real = count(name) if guess["seconds"] < 100 else None
        time = f"{guess['seconds']:.1f} s" if real else f"{guess['seconds'] / 3600:,.1f} hours"
        interval = f"{guess['low'] / guess['count'] - 1:+.1%} to {guess['high'] / guess['count'] - 1:+.1%}"
        truth = ["–"] * 3
        if real:
            true = real.json()["counts"]["none"]
            others = [count(name, "--estimate", "--seed", seed).json()["estimate"] for seed in range(SEEDS)]
            held = sum(other["low"] <= true <= other["high"] for other in others)
            truth = [f"{true:.3e}", f"{real.cpu:.1f} s", f"{held} of {SEEDS}"]
        yield [f"`{name}`", f"{guess['count']:.3e}", interval, time, f"{done.cpu:.1f} s", *truth]
