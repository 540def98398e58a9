"""The tables about long counts: what checkpoints and shards cost."""

from __future__ import annotations

import json
import re
import statistics
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import product
from tables import COSTS, Row

STAR_13 = 2_434_692  # up to reflection: OEIS A200720


def count(*arguments: object) -> product.Run:
    done = product.run("count", *arguments, "--threads", 1, "--format", "json", seconds=600)
    assert done.status == 0, done.err
    return done


def instructions(*arguments: object) -> int:
    """What a count on one thread executes. Unlike its time, this can show a difference of a few percent."""
    tool = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--fair-sched=yes", "--cachegrind-out-file=/dev/null"]
    done = subprocess.run(
        [*tool, *product.command("count", *arguments, "--threads", 1)], capture_output=True, text=True
    )
    assert done.returncode == 3 * ("--time-limit" in arguments), done.stderr
    return int(re.findall(r"I\s+refs:\s+([\d,]+)", done.stderr)[0].replace(",", ""))


def checkpoints() -> Iterator[Row]:
    yield COSTS
    with tempfile.TemporaryDirectory() as folder:
        plain = instructions("star:13")
        saving = instructions("star:13", "--checkpoint", Path(folder, "saved"), "--checkpoint-every", 1)
        assert (
            product.run("merge", Path(folder, "saved"), "--format", "json").json()["counts"]["reflections"] == STAR_13
        )
    yield ["a checkpoint every second, in instructions", "`star:13`", f"{saving / plain:.2f}×"]


def unstarted(shard: str) -> str:
    """A finished shard as it was just after planning, by the format in docs/long-counts.md."""
    file = json.loads(shard) | {"complete": False}
    del file["checksum"]
    for part in file["progress"]:
        part.update(left=[part["own"]] if part["own"][0] < part["own"][1] else [], solutions="0")
    checksum = zlib.crc32(json.dumps(file, sort_keys=True, separators=(",", ":")).encode())
    return json.dumps(file | {"checksum": f"{checksum:08x}"})


def shards() -> Iterator[Row]:
    """Each shard starts from a checkpoint that holds its plan, less a run that stops once it has read that."""
    yield COSTS
    with tempfile.TemporaryDirectory() as folder:

        def work(position: str) -> int:
            path = Path(folder, position.replace("/", "-"))
            path.write_text(unstarted(count("star:13", "--shard", position).out))
            arguments = ["star:13", "--shard", position, "--checkpoint", path]
            start_up = instructions(*arguments, "--time-limit", 0)
            return instructions(*arguments) - start_up

        whole, each = work("1/1"), [work(f"{index}/64") for index in range(1, 65)]
        merged = product.run("merge", *Path(folder).glob("*-64"), "--format", "json")
        assert merged.json()["counts"]["reflections"] == STAR_13
    yield ["64 shards in all, in instructions", "`star:13`", f"{sum(each) / whole:.2f}×"]
    yield ["the slowest of them, beside their mean", "`star:13`", f"{max(each) / statistics.mean(each):.2f}×"]
