"""The tables about long counts: what checkpoints and shards cost, and how good the estimates are."""

from __future__ import annotations

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import product

Row = list[str]

ROUNDS = 5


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


def shards() -> Iterator[Row]:
    """The time to plan is that of a shard with no units. A shard's own work is timed by resuming it."""
    yield ["`star:13`", "planning, each", "whole", "64 shards", "shards ÷ whole", "slowest ÷ mean"]
    planning, whole, each = [], [], [[0.0] * ROUNDS for _ in range(64)]
    with tempfile.TemporaryDirectory() as folder:
        for turn in range(ROUNDS):
            planning.append(count("star:13", "--shard", f"{10**8}/{10**9}").cpu)
            whole.append(count("star:13").cpu)
            for index, times in enumerate(each, 1):
                done = count("star:13", "--shard", f"{index}/64")
                Path(folder, str(index)).write_text(done.out)
                times[turn] = done.cpu
        merged = product.run("merge", *Path(folder).iterdir(), "--format", "json")
        assert merged.json()["counts"]["reflections"] == 2_434_692
    own, alone = [min(times) - min(planning) for times in each], min(whole) - min(planning)
    figures = [f"{seconds:.3f} s" for seconds in (min(planning), alone, sum(own))]
    yield ["without planning", *figures, f"{sum(own) / alone:.2f}", f"{max(own) / statistics.mean(own):.2f}"]


def estimates() -> Iterator[Row]:
    yield ["figure", "estimate", "95% interval", "time foretold", "taken to estimate", "true count", "true time"]
    for name in ["star:13", "star:14", "polygon:14x3", "square:5", "star:16", "star:17", "polygon:19x3"]:
        done = count(name, "--estimate")
        guess = done.json()["estimate"]
        real = count(name) if guess["seconds"] < 100 else None
        time = f"{guess['seconds']:.1f} s" if real else f"{guess['seconds'] / 3600:,.1f} hours"
        interval = f"{guess['low'] / guess['count'] - 1:+.1%} to {guess['high'] / guess['count'] - 1:+.1%}"
        truth = [f"{real.json()['counts']['none']:.3e}", f"{real.cpu:.1f} s"] if real else ["–", "–"]
        yield [f"`{name}`", f"{guess['count']:.3e}", interval, time, f"{done.cpu:.1f} s", *truth]
