"""The Model Context Protocol server. It is handed text and gives text and pictures, and opens no file or connection."""

import contextlib
import importlib.resources
import warnings
from collections.abc import Iterator
from typing import Annotated, Literal

from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from . import _core
from ._answers import MOST_CELLS_SHOWN, Unproved
from ._puzzle import Effort, Puzzle

# Clients give up on a call after about a minute.
USUAL_SECONDS = 20
MOST_SECONDS = 300
# In bytes. The server shares its machine with its client.
MEMORY = 2**30
# An answer goes into a model's context, which holds little more.
LONGEST_ANSWER = 40_000
MOST_PUZZLES = 20
OPTIONS_FOR_READING = ("`notation", "`skip_text", "`size", "`margins", "`blank", "`labelling")

Text = Annotated[
    str, Field(description="A built-in name such as `star:6`, or the text of a puzzle file. Never a path.")
]
Seconds = Annotated[float, Field(gt=0, le=MOST_SECONDS, description="The search stops after so many seconds.")]

server = MCPServer(
    "loshu",
    instructions=importlib.resources.files(__package__).joinpath("instructions.md").read_text(encoding="utf-8"),
    version=_core.VERSION,
    log_level="WARNING",
)
tool = server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False), structured_output=False)


@contextlib.contextmanager
def opened(text: str) -> Iterator[Puzzle]:
    """The puzzle. What goes wrong with it becomes an error that the client shows to its model."""
    is_name = len(text.split()) == 1 and not any(sign in text for sign in "=[{<>,")
    try:
        yield Puzzle.builtin(text.strip()) if is_name else Puzzle.parse(text)
    except TimeoutError as error:
        raise ToolError(f"{error}\nNothing is settled. Raise `time_limit`, or give more of the puzzle.") from error
    except (ValueError, MemoryError) as error:
        mending = "Mend that and call again. Any option named above is a key of the puzzle file in the instructions."
        raise ToolError(abridged(f"{without_advice_for_python(str(error))}\n{mending}")) from error


def without_advice_for_python(message: str) -> str:
    """The tools have no options for reading: what they would settle is said in a puzzle file."""
    is_for_python = lambda row: "help:" in row and any(option in row for option in OPTIONS_FOR_READING)
    rows = ["  = help: write it as a puzzle file" if is_for_python(row) else row for row in message.split("\n")]
    return "\n".join(rows)


def effort(time_limit: float) -> Effort:
    return {"time_limit": time_limit, "memory": MEMORY}


def abridged(answer: object) -> str:
    text = str(answer)
    left_out = len(text) - LONGEST_ANSWER
    return text if left_out <= 0 else f"{text[:LONGEST_ANSWER]}\n[{left_out:,} more characters are left out]"


@tool
def solve(
    puzzle: Text, maximize: str | None = None, minimize: str | None = None, time_limit: Seconds = USUAL_SECONDS
) -> str:
    """Finds one solution, or proves that there is none. With an expression such as `sum` or `A + B`, a best one.

    At the time limit it gives the best so far, and says so. `count` tells whether there are others.
    """
    with opened(puzzle) as read:
        try:
            solution = read.solve(maximize=maximize, minimize=minimize, **effort(time_limit))
        except Unproved as stop:
            verdict = f"This is a solution, but it is not proved best: {stop}. Raise `time_limit` to search further."
            return abridged(f"{read}\n\n{stop.solution}\n{verdict}")
        if solution is None:
            otherwise = read.otherwise(**effort(time_limit))
            return abridged(f"{read}\n\nThere is no solution; `explain` says why.\n{otherwise or ''}".rstrip())
        aim = f"It has the greatest {maximize}" if maximize else f"It has the least {minimize}" if minimize else None
        proof = f" {aim}, and that is proved." if aim else ""
        return abridged(f"{read}\n\n{solution}\nThis is a solution.{proof}")


@tool
def count(puzzle: Text, by: str | None = None, time_limit: Seconds = USUAL_SECONDS) -> str:
    """Counts the solutions exactly, in all and up to each symmetry. A count that is cut short says "at least".

    "Structure" is every way to permute the cells that keeps the puzzle, also one that no drawing shows.
    `by` adds a row for each value of `sum`, of a cell or of an expression.
    """
    with opened(puzzle) as read:
        counts = read.counts(by=by, **effort(time_limit))
        return abridged(counts if counts["complete"] else f"{counts}\nRaise `time_limit` to count further.")


@tool
def explain(puzzle: Text, time_limit: Seconds = USUAL_SECONDS) -> str:
    """Proves which sums can work, or why there is no solution, and shows how the search narrows."""
    with opened(puzzle) as read:
        return abridged(read.explain(**effort(time_limit)))


@tool
def hint(puzzle: Text, all_steps: bool = False, time_limit: Seconds = USUAL_SECONDS) -> str:
    """Gives the next step that a person could take from the givens, or all the steps to the solution."""
    with opened(puzzle) as read:
        return abridged(read.hint(all_steps, **effort(time_limit)))


@tool
def check(puzzle: Text, answer: dict[str, int | str], time_limit: Seconds = USUAL_SECONDS) -> str:
    """Tests an answer, and names what fails. It has a value for each filled cell, as in {"A": 3, "B": "1/2"}."""
    with opened(puzzle) as read:
        return abridged(read.check(answer, **effort(time_limit)))


@tool
def generate(
    puzzle: Text,
    difficulty: Literal["easy", "medium", "hard"] = "medium",
    number: Annotated[int, Field(ge=1, le=MOST_PUZZLES)] = 1,
    seed: int | None = None,
    time_limit: Seconds = USUAL_SECONDS,
) -> str:
    """Makes new puzzles on a figure, each with exactly one solution, and their answers."""
    with opened(puzzle) as read:
        return abridged(read.generate(difficulty, number, seed, **effort(time_limit)))


@tool
def draw(puzzle: Text) -> list[str | Image]:
    """Shows what was understood, as a picture and with every line and rule listed. Hold it against the user's own.

    It does not search, and ends at once.
    """
    with opened(puzzle) as read:
        if len(read.cells) > MOST_CELLS_SHOWN:
            raise ValueError(
                f"a picture has at most {MOST_CELLS_SHOWN:,} cells, and this puzzle has {len(read.cells):,}"
            )
        return [abridged(read), Image(data=read.sheet()._sheet.render("png", "a4", None), format="png")]


def run() -> None:
    # `solve` tells of another reading in its answer.
    warnings.filterwarnings("ignore", "There is no solution")
    server.run()
