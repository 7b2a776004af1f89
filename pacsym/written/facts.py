"""Links that are claimed for the whole range."""

from collections.abc import Callable
from dataclasses import replace

from pacsym.notation.informal import Approx, LeastSize
from pacsym.notation.print import to_text
from pacsym.prover.explanation import facts_used
from pacsym.terms import Eq, Implies, Relation, Term, Var, integer_literal, variables
from pacsym.written.arithmetic import Size, judge_numbers
from pacsym.written.comparison import exact
from pacsym.written.links import Link
from pacsym.written.scope import values_text
from pacsym.written.settling import Settler
from pacsym.written.slips import flipped, slip_in_fact
from pacsym.written.step import Outcome
from pacsym.written.substitution import has_numbers_put_in, parameter_replaced, values_shown


class Facts:
    def __init__(self, settler: Settler, place_of: Callable[[int], str]) -> None:
        self.settler, self.scope, self.place_of = settler, settler.scope, place_of
        self.numbers: list[Term] = []  # the sides of this chain that are numbers, since its last wrong link
        self.last: tuple[Link, Outcome] | None = None

    def begin_chain(self) -> None:
        self.numbers = []

    def judge(self, link: Link) -> Outcome:
        claim = exact(link.claim)
        outcome = self._with_numbers(link, claim) if isinstance(claim, Eq) else None
        outcome = outcome or self._in_letters(link, claim)
        if outcome.status == "wrong":
            self.numbers = []
            self.settler.remember_slip(claim, self.place_of(link.line))
        self.last = link, outcome
        return outcome

    def _with_numbers(self, link: Link, claim: Relation) -> Outcome | None:
        """An equation that has no letters, or whose letters are given values."""
        scope, statement = self.scope, link.statement
        head = statement.sides[0].term
        gives_size = link.index > 0 and head in (scope.size, LeastSize())
        valued, values = scope.with_values(claim, link.qualifiers)
        if variables(valued) and link.index > 0 and (gives_size or isinstance(head, Var)):
            if (shown := values_shown(claim.left, claim.right, scope.size)) and not shown.keys() & values.keys():
                scope.values |= shown
                return Outcome("ok", f"putting in {values_text(shown)}")
            if has_numbers_put_in(*valued.args) and scope.decide(valued).status != "proved":
                return Outcome("assumed", "numbers that the mathematics does not state are put in")
        if variables(valued) or (values and scope.decide(claim).status == "proved"):
            return None
        self.numbers = [*self.numbers[:3], valued.args[0]]
        is_enough = head == LeastSize() or statement.signs[0] not in "<≤"
        is_lower_bound = gives_size and is_enough and set(statement.signs[1 : link.index]) <= {"=", "≈"}
        size = Size(self.numbers, statement.signs[0] == ">") if is_lower_bound else None
        cut_short = any(side.is_cut_short for side in link.sides)
        outcome = judge_numbers(valued.args[0], valued.args[1], scope, isinstance(link.claim, Approx), cut_short, size)
        closed = {letter: value for letter, value in values.items() if not variables(value)}
        closed |= {scope.size: valued.args[1]} if size and integer_literal(valued.args[1]) is not None else {}
        given = f", given {values_text(values)}" if values else ""
        return replace(outcome, reason=outcome.reason + given, point=closed if outcome.status == "wrong" else {})

    def _in_letters(self, link: Link, claim: Relation) -> Outcome:
        outcome = self.settler.settle(claim, link.qualifiers)
        if isinstance(link.claim, Approx) and outcome.status != "ok":
            return Outcome("assumed", "an approximation")
        if outcome.status != "wrong":
            return outcome
        if self._repeats_last_slip(link, claim):
            assert self.last is not None
            place = self.place_of(self.last[0].line)
            if self.scope.proves(Implies(exact(self.last[0].claim), claim)):
                return Outcome("ok", f"follows from {place} as written", rests_on_a_slip=True)
            return Outcome("assumed", f"it carries on from {place}, with the same slip", rests_on_a_slip=True)
        assert isinstance(outcome.claim, Relation)
        if (
            link.index > 0
            and (letter := parameter_replaced(outcome.claim.left, outcome.claim.right, self.scope.size)) is not None
        ):
            return Outcome("assumed", f"a value of {to_text(letter)} that the mathematics does not state is put in")
        return replace(outcome, reason=slip_in_fact(outcome.claim, outcome.point, self.scope))

    def _repeats_last_slip(self, link: Link, claim: Relation) -> bool:
        """1 − x ≥ e^−x, "so" (1 − ε)^m ≥ e^(−mε): the same inequality turned round, and no new slip."""
        if self.last is None or self.last[0].statement is link.statement:
            return False
        if self.last[1].status != "wrong" and not self.last[1].rests_on_a_slip:
            return False
        earlier = exact(self.last[0].claim)
        if type(earlier) is not type(claim) or isinstance(claim, Eq):
            return False
        theorems = [self.scope.decide(flipped(each)).theorem for each in (earlier, claim)]
        used = [
            {title for title in facts_used(theorem.proof) if "tangent" in title or "bound" in title}
            for theorem in theorems
            if theorem
        ]
        return len(used) == 2 and all(used)
