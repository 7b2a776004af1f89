"""The textbook sample size at given ε and δ, as two more theorems."""

from fractions import Fraction

from pacsym.errors import InputError, TooLarge
from pacsym.export.statement import Citation, CoqStatement, Hypothesis
from pacsym.kernel import rules
from pacsym.prover.search.prover import NotProved, Prover
from pacsym.sizes.results import SampleSize
from pacsym.terms import DELTA, EPS, And, Formula, Implies, M, Num, Term, Whole, as_kind, as_term

MAX_DIGITS = 150  # Coq multiplies bit by bit


def textbook_statements(main: CoqStatement, bound: Term, size: SampleSize) -> list[CoqStatement]:
    """That m is the bound rounded up, and that `main` therefore applies to m examples or more."""
    eps, delta, m = size.eps, size.delta, size.m
    assert isinstance(eps, Fraction) and isinstance(delta, Fraction) and m is not None
    if max(eps.denominator, delta.denominator, m) > 10**MAX_DIGITS:
        raise TooLarge(f"for Coq, eps, delta and m can have at most {MAX_DIGITS} digits each")
    values = {EPS: as_term(eps), DELTA: as_term(delta)}
    value = bound.substitute(values)
    at = f"at eps = {eps} and delta = {delta}"
    try:
        rounding = Prover().need(And(Num(m - 1) < value, value <= Num(m)))
        sufficiency = _sufficiency(Citation(main, values), value, m, f"So {at}, {m} examples suffice.")
    except NotProved:
        raise InputError(f"no proof was found that the bound rounds up to {m} {at}; export without them") from None
    remark = f"The bound {at} rounds up to {m}."
    return [CoqStatement("textbook_m", remark, [], rounding, rounding.statement), sufficiency]


def _sufficiency(cited: Citation, bound: Term, m: int, remark: str) -> CoqStatement:
    sizes: list[Formula] = [Whole(M), M >= m]
    hypotheses = list(map(Hypothesis, sizes))
    prover = Prover(sizes)
    prover = prover.given(prover.combine(M >= bound, rules.assume(M >= m), prover.need(bound <= Num(m))))
    proof = rules.assume(cited.formula)
    for hypothesis in cited.statement.hypotheses:
        needed = as_kind(Implies, proof.statement).condition
        if hypothesis.premise:
            hypotheses.append(Hypothesis(needed, hypothesis.premise))
        proof = rules.modus_ponens(proof, rules.assume(needed) if hypothesis.premise else prover.need(needed))
    return CoqStatement("textbook_m_suffices", remark, hypotheses, proof, proof.statement, cited=cited)
