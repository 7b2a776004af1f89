"""`check`: is this bound true?"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from flint import arb

from pacsym.advice import Advice
from pacsym.bounds import wording
from pacsym.bounds.answer import Answer, read_answer
from pacsym.bounds.comparison import compare, unrounded
from pacsym.bounds.growth import judge_growth
from pacsym.bounds.hints import slip_hints
from pacsym.bounds.isolating import next_whole_number, solved_for_m
from pacsym.bounds.setting import EFFORT, Setting, setting_for
from pacsym.bounds.validity import by_condition, by_derived_bound, by_other_lines, true_part
from pacsym.bounds.verdict import Verdict
from pacsym.bounds.witness import Witness, find_witness
from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.rules import Sequent
from pacsym.notation.print import to_text
from pacsym.notation.read.numbers import read_fraction
from pacsym.notation.read.reader import read_assumptions
from pacsym.numeric.evaluate import Undefined, Unsettled, value_of
from pacsym.numeric.precision import working_precision
from pacsym.problems.library import load_problem
from pacsym.problems.problem import Problem
from pacsym.prover.refute.counterexamples import satisfy
from pacsym.terms import DELTA, EPS, Eq, Formula, Ge, Gt, Le, Lt, M, Relation, Term, Var, guarded, variables


def check(
    problem: str | os.PathLike[str] | Problem,
    answer: object,
    *,
    assume: Iterable[object] | str = (),
    eps: object = None,
    delta: object = None,
    rename: Mapping[str, str] | None = None,
    parameters: Mapping[str, object] | None = None,
    **values: object,
) -> Verdict:
    """Decide whether a bound on the sample size is true for a problem, and compare it with the derived bound."""
    loaded = load_problem(problem, {**(parameters or {}), **values})
    setting = _setting(loaded, assume, {EPS: eps, DELTA: delta}, rename)
    read = read_answer(answer, loaded, rename)
    blank = Verdict(
        "unknown", "", read.shown, setting.range, setting.derived, read.notes, canonical=to_text(read.shown)
    )
    solved = _solved(read, setting)
    if read.only_growth:
        if solved is None:
            raise InputError("a bound with O(…) or an unnamed constant must be solved for m, as in m = O(1/ε)")
        growth, feedback = judge_growth(solved.statement.args[1], setting)
        return replace(blank, feedback=feedback, growth=growth, bound=solved.statement.args[1])
    if solved is not None and isinstance(solved.statement, Ge | Gt):
        return _judge_bound(blank, read, solved, setting)
    return _judge_condition(blank, read.allows, solved, setting)


def _setting(
    problem: Problem, assume: Iterable[object] | str, given: Mapping[Var, object], rename: Mapping[str, str] | None
) -> Setting:
    fixed: list[tuple[Var, Fraction]] = []
    for letter, value in given.items():
        if value is not None:
            fixed.append((letter, read_fraction(value, letter.name)))
            if not 0 < fixed[-1][1] < 1:
                raise InputError(f"{letter.name} must lie strictly between 0 and 1, and it is {str(value)[:40]}")
    known = {parameter.variable: parameter.value for parameter in problem.parameters}
    assumptions = read_assumptions(assume, rename=rename, names=[letter.name for letter in known])
    for letter in variables(*assumptions):
        if letter not in (EPS, DELTA, M, *known):
            raise InputError(f"an assumption mentions {to_text(letter)}, which {problem.name} does not have")
    values = {letter: value for letter, value in known.items() if value is not None}
    return setting_for(problem, tuple(assumption.substitute(values) for assumption in assumptions), tuple(fixed))


def _solved(answer: Answer, setting: Setting) -> Sequent | None:
    """The answer with m alone on the left, proved from the guarded answer."""
    stated = rules.assume(guarded(answer.allows))
    if answer.allows.left == M and M not in variables(answer.allows.right):
        return true_part(answer.allows, stated)
    found = solved_for_m(answer.allows, setting)
    return found and true_part(found[0], rules.modus_ponens(found[1], stated))


def _judge_bound(blank: Verdict, answer: Answer, solved: Sequent, setting: Setting) -> Verdict:
    allows, bound, prover = answer.allows, solved.statement.args[1], setting.prover()
    blank = replace(blank, bound=bound)
    if answer.bound is None:
        blank = replace(blank, notes=(*blank.notes, f"Solved for m, this is {to_text(solved.statement)}."))
    if isinstance(allows, Eq):  # it names the least size, and the claim is about every larger one too
        allows = M >= bound
        solved = true_part(allows, rules.assume(guarded(allows)))
    solved = next_whole_number(solved, setting)
    bound = solved.statement.args[1]
    canonical = prover.normal_text(unrounded(bound))
    comparison = compare(bound, setting, prover)
    verdict = replace(
        blank,
        relation=comparison.relation,
        comparison=wording.comparison_sentence(bound, comparison, setting),
        smaller_at=comparison.below,
        looseness=_looseness(bound, setting),
        canonical="same" if comparison.relation == "same" else canonical,
    )
    validity = None if comparison.below else by_derived_bound(solved, setting, prover)
    from_derived = validity is not None
    witness = None if validity else _witness(solved.statement, bound, setting, thorough=False)
    if not validity and not witness:
        validity = by_other_lines(solved, setting, prover)
        witness = None if validity else _witness(solved.statement, bound, setting, thorough=True)
    if not validity and not witness and prover.show(guarded(bound >= bound)):
        validity = by_condition(allows, setting, EFFORT // 5)
    hints = [] if from_derived else slip_hints(unrounded(bound), setting, valid=validity is not None)
    if validity:
        feedback = wording.valid_sentence(validity.words, comparison.relation, setting, from_derived)
        return replace(
            verdict, status="valid", feedback=feedback, hints=tuple(hints), theorem=validity.theorem(allows, setting)
        )
    if not variables(bound) and len(setting.fixed) < 2:
        hints = [f"A plain number can be right only for one ε and δ: give them {Advice.GIVE_EPS_AND_DELTA()}."]
    if witness:
        return replace(verdict, status="invalid", feedback=witness.sentence(), hints=tuple(hints), witness=witness)
    return replace(verdict, feedback=wording.unknown_sentence(bound, setting), hints=tuple(hints))


def _judge_condition(blank: Verdict, allows: Relation, solved: Sequent | None, setting: Setting) -> Verdict:
    """An answer that is not of the form m ≥ f: it points the wrong way, or it cannot be solved for m."""
    wrong_way = solved is not None and isinstance(solved.statement, Le | Lt)
    verdict = replace(blank, hints=(wording.WRONG_WAY,) * wrong_way)
    if witness := _witness(allows, None, setting, thorough=False):
        return replace(verdict, status="invalid", feedback=witness.sentence(), witness=witness)
    if satisfy([*setting.range, allows]) is None:
        return replace(verdict, feedback=wording.NEVER_MET)
    if not wrong_way and (validity := by_condition(allows, setting)):
        feedback = f"Every m that meets it suffices, by {validity.words}."
        return replace(verdict, status="valid", feedback=feedback, theorem=validity.theorem(allows, setting))
    if witness := _witness(allows, None, setting, thorough=True):
        return replace(verdict, status="invalid", feedback=witness.sentence(), witness=witness)
    return replace(verdict, feedback=wording.unknown_sentence(None, setting))


def _witness(allows: Formula, bound: Term | None, setting: Setting, thorough: bool) -> Witness | None:
    return find_witness(setting.problem, allows, setting.range, bound, setting.fixed, thorough)


def _looseness(bound: Term, setting: Setting) -> float | None:
    with working_precision(64):
        try:
            return float(arb(value_of(bound / setting.derived, setting.landmarks[0])))
        except (Undefined, Unsettled):
            return None
