"""Usage, in the project's root: python bench/run.py [NAME...]

Makes the runs of docs/performance.md, all of them by default, and writes their rows into that page, which says what
they need. The time of each task is only printed, and so is a diagnostic, which is run only when it is named.
Every answer is checked against the peer's.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import conditions
import costs
import counting
import duelling
import estimates
import formulas
import graphs
import hunting
import long_counts
import making
import mixed
import stopping
import tables
import tallying
import web
from tables import Row

PAGE = Path("docs/performance.md")

# It yields a header, and then its rows.
Measure = Callable[[], Iterator[Row]]

# The runs of each table.
TABLES: dict[str, dict[str, Measure]] = {
    "counting": {
        "race": counting.race,
        "extremes": counting.extremes,
        "conditions": conditions.conditions,
        "solvers": counting.solvers,
    },
    "merging": {"tally": tallying.tally},
    "formulas": {"normaliz": formulas.beside_normaliz, "different": formulas.with_different_values},
    "finding": {
        "hunt": hunting.hunt,
        "duel": duelling.duel,
        "mixed": mixed.mixed,
        "large": hunting.large,
        "needles": hunting.needles,
    },
    "sweeps": {"graceful": graphs.graceful, "own": graphs.own_labellings, "labellings": graphs.labellings},
    "costs": {
        "lists": costs.lists,
        "threads": costs.threads,
        "checkpoints": long_counts.checkpoints,
        "shards": long_counts.shards,
        "passes": tallying.passes,
    },
    "estimates": {"estimates": estimates.estimates},
    "making": {"commands": making.commands, "books": making.books},
    "page": {"page": web.page},
    "devices": {"devices": counting.devices},
}
DIAGNOSTICS: dict[str, Measure] = {
    "engines": counting.engines,
    "questions": conditions.questions,
    "techniques": counting.techniques,
    "lateness": stopping.lateness,
    "refusals": stopping.refusals,
}


def processor() -> str:
    said = subprocess.run(["lscpu"], capture_output=True, text=True, check=True).stdout
    about = dict(re.findall(r"^([^:\n]+):\s+(.*)$", said, re.M))
    name = " ".join(re.sub(r"\(R\)|\(TM\)|Intel|AMD|Processor|CPU", "", about["Model name"]).split())
    return name if "avx512f" in about["Flags"].split() else f"{name} without AVX-512"


def printed(name: str, measure: Measure) -> list[Row]:
    rows = []
    for row in measure():
        print(name, *row, sep="\t", flush=True)
        rows.append(row)
    return rows


def main(names: list[str]) -> None:
    table_of = {run: table for table, runs in TABLES.items() for run in runs}
    if not set(names) <= {*table_of, *DIAGNOSTICS}:
        sys.exit(f"{__doc__}\nThe runs: {', '.join(table_of)}\nThe diagnostics: {', '.join(DIAGNOSTICS)}")
    if "LOSHU" not in os.environ:
        subprocess.run(["cargo", "build", "-q", "--release"], check=True)
    for name in names or table_of:
        if name in DIAGNOSTICS:
            printed(name, DIAGNOSTICS[name])
        else:
            rows = printed(name, TABLES[table_of[name]][name])
            PAGE.write_text(tables.with_run(PAGE.read_text(), table_of[name], name, processor(), rows))


if __name__ == "__main__":
    main(sys.argv[1:])
