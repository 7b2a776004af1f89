"""Links that hold a probability, or a quantity that the prose defines."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pacsym.notation.informal import Approx, Indexed
from pacsym.notation.print import to_text
from pacsym.terms import Eq, Formula, Ge, Implies, Le, Lt, Prob, Relation, Subset, SumProb, Var, variables
from pacsym.written import cues
from pacsym.written.comparison import implication, threshold
from pacsym.written.conditions import Condition
from pacsym.written.links import DIRECTIONS, Link
from pacsym.written.probability import Probabilities, canonical, unknowns
from pacsym.written.settling import Settler
from pacsym.written.slips import slip_in_fact
from pacsym.written.spaces import refute_by_events
from pacsym.written.step import Outcome

_REMEMBERED = 4


class EventLines:
    def __init__(self, settler: Settler, inclusions: Sequence[Subset], place_of: Callable[[int], str]) -> None:
        self.settler, self.scope, self.place_of = settler, settler.scope, place_of
        self.laws = Probabilities(self.scope, inclusions)
        self.stated: dict[Formula, str] = {}  # the latest such lines, each with its place
        self.member_bounds: dict[str, Link] = {}  # P[Aᵢ] ≤ q, by the wording of Aᵢ

    def judge(self, link: Link, arrow: str | None, before: list[Link], condition: Condition | None) -> Outcome | None:
        """None for a passing mention that cannot be checked."""
        claim = link.claim
        if isinstance(claim, Approx):
            return Outcome("assumed", "an approximation") if link.statement.is_display else None
        if isinstance(claim, Lt | Le | Eq) and isinstance(claim.left, Prob) and not unknowns(claim.right):
            self.member_bounds[to_text(claim.left.args[0])] = link
        outcome = self._across_arrow(link, arrow, before) if arrow else None
        if outcome is None and all(map(unknowns, claim.args)):
            outcome = self._by_the_laws(claim, link)
        if outcome is None and self._is_in_passing(link):
            return None
        outcome = (
            outcome
            or self._summed(link)
            or self._from_earlier_lines(claim, condition)
            or self._bounded_again(link, before)
        )
        if outcome is None or outcome.status != "wrong":
            self._remember(claim, link.line)
        return outcome or Outcome("assumed", "it rests on what the prose says")

    def remember_ends(self, chain: list[Link]) -> None:
        """A chain that starts at a probability bounds it by its last side."""
        ways = {DIRECTIONS.get(link.sign, link.sign) for link in chain} - {"="}
        is_sound = all(link.role in ("opaque", "fact", "condition") for link in chain) and ways in ({"≤"}, {"≥"})
        if len(chain) > 1 and chain[0].role == "opaque" and is_sound:
            way = Le if "≤" in ways else Ge
            self._remember(way(chain[0].claim.args[0], chain[-1].claim.args[1]), chain[-1].line)

    def _remember(self, claim: Formula, line: int) -> None:
        self.stated.setdefault(canonical(claim), self.place_of(line))
        self.stated = dict(list(self.stated.items())[-_REMEMBERED:])

    def _is_in_passing(self, link: Link) -> bool:
        """Such as the P[R] > ε of a sentence. A bound that depends on m is a step wherever it stands."""
        numeric = [side for side in link.claim.args if side.args and not unknowns(side)]
        is_lone = not link.statement.is_display and len(link.statement.signs) == 1
        return is_lone and self.scope.size not in variables(*numeric)

    def _by_the_laws(self, claim: Formula, link: Link) -> Outcome | None:
        disjoint = cues.vouches_for_disjointness(link.statement.cue + link.statement.afterword)
        return self.laws.prove(claim) or refute_by_events(claim, self.laws.inclusions, self.scope, disjoint)

    def _across_arrow(self, link: Link, arrow: str, before: list[Link]) -> Outcome | None:
        are_single = len(before) == len(link.statement.signs) == 1 and before[0].role == "opaque"
        if not are_single or isinstance(before[0].claim, Approx) or all(map(unknowns, link.claim.args)):
            return None
        return self._by_the_laws(implication(before[0].claim, arrow, link.claim), link)

    def _from_earlier_lines(self, claim: Formula, condition: Condition | None) -> Outcome | None:
        if canonical(claim) in self.stated or not self.stated:
            return None  # to say a thing again does not check it
        lines = list(self.stated.items())
        lines += [(threshold(condition.relation, self.scope.size), condition.place)] if condition else []
        return self.laws.prove(claim, lines)

    def _bounded_again(self, link: Link, before: list[Link]) -> Outcome | None:
        """P ≤ A and straight after it P ≤ B is the chain P ≤ A ≤ B with its left side repeated."""
        way, statement = DIRECTIONS.get(link.sign), link.statement
        if not before or link.index or way is None or statement.arrow == "⇐" or cues.word_count(statement.cue) > 2:
            return None
        if any(each.role not in ("opaque", "fact") or DIRECTIONS.get(each.sign, way) != way for each in before):
            return None
        (left, new), old = link.claim.args, before[-1].claim.args[1]
        if left != before[0].claim.args[0] or unknowns(old + new) or not set(variables(new)) <= set(variables(old)):
            return None
        outcome = self.settler.settle((Le if way == "≤" else Ge)(old, new), link.qualifiers)
        if outcome.status != "wrong" or not isinstance(outcome.claim, Relation):
            return None
        slip = slip_in_fact(outcome.claim, outcome.point, self.scope)
        return replace(outcome, reason=f"it does not follow from {self.place_of(before[-1].line)}; {slip}")

    def _summed(self, link: Link) -> Outcome | None:
        """Σᵢ P[Aᵢ] against a number, where the text has bounded each P[Aᵢ] and the sum says how many there are."""
        claim = canonical(link.claim)
        total, *others = unknowns(claim)
        family = total.args[0] if isinstance(total, SumProb) and not others else None
        if not isinstance(family, Indexed) or family.number is None or family.wording not in self.member_bounds:
            return None
        source = self.member_bounds[family.wording]
        most, place = family.number * source.claim.args[1], self.place_of(source.line)
        outcome = self.settler.settle(claim.substitute({total: most}), link.qualifiers)
        if outcome.status == "wrong":
            return replace(outcome, reason=f"by {place} the sum can be {to_text(most)}: a factor may have been lost")
        # If each term is only bounded, the line must also survive a smaller sum.
        smaller, larger = Var("s_"), Var("t_")
        holds_below = Implies(claim.substitute({total: larger}), claim.substitute({total: smaller}))
        if outcome.status == "ok" and (
            isinstance(source.claim, Eq) or self.scope.proves(holds_below, [smaller <= larger])
        ):
            return Outcome("ok", f"each term of the sum is bounded in {place}")
        return None
