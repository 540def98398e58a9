"""The web page's size, and its time beside the command's. Needs `npm ci` in crates/loshu-web."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator
from pathlib import Path

import product
from tables import Row


def page() -> Iterator[Row]:
    subprocess.run(["cargo", "web"], check=True, stdout=subprocess.DEVNULL)
    size = f"{Path('target/web/loshu.html').stat().st_size / 1e6:.2f} MB"
    yield ["file", "count", "command", "page, first press", "page, later presses"]
    for figure in ["star:10", "star:12"]:
        runs = [product.run("count", figure, "--threads", 1, "--format", "json") for _ in range(5)]
        native = min(run.wall for run in runs)
        timer = ["node", "crates/loshu-web/tests/time.js", figure]
        visits = [[row.split() for row in subprocess.check_output(timer, text=True).splitlines()] for _ in range(3)]
        assert {count for visit in visits for _, count in visit} == {f"{runs[0].json()['counts']['none']:,}"}
        first = min(float(visit[0][0]) for visit in visits)
        later = min(float(seconds) for visit in visits for seconds, _ in visit[1:])
        yield [size, f"`{figure}`", f"{native:.3f} s", *(f"{own:.3f} s, {own / native:.1f}×" for own in (first, later))]
