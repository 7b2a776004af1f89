"""Which conditions run from the goal to m, which from m to the goal, and where a derivation starts anew."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from pacsym.terms import EPS, Exp, Formula, Pow, Var, variables
from pacsym.written import cues
from pacsym.written.links import Link
from pacsym.written.statements import Statement


@dataclass
class Turn:
    """One condition, and what the text since the condition before says about it."""

    link: Link
    distance: int  # from being solved: 0 for m ≥ …, 1 while m is a factor, 2 while it is in an exponent
    words: int
    after_heading: bool
    after_values: bool  # letters have been given values
    is_aside: bool  # the words speak of another case
    is_goal: bool
    is_supposed: bool
    is_forward: bool = False
    opens: bool = False  # it is the goal of a derivation, so it need not follow from anything


def plan(statements: Sequence[Statement], chains: Sequence[list[Link]], size: Var) -> dict[Link, Turn]:
    turns: list[Turn] = []
    words, after_heading, after_values = 0, False, False
    for statement, chain in zip(statements, chains, strict=True):
        cue = statement.cue
        words += cues.word_count(cue)
        # A heading in the middle of solving for m names a step. After the solution, it begins something else.
        is_finished = bool(turns) and turns[-1].distance == 0
        after_heading = after_heading or cues.begins_a_problem(cue) or (is_finished and cues.has_heading(cue))
        for link in chain:
            after_values = after_values or (link.role == "declaration" and link.sign == "=")
            if link.role == "condition":
                said = cues.turns_to_another_case(cue), cues.states_a_goal(cue), cues.supposes(cue)
                turns.append(
                    Turn(link, distance(link.claim, size), words, after_heading or not turns, after_values, *said)
                )
                words, after_heading, after_values = 0, False, False
    starts = [index for index, turn in enumerate(turns) if turn.after_heading]
    for start, end in pairwise([*starts, len(turns)]):
        _set_directions(turns[start:end])
    return {turn.link: turn for turn in turns}


def distance(condition: Formula, size: Var) -> int:
    if size in condition.args or EPS in condition.args:
        return 0
    powers = (part for part in condition.walk() if isinstance(part, Exp | Pow))
    return 2 if any(size in variables(power.args[-1]) for power in powers) else 1


def _set_directions(turns: list[Turn]) -> None:
    """Lines after a solved one are its consequences, unless they set a goal or work their way down to m again."""
    legs = [list(leg) for _, leg in groupby(turns, key=lambda turn: turn.distance == 0)]
    for index, leg in enumerate(legs):
        if leg[0].distance == 0:
            if index == 0 and len(legs) > 1 and not any(turn.is_goal for turn in leg):
                for turn in leg[1:]:
                    turn.is_forward = leg[0].is_supposed and not turn.is_supposed
            continue
        if index == 0:
            continue
        ends_solved = index + 1 < len(legs)
        rise = leg[-1].distance - leg[0].distance
        supposed = legs[index - 1][-1].is_supposed
        is_forward = not ends_solved or rise > 0 or (rise == 0 and supposed and len(leg) == 1)
        for turn in leg:
            opens = (is_forward and turn.is_goal) or (turn is leg[0] and not is_forward)
            is_forward = is_forward and not turn.is_goal
            turn.is_forward, turn.opens = is_forward, opens
