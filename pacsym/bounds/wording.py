"""The sentences of a verdict."""

from functools import reduce

from pacsym.bounds.comparison import Comparison, least_m, point_below
from pacsym.bounds.routes import tail_of
from pacsym.bounds.setting import Setting
from pacsym.bounds.validity import Validity
from pacsym.notation.print import to_text
from pacsym.prover.explanation import decimal_text, failure_text, point_text
from pacsym.prover.refute.counterexamples import Values, refute
from pacsym.terms import Min, Term

NEVER_MET = "No sample size meets this condition, so it bounds nothing."


def valid_sentence(validity: Validity, relation: str, setting: Setting, from_derived: bool) -> str:
    words, first = validity.words, setting.problem.proofs[0]
    if from_derived and relation == "same":
        return f"This is the bound from {words}."
    if from_derived:
        return f"It suffices, since it is never below the bound from {words}."
    if validity.source == first or relation not in ("tighter", "crossing"):
        return f"It follows from {words}."
    return f"It follows from {words}, although {first.description} does not give it."


def comparison_sentence(bound: Term, comparison: Comparison, setting: Setting) -> str:
    derived = f"the derived bound, {to_text(setting.derived)}"
    opening = {
        "same": f"The same as {derived}.",
        "looser": f"Looser than {derived}.",
        "tighter": f"Tighter than {derived}.",
        "crossing": f"It crosses {derived}.",
        "unknown": f"How it compares with {derived}, was not settled.",
    }[comparison.relation]
    points = [point for point in (comparison.below, comparison.above) if point is not None]
    return " ".join([opening, *[_sizes_at(point, bound, setting.derived) for point in points]])


def unknown_sentence(bound: Term | None, setting: Setting) -> str:
    problem = setting.problem
    if bound is not None and (point := refute(bound >= bound, setting.without_m, thorough=False)) is not None:
        return f"It has no value on part of the range: at {point_text(point)}, {failure_text(bound >= bound, point)}."
    tried = [proof.description + (" with its closed forms" if tail_of(proof) else "") for proof in problem.proofs]
    sentences = [f"It was not proved from any line of {' or of '.join(dict.fromkeys(tried))}."]
    if problem.analysed_learner is None:
        sentences.append("pacsym knows no hard distribution for this problem, so it cannot show a bound to be false.")
    else:
        sentences.append("None of the hard distributions tried makes it fail.")
    best = reduce(Min, [proof.closed_form for proof in problem.proofs])
    if bound is not None and (point := point_below(bound, best, setting)) is not None:
        sentences.append(_sizes_at(point, bound, best, "and the best proved closed form asks for"))
    return " ".join(sentences)


def _sizes_at(point: Values, bound: Term, other: Term, whose: str = "against") -> str:
    mine, theirs = (decimal_text(least_m(term), point, 6) for term in (bound, other))
    return f"At {point_text(point)} it asks for {mine} examples, {whose} {theirs}."
