"""`check`: is this bound true?"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pacsym.advice import Advice
from pacsym.bounds import wording
from pacsym.bounds.answer import Answer, read_answer
from pacsym.bounds.comparison import compare, unrounded
from pacsym.bounds.growth import judge_growth
from pacsym.bounds.hints import WRONG_WAY, Hint, slip_hint
from pacsym.bounds.setting import EFFORT, Setting, setting_for
from pacsym.bounds.validity import by_condition, by_derived_bound, by_other_lines, true_part
from pacsym.bounds.verdict import Verdict
from pacsym.bounds.witness.search import find_witness
from pacsym.bounds.witness.witness import Witness
from pacsym.calc.isolating import isolated
from pacsym.calc.order import relation
from pacsym.calc.shapes import total
from pacsym.errors import InputError
from pacsym.kernel import rules
from pacsym.kernel.rules import Sequent
from pacsym.notation.print import to_text
from pacsym.numeric.evaluate import rough_value
from pacsym.problems.question import Source, ask
from pacsym.prover.refute.counterexamples import satisfy
from pacsym.prover.search.prover import Prover
from pacsym.terms import ONE, Eq, Formula, Ge, Gt, Le, Lt, M, Relation, Term, Whole, guarded, variables


def check(
    problem: Source,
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
    setting = setting_for(ask(problem, parameters, values, eps=eps, delta=delta, assume=assume, rename=rename))
    read = read_answer(answer, setting.problem, rename)
    blank = Verdict(
        "unknown", "", read.shown, setting.range, setting.derived, read.notes, canonical=to_text(read.shown)
    )
    solved = _solved(read, setting)
    if read.only_growth:
        if solved is None:
            raise InputError("a bound with O(…) or an unnamed constant must be solved for m, as in m = O(1/ε)")
        growth, feedback = judge_growth(relation(solved).right, setting)
        return replace(blank, feedback=feedback, growth=growth, bound=relation(solved).right)
    if solved is not None and isinstance(solved.statement, Ge | Gt):
        return _judge_bound(blank, read, solved, setting)
    return _judge_condition(blank, read.allows, solved, setting)


def _solved(answer: Answer, setting: Setting) -> Sequent | None:
    """The answer with m alone on the left, proved from the guarded answer."""
    stated = rules.assume(guarded(answer.allows))
    if answer.allows.left == M and M not in variables(answer.allows.right):
        return true_part(answer.allows, stated)
    found = isolated(answer.allows, M, Prover(setting.range, EFFORT), setting.landmarks[0])
    return found and true_part(found[0], rules.modus_ponens(found[1], stated))


def _next_whole_number(solved: Sequent, setting: Setting) -> Sequent:
    """m ≥ N + 1 from m > N, for an N that is proved whole. Anything else is returned as it is."""
    bound = relation(solved).right
    if not isinstance(solved.statement, Gt) or not setting.prover().show(Whole(bound)):
        return solved
    return Prover(setting.range, EFFORT).given(solved).show(M >= total([bound, ONE])) or solved


def _judge_bound(blank: Verdict, answer: Answer, solved: Sequent, setting: Setting) -> Verdict:
    allows, bound, prover = answer.allows, relation(solved).right, setting.prover()
    blank = replace(blank, bound=bound)
    if answer.bound is None:
        blank = replace(blank, notes=(*blank.notes, f"Solved for m, this is {to_text(solved.statement)}."))
    if isinstance(allows, Eq):  # it names the least size, and the claim is about every larger one too
        allows = M >= bound
        solved = true_part(allows, rules.assume(guarded(allows)))
    solved = _next_whole_number(solved, setting)
    bound = relation(solved).right
    canonical = prover.normal_text(unrounded(bound))
    comparison = compare(bound, setting, prover)
    verdict = replace(
        blank,
        relation=comparison.relation,
        comparison=wording.comparison_sentence(bound, comparison, setting),
        smaller_at=comparison.below,
        looseness=rough_value(bound / setting.derived, setting.landmarks[0], 64),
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
    hint = None if from_derived else slip_hint(unrounded(bound), setting, valid=validity is not None)
    if validity:
        feedback = wording.valid_sentence(validity, comparison.relation, setting, from_derived)
        return replace(verdict, status="valid", feedback=feedback, hint=hint, theorem=validity.theorem(allows, setting))
    if not variables(bound) and len(setting.fixed) < 2:
        hint = Hint(f"A plain number can be right only for one ε and δ: give them {Advice.GIVE_EPS_AND_DELTA()}.")
    if witness:
        return replace(verdict, status="invalid", feedback=witness.sentence(), hint=hint, witness=witness)
    return replace(verdict, feedback=wording.unknown_sentence(bound, setting), hint=hint)


def _judge_condition(blank: Verdict, allows: Relation, solved: Sequent | None, setting: Setting) -> Verdict:
    """An answer that is not of the form m ≥ f: it points the wrong way, or it cannot be solved for m."""
    wrong_way = solved is not None and isinstance(solved.statement, Le | Lt)
    verdict = replace(blank, hint=WRONG_WAY if wrong_way else None)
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
