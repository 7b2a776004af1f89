"""Conditions on m, each judged against the one before."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pacsym.notation.informal import Approx
from pacsym.notation.print import to_text
from pacsym.terms import DELTA, Eq, Implies, Node, Relation, variables
from pacsym.written import cues
from pacsym.written.comparison import Comparison, compare, exact, threshold
from pacsym.written.course import Turn
from pacsym.written.goals import impossibility, is_impossible
from pacsym.written.links import VALUELESS
from pacsym.written.moves import move_between
from pacsym.written.scope import values_text
from pacsym.written.settling import Settler
from pacsym.written.slips import slip_in_condition
from pacsym.written.step import RESTATES, Outcome
from pacsym.written.substitution import has_numbers_put_in, parameter_replaced, values_shown

_HOLDS = {"⇒": "follows from", "⇐": "suffices for", "⇔": "equivalent to"}
_FAILS = {"⇒": "it does not follow from", "⇐": "it does not suffice for", "⇔": "it is not equivalent to"}


@dataclass(frozen=True)
class Condition:
    relation: Relation
    place: str
    turn: Turn


class Conditions:
    def __init__(self, settler: Settler, place_of: Callable[[int], str]) -> None:
        self.settler, self.scope, self.place_of = settler, settler.scope, place_of
        self.size = settler.scope.size
        self.previous: Condition | None = None
        self.solved: Condition | None = None  # the latest of the form m ≥ …, from which a forward argument starts
        self.general: Condition | None = None  # the latest that has letters besides m
        self.possible: Condition | None = None  # the latest that some m meets
        self.goal: tuple[Relation, str] | None = None  # implied by the latest bound on a probability, and its place
        self.seen: set[Node] = set()  # the sides of every statement so far
        self.stated: list[Condition] = []

    def judge(self, turn: Turn, arrow: str | None) -> Outcome | None:
        """None for a goal or a supposition, which is no step. `arrow` is one written from the condition before."""
        current = Condition(exact(turn.link.claim), self.place_of(turn.link.line), turn)
        if self._is_plain_fact(current):
            return self.settler.settle(current.relation)
        if turn.after_heading and arrow is None:
            self.previous = self.solved = self.general = self.possible = None
            self.settler.supposed = []
        before = self._line_before(current, arrow)
        outcome = None if before is None else self._against(before, current, arrow)
        if before is not None and outcome is not None and outcome.status != "ok" and arrow is None:
            if (consequence := self._as_consequence(before, current)) is not None:
                return consequence
            if self._starts_anew(before, current):
                outcome = None
            elif turn.is_aside and (before.turn.distance == 0 or turn.is_goal):
                outcome = Outcome("assumed", f"it does not come from {before.place}; the words suggest another case")
        was_possible = self.previous is self.possible
        self._move_on(current)
        self.goal = None
        if not is_impossible(current.relation, self.scope):
            self.possible = self.previous
        elif was_possible and (outcome is None or (outcome.status != "wrong" and not outcome.rests_on_a_slip)):
            return self._impossible(before if outcome is not None else None, current, arrow)
        return outcome

    def _line_before(self, current: Condition, arrow: str | None) -> Condition | None:
        before, turn = self.previous, current.turn
        if before is None and self.goal is not None and turn.distance == 0:
            goal, place = self.goal
            return Condition(goal, f"{to_text(goal)}, the goal that {place} sets up", replace(turn, distance=2))
        if before is None or arrow is not None:
            return before
        if turn.after_values and variables(before.relation) == [self.size]:
            return self.general  # a second worked example does not go on from the first
        if before is not self.possible and not is_impossible(current.relation, self.scope):
            return self.possible  # the slip has been dropped again
        return before

    def _impossible(self, before: Condition | None, current: Condition, arrow: str | None) -> Outcome:
        old = None if before is None else threshold(before.relation, self.size)
        outcome = impossibility(current.relation, old, self.scope)
        slip = "" if old is None else slip_in_condition(old, current.relation, arrow, outcome.point, self.scope)
        return replace(outcome, reason=outcome.reason + (f"; {slip}" if slip and "implication" not in slip else ""))

    def _is_plain_fact(self, current: Condition) -> bool:
        """e^(−mε) ≤ 1 has the shape of a condition. With no δ in it, and no such line before, it is a fact."""
        relation, before = current.relation, self.previous
        is_bare = current.turn.distance > 0 and DELTA not in variables(relation)
        follows_on = before is not None and set(variables(before.relation)) == set(variables(relation))
        return is_bare and not follows_on and self.scope.proves(relation)

    def _move_on(self, current: Condition) -> None:
        """Later lines go on from the end of the chain: from the B of m ≥ A = B."""
        relation, statement, end = current.relation, current.turn.link.statement, current.turn.link.index + 1
        for sign, side in zip(statement.signs[end:], statement.sides[end + 1 :], strict=True):
            if sign not in "=≈" or side.term is None or self.size in variables(relation.right, side.term):
                break
            if any(isinstance(part, VALUELESS) for part in side.term.walk()):
                break
            relation = type(relation)(relation.left, side.term)
        self.previous = replace(current, relation=relation)
        self.stated.append(current)
        self.general = current if len(variables(current.relation)) > 1 else self.general
        if not current.turn.is_forward:
            self.solved = self.previous if current.turn.distance == 0 else None
            self.settler.supposed = [threshold(relation, self.size)] if self.solved else []

    def _against(self, before: Condition, current: Condition, written: str | None) -> Outcome | None:
        turn, old, new = current.turn, before.relation, current.relation
        supposition = self.solved if before.turn.is_forward and written is None else None
        if supposition is not None and new == supposition.relation:
            return None  # the supposition again, as the conclusion
        if old == new:
            return Outcome("ok", f"{RESTATES} {before.place}")
        if (shown := values_shown(old, new, self.size)) and not shown.keys() & self.scope.values.keys():
            self.scope.values |= shown
            return Outcome("ok", f"{before.place} with {values_text(shown)}")
        comparison = compare(old, written or ("⇒" if turn.is_forward or turn.opens else "⇐"), new, self.size)
        if turn.opens and written is None and not self.scope.proves(comparison.claim, (), comparison.real_size):
            return None  # a goal need not follow from the bound before it
        outcome = self._settled(comparison, turn)
        if outcome.status != "ok" and supposition is not None and turn.is_forward:
            direct = compare(supposition.relation, "⇒", new, self.size)
            if (consequence := self._settled(direct, turn)).status == "ok":
                return replace(consequence, reason=f"follows from {supposition.place}: {consequence.reason}")
        if outcome.status == "wrong":
            return self._refuted(outcome, comparison.arrow, before, current, written)
        is_explained = outcome.status != "ok" or outcome.rests_on_a_slip
        return outcome if is_explained else self._proved(outcome, comparison, before, current, written)

    def _settled(self, comparison: Comparison, turn: Turn) -> Outcome:
        return self.settler.settle(comparison.claim, turn.link.qualifiers, comparison.real_size)

    def _proved(
        self, outcome: Outcome, comparison: Comparison, before: Condition, current: Condition, written: str | None
    ) -> Outcome:
        move = move_between(before.relation, current.relation, self.size)
        reason = f"{_HOLDS[comparison.arrow]} {before.place}: {move or outcome.reason}"
        is_solving = not current.turn.is_forward and before.turn.distance > 0
        may_lose = written == comparison.arrow == "⇒" and is_solving and move is None
        if may_lose and self._settled(replace(comparison, arrow="⇐"), current.turn).status == "wrong":
            reason += f"; but it does not suffice for {before.place}, as solving for {self.size.name} needs"
        return replace(outcome, reason=reason)

    def _refuted(
        self, outcome: Outcome, arrow: str, before: Condition, current: Condition, written: str | None
    ) -> Outcome:
        assert outcome.claim is not None
        old, new = outcome.claim.args[:: -1 if arrow == "⇐" else 1]
        if has_numbers_put_in(old, new):
            return Outcome("assumed", f"numbers that the mathematics does not state are put into {before.place}")
        letter = parameter_replaced(old, new, self.size)
        if letter is not None and (current.turn.words or letter.name == "H"):
            return Outcome("assumed", f"a value of {to_text(letter)} that the mathematics does not state is put in")
        if isinstance(current.turn.link.claim, Approx) and variables(new) != [self.size]:
            return Outcome("assumed", "an approximation")
        slip = slip_in_condition(old, new, written, outcome.point, self.scope)
        return replace(outcome, reason=f"{_FAILS[arrow]} {before.place}" + (f"; {slip}" if slip else ""))

    def _as_consequence(self, before: Condition, current: Condition) -> Outcome | None:
        """As in "any m with A also has B", where B is an earlier goal, or where A was supposed."""
        turn = current.turn
        side = next(side for side in current.relation.args if self.size in variables(side))
        is_known = side in self.seen and side not in before.relation.args
        was_supposed = before.turn.is_supposed and not before.turn.is_goal
        if not turn.words or turn.is_goal or turn.distance == 0 or not (is_known or was_supposed):
            return None
        claim = Implies(threshold(before.relation, self.size), current.relation)
        outcome = self.settler.settle(claim, turn.link.qualifiers)
        return (
            replace(outcome, reason=f"follows from {before.place}: {outcome.reason}")
            if outcome.status == "ok"
            else None
        )

    def _starts_anew(self, before: Condition, current: Condition) -> bool:
        """Whether its letters or its words show that a line is about something else."""
        letters, turn = variables(current.relation), current.turn
        if isinstance(current.relation, Eq) and letters == [self.size] and cues.posits(turn.link.statement.cue):
            return True
        known = {*self.scope.values, *variables(before.relation, *[each.relation for each in self.stated[-2:]])}
        was_numeric = variables(before.relation) == [self.size] and before.turn.distance == 0
        return not known.issuperset(letters) and (turn.words > 0 or was_numeric)
