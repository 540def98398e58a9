"""Usage, in the project's root: python bench/run.py [TABLE...]

Measures the tables of docs/performance.md, all of them by default, prints them and writes them into that page.
Every count is checked against the peer's. That page says what it needs.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import cliffs
import conditions
import counting
import duelling
import estimates
import families
import formulas
import graphs
import hunting
import long_counts
import mixed
import stopping
import tallying
import tasks
import web

PAGE = Path("docs/performance.md")


def hardware() -> Iterator[list[str]]:
    said = lambda *command: subprocess.run(command, capture_output=True, text=True, check=True).stdout
    about = dict(re.findall(r"^([^:\n]+):\s+(.*)$", said("lscpu"), re.M))
    vectors = [name for name in ("avx2", "avx512f", "asimd") if name in about["Flags"].split()]
    yield ["processor", "cores", "vectors", "Rust", "C"]
    versions = [said("rustc", "--version").split()[1], "gcc " + said("gcc", "-dumpfullversion").strip()]
    yield [about["Model name"], str(os.cpu_count()), ", ".join(vectors), *versions]


TABLES: dict[str, Callable[[], Iterator[list[str]]]] = {
    "hardware": hardware,
    "race": counting.race,
    "extremes": counting.extremes,
    "tally": tallying.tally,
    "passes": tallying.passes,
    "formulas": formulas.beside_normaliz,
    "different": formulas.with_different_values,
    "solvers": counting.solvers,
    "longest": counting.longest,
    "hunt": hunting.hunt,
    "needles": hunting.needles,
    "duel": duelling.duel,
    "mixed": mixed.mixed,
    "engines": counting.engines,
    "questions": conditions.questions,
    "conditions": conditions.conditions,
    "families": families.families,
    "cliffs": cliffs.cliffs,
    "sweeps": graphs.sweeps,
    "own-labellings": graphs.own_labellings,
    "labellings": graphs.labellings,
    "techniques": counting.techniques,
    "growth": counting.growth,
    "checkpoints": long_counts.checkpoints,
    "shards": long_counts.shards,
    "estimates": estimates.estimates,
    "devices": counting.devices,
    "page": web.page,
    "reading": counting.reading,
    "solving": tasks.solving,
    "commands": tasks.commands,
    "books": tasks.books,
    "lateness": stopping.lateness,
    "refusals": stopping.refusals,
}


def main(names: list[str]) -> None:
    if not set(names) <= set(TABLES):
        sys.exit(f"{__doc__}\nThe tables: {', '.join(TABLES)}")
    if "LOSHU" not in os.environ:
        subprocess.run(["cargo", "build", "-q", "--release"], check=True)
    for name in names or TABLES:
        rows: list[str] = []
        for row in TABLES[name]():
            rows += ["| " + " | ".join(row) + " |", *["|---" * len(row) + "|"] * (not rows)]
            print(name, *row, sep="\t", flush=True)
        before, mark, after = PAGE.read_text().partition(f"<!-- {name} -->\n")
        PAGE.write_text(before + mark + "\n".join(rows) + "\n" + re.sub(r"\A(\|.*\n)*", "", after))


if __name__ == "__main__":
    main(sys.argv[1:])
