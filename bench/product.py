"""Runs the release build of loshu, found from the project's root or through $LOSHU."""

from __future__ import annotations

import contextlib
import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BINARY = Path(os.environ.get("LOSHU", "target/release/loshu")).resolve()


@dataclass
class Run:
    status: int | None  # None: it was still running at the limit
    out: str
    err: str
    cpu: float
    wall: float

    def json(self) -> Any:
        """The one answer, or a list where there is one a row."""
        rows = [json.loads(row) for row in self.out.splitlines()]
        return rows[0] if len(rows) == 1 else rows


def children_cpu() -> float:
    """The CPU seconds of all the child processes that have ended."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def command(*args: object) -> list[str]:
    if not BINARY.is_file():
        sys.exit("no release build of loshu: run `cargo build --release` in the project's root")
    return [str(BINARY), *map(str, args)]


def run(*args: object, stdin: str = "", cwd: Path | None = None, seconds: float = 20) -> Run:
    cpu_before, start = children_cpu(), time.monotonic()
    said: tuple[int | None, str, str]
    try:
        done = subprocess.run(command(*args), input=stdin, cwd=cwd, timeout=seconds, capture_output=True, text=True)
        said = done.returncode, done.stdout, done.stderr
    except subprocess.TimeoutExpired:
        said = None, "", ""
    return Run(said[0], said[1], said[2], children_cpu() - cpu_before, time.monotonic() - start)


def unread(arguments: str) -> float:
    """The CPU seconds of a command that must succeed, and whose answer is thrown away."""
    start = children_cpu()
    subprocess.run(command(*shlex.split(arguments)), stdout=subprocess.DEVNULL, check=True)
    return children_cpu() - start


@contextlib.contextmanager
def built_with(feature: str) -> Iterator[None]:
    """Has a second build, with `feature`, run in place of the usual one."""
    global BINARY
    folder = Path("target", feature.split("/")[-1]).resolve()
    subprocess.run(["cargo", "build", "-q", "--release", "--features", feature, "--target-dir", folder], check=True)
    usual, BINARY = BINARY, folder / "release/loshu"
    try:
        yield
    finally:
        BINARY = usual


def run_c(source: Path, stdin: str = "") -> tuple[str, float]:
    """What a peer in C prints, and its CPU seconds. Compiling it is not counted."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["gcc", "-O3", "-march=native", source, "-o", f"{folder}/peer"], check=True)
        start = children_cpu()
        said = subprocess.run([f"{folder}/peer"], input=stdin, capture_output=True, text=True, check=True).stdout
        return said, children_cpu() - start
