"""How long it takes to explain and make puzzles and books."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator

import product
from tables import Row, rounded

HEADER = ["command", "gives", "takes"]
COMMANDS = {
    "explain square:4": "the whole explanation",
    "hint --all square:4": "every step",
    "generate hexagram -n 100 --seed 1 --format pdf --difficulty easy": "100 puzzles",
    "generate hexagram -n 100 --seed 1 --format pdf --difficulty expert": "100 puzzles",
    "generate square:5 -n 10 --seed 1 --format pdf": "10 puzzles",
}


def commands() -> Iterator[Row]:
    yield HEADER
    for arguments, gives in COMMANDS.items():
        yield [f"`{arguments}`", gives, f"{rounded(product.unread(arguments))} s"]


def books() -> Iterator[Row]:
    yield HEADER
    for plan in ["examples/worksheet.toml", "examples/book.toml"]:
        made = product.run("book", plan, "--format", "json").json()
        with tempfile.TemporaryDirectory() as folder:
            seconds = product.unread(f"book {plan} --threads 1 --output {folder}/book.pdf")
        puzzles = sum(len(section["puzzles"]) for section in made["sections"])
        yield [f"`book {plan}`", f"{puzzles} puzzles on {made['pages']} pages of PDF", f"{rounded(seconds)} s"]
