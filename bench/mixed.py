"""Times `loshu solve` beside CP-SAT on random mixtures of every condition, and stops where they disagree."""

from __future__ import annotations

import json
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import asking
import term_model
from asking import Answer
from mixtures import Mixture, mixture
from tables import SUMMARY, Row, Timing, measured, summary

PEER_LIMIT = 1.0  # loshu has no more than this where CP-SAT gave no answer
LIMIT = 5.0


@dataclass
class Outcome:
    seed: int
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
    return Outcome(seed, own, peer)


def timing(each: Outcome, limit: float) -> Timing:
    """It has a ratio only where CP-SAT answers, and a miss of loshu's then counts as its limit."""
    ratio = asking.seconds(each.peer, PEER_LIMIT) / asking.seconds(each.own, limit) if each.peer else None
    return Timing(f"seed {each.seed}", each.own.cpu if each.own else limit, ratio)


def mixed(seeds: Iterable[int] = range(300), limit: float = LIMIT) -> Iterator[Row]:
    yield SUMMARY
    outcomes = [outcome(seed, limit) for seed in seeds]
    own, peer = sum(each.own is not None for each in outcomes), sum(each.peer is not None for each in outcomes)
    tasks = f"random mixtures: of {len(outcomes)}, loshu answers {own} and CP-SAT {peer}"
    yield summary(tasks, "CP-SAT", measured(timing(each, limit) for each in outcomes if each.own or each.peer))
