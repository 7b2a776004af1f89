"""The search for a theorem: every m that an answer allows makes failure at most as likely as δ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pacsym.bounds.pieces import Piece, binomial_covers
from pacsym.bounds.routes import SUCCEEDS, Route, line_of, markov_route, proof_words, stated_routes
from pacsym.bounds.setting import EFFORT, Setting
from pacsym.calc.shapes import quotient, tidy
from pacsym.errors import TooLarge
from pacsym.kernel import rules
from pacsym.kernel.rules import Refused, Sequent
from pacsym.kernel.theorem import Premise, Theorem
from pacsym.numeric.evaluate import exact_value, holds
from pacsym.problems.methods import Argument
from pacsym.problems.problem import BinomialProof
from pacsym.prover.effort import FULL_EFFORT
from pacsym.prover.search.prover import NotProved, Prover
from pacsym.terms import (
    DELTA,
    EPS,
    And,
    Ceil,
    Eq,
    Floor,
    Ge,
    Implies,
    Ln,
    M,
    Relation,
    Term,
    Whole,
    as_term,
    guarded,
)


@dataclass(frozen=True)
class Validity:
    """`proof` shows P[failure] ≤ δ, with the guarded answer among its hypotheses."""

    proof: Sequent
    premises: tuple[Premise, ...]
    words: str

    def theorem(self, allows: Relation, setting: Setting) -> Theorem:
        proof = rules.discharge(guarded(allows), self.proof)
        return Theorem(Implies(allows, SUCCEEDS), setting.range, tuple(dict.fromkeys(self.premises)), proof)


def by_derived_bound(solved: Sequent, setting: Setting, prover: Prover) -> Validity | None:
    """`solved` shows m ≥ f or m > f."""
    return _by_pieces(solved, [Piece(stated_routes(setting)[0], None)], prover)


def by_other_lines(solved: Sequent, setting: Setting, prover: Prover) -> Validity | None:
    return next(filter(None, _attempts(solved, setting, prover)), None)


def by_condition(line: Relation, setting: Setting, effort: int = EFFORT) -> Validity | None:
    """For an answer that closed forms do not reach: let the prover go from it to a line of a proof directly."""
    prover = Prover([*setting.range, line], effort)
    for proof in setting.problem.proofs:
        if (argument := setting.argument(proof)) is None:
            continue
        for bounded in _lines(argument):
            if small := prover.show(bounded.statement.args[1] <= DELTA):
                return Validity(prover.combine(SUCCEEDS, bounded, small), argument.premises, proof_words(proof))
    return None


def _attempts(solved: Sequent, setting: Setting, prover: Prover) -> Iterator[Validity | None]:
    bound = solved.statement.args[1]
    if setting.is_one_point:
        yield _at_one_point(solved, setting)
    for route in stated_routes(setting)[1:]:
        if all(holds(bound < route.bounds[0], point, (64,)) is not True for point in setting.landmarks):
            yield _by_pieces(solved, [Piece(route, None)], prover)
    for proof in setting.problem.proofs:
        if isinstance(proof, BinomialProof):
            yield from (_by_pieces(solved, plan, prover) for plan in binomial_covers(bound, setting, proof))
            yield _by_best_constant(solved, setting, proof)


def _by_best_constant(solved: Sequent, setting: Setting, proof: BinomialProof) -> Validity | None:
    """Markov's inequality is sharpest at a = mε/(k − 1), which gives bounds with a square root in them."""
    mean, spare = quotient([tidy(solved.statement.args[1]), EPS]), tidy(proof.sides - 1)
    constant = quotient([mean], [spare])
    enough = And(constant > 1, spare * Ln(constant) <= mean - spare - Ln(1 / DELTA))
    if not all(holds(enough, point, (256,)) for point in setting.landmarks):
        return None
    prover = Prover(setting.without_m, FULL_EFFORT // 2)
    known = prover.show(enough)
    return _by_route(solved, markov_route(setting, proof, constant), prover.given(known)) if known else None


def _by_pieces(solved: Sequent, plan: Sequence[Piece], prover: Prover) -> Validity | None:
    first, *rest = plan
    if first.cut is None:
        return _by_route(solved, first.route, prover)
    alternatives = rules.by_fact("order_cases", [DELTA, as_term(first.cut)])
    above, below = (prover.given(rules.assume(case)) for case in alternatives.statement.args)
    here = _by_route(solved, first.route, above)
    further = here and _by_pieces(solved, rest, below)
    if here is None or further is None:
        return None
    words = max(here.words, further.words, key=lambda words: "Poisson" in words)
    words = words if "Poisson" in words else "the binomial bound, closed with a constant chosen to suit δ"
    return Validity(rules.cases(alternatives, here.proof, further.proof), here.premises + further.premises, words)


def _by_route(solved: Sequent, route: Route, prover: Prover) -> Validity | None:
    orders = []
    for needed in route.bounds:
        order = solved.statement.args[1] >= needed
        if (defined_and_true := prover.show(guarded(order))) is None:
            return None
        orders.append(true_part(order, defined_and_true))
    if route.sufficiency is None:
        return None
    proof, premises = route.sufficiency
    for needed, larger in zip(route.bounds, orders, strict=True):
        proof = rules.modus_ponens(rules.discharge(M >= needed, proof), prover.combine(M >= needed, solved, larger))
    return Validity(proof, premises, route.words)


def true_part(relation: Relation, defined_and_true: Sequent) -> Sequent:
    return (
        rules.conjunct(relation, defined_and_true) if isinstance(defined_and_true.statement, And) else defined_and_true
    )


def _lines(argument: Argument) -> Iterator[Sequent]:
    """P[failure] ≤ a term in m, for each line that the prover can work with."""
    yield from (line.proof for line in argument.lines if line.role in ("union", "markov", "exponential"))
    if isinstance(argument.proof, BinomialProof):
        tail = line_of(argument, "tail")
        if written_out := _tail_written_out(argument.prover, tail.statement.args[1]):
            goal = tail.statement.args[0] <= written_out.statement.args[1]
            yield argument.prover.combine(goal, tail, (-1, written_out))


def _tail_written_out(prover: Prover, tail: Term) -> Sequent | None:
    sides, m, p = tail.args
    try:
        return rules.tail_sum(sides, m, p, *map(prover.need, [Whole(m), m >= 0, p >= 0, p < 1]))
    except (NotProved, Refused, TooLarge):
        return None


def _at_one_point(solved: Sequent, setting: Setting) -> Validity | None:
    """With ε and δ given, the answer allows one least m, and each line is a number there."""
    point, bound = setting.landmarks[0], solved.statement.args[1]
    least = exact_value(Ceil(bound) if isinstance(solved.statement, Ge) else Floor(bound) + 1, point)
    if least is None:
        return None
    size = as_term(max(int(least), 1))
    if (enough := Prover(setting.range, EFFORT).given(solved).show(M >= size)) is None:
        return None
    prover = Prover(setting.range, EFFORT).given(enough)
    for proof in setting.problem.proofs:
        if (argument := setting.argument(proof)) is None:
            continue
        line = line_of(argument, "tail" if isinstance(proof, BinomialProof) else "union", "exponential")
        term = line.statement.args[1]
        if holds(term <= DELTA, {**point, M: size}) is False:
            continue
        try:
            links = (
                _tail_at(prover, term, size, point[EPS])
                if isinstance(proof, BinomialProof)
                else [prover.need(term <= DELTA)]
            )
        except NotProved:
            continue
        return Validity(
            prover.combine(SUCCEEDS, line, *links), argument.premises, f"{proof_words(proof)}, at these values"
        )
    return None


def _tail_at(prover: Prover, tail: Term, size: Term, eps: Term) -> list[Sequent | tuple[int, Sequent]]:
    """Links that add up to: tail ≤ δ."""
    decreasing = prover.fact("tail_decreasing", k=tail.args[0], m=M, r=size, p=EPS)
    at_size = decreasing.statement.args[1]
    numeric = at_size.substitute({EPS: eps})
    written_out = _tail_written_out(prover, numeric)
    if written_out is None:
        raise NotProved(tail <= DELTA)
    same = rules.congruence(at_size, numeric, prover.need(Eq(EPS, eps)))
    delta = next(known.args[1] for known in prover.assumptions if isinstance(known, Eq) and known.args[0] == DELTA)
    small = prover.need(written_out.statement.args[1] <= delta)
    return [decreasing, (-1, same), (-1, written_out), small, (1, prover.need(Eq(DELTA, delta)))]
