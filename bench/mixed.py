"""Times `loshu solve` beside CP-SAT on random mixtures of every condition, and stops where they disagree."""

from __future__ import annotations

import json
import shlex
import statistics
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import asking
import term_model
from asking import Answer
from mixtures import Mixture, mixture

PEER_LIMIT = 1.0  # loshu has no more than this where CP-SAT gave no answer
LIMIT = 5.0


@dataclass
class Outcome:
    seed: int
    question: str
    own: Answer | None
    peer: Answer | None


def cp_sat(puzzle: Mixture) -> Answer | None:
    answer = asking.cp_sat(partial(term_model.build, puzzle), puzzle.wanted, PEER_LIMIT)
    assert answer is None or all(map(puzzle.accepts, answer.solutions)), "the model allows too much"
    return answer


def fault(puzzle: Mixture, own: Answer, peer: Answer | None) -> str | None:
    for index, solution in enumerate(own.solutions):
        if not puzzle.accepts(solution) or solution in own.solutions[:index]:
            return f"a wrong or repeated solution, {solution}"
        if puzzle.objective and puzzle.objective.at(solution) != own.best:
            return f"the best is said to be {own.best}, but its solution has {puzzle.objective.at(solution)}"
    if peer and len(own.solutions) != len(peer.solutions):
        return f"loshu has {len(own.solutions)} solutions, CP-SAT {len(peer.solutions)}"
    if peer and own.best != peer.best:
        return f"loshu's best is {own.best}, CP-SAT's {peer.best}"
    return None


def outcome(seed: int, limit: float) -> Outcome:
    puzzle = mixture(seed)
    peer = cp_sat(puzzle)
    own = asking.loshu(f"seed {seed}", puzzle.file, puzzle.flags, limit if peer else min(limit, PEER_LIMIT))
    if own and (wrong := fault(puzzle, own, peer)):
        raise SystemExit(f"seed {seed} {shlex.join(puzzle.flags)}: {wrong}\n{json.dumps(puzzle.file)}")
    return Outcome(seed, puzzle.question, own, peer)


def summary(outcomes: list[Outcome], limit: float) -> list[str]:
    """The ratio is over the puzzles that CP-SAT answers, and a miss of loshu's counts as its limit."""
    times = {each.seed: each.own.cpu for each in outcomes if each.own}
    answered = [each for each in outcomes if each.peer]
    ratios = [asking.seconds(each.peer, PEER_LIMIT) / asking.seconds(each.own, limit) for each in answered]
    slowest = max(times, key=times.__getitem__, default=None)
    return [
        str(len(outcomes)),
        str(len(times)),
        str(len(answered)),
        str(sum(each.own is None for each in answered)),
        "–" if slowest is None else f"{times[slowest]:.2f} s, seed {slowest}",
        f"{statistics.geometric_mean(ratios):.2f}×" if ratios else "–",
    ]


def mixed(seeds: Iterable[int] = range(300), limit: float = LIMIT) -> Iterator[list[str]]:
    missed = f"of those, loshu takes over {limit:g} s"
    yield ["asks", "puzzles", "loshu answers", "CP-SAT answers in 1 s", missed, "loshu's slowest answer", "ratio"]
    outcomes = [outcome(seed, limit) for seed in seeds]
    for question in "one", "--limit 2", "--minimize", "--maximize":
        asked = [each for each in outcomes if each.question == question]
        yield [question if question == "one" else f"`{question}`", *summary(asked, limit)]
    yield ["all", *summary(outcomes, limit)]
