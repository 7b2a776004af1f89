"""The words around the checked steps: the theorem, the premises, the proof and what follows from it."""

from collections.abc import Iterator

from pacsym.calc.calc import Link
from pacsym.calc.order import relation
from pacsym.derivation.forms import Detail, Worked
from pacsym.derivation.polynomial import PolynomialVerdict
from pacsym.document.blocks import Block, Chain, Display, Equivalences, Page, Paragraph, Row, step_number
from pacsym.document.words import Sign, Typesetter, Words, joined, say
from pacsym.kernel.theorem import Theorem
from pacsym.notation.escaping import latex_text, terminal_text
from pacsym.notation.print import range_latex, range_text
from pacsym.problems.formulas import counting_range
from pacsym.problems.methods.premises import MISJUDGED, assumed_by, is_single, noun, premise_signs, some_missed
from pacsym.problems.problem import HoeffdingProof, Parameter, Problem, Proof, RegionProof
from pacsym.terms import DELTA, EPS, Add, AnyOf, Complement, Eq, M, Node, Relation, SumProb, Var, variables

_H, _BEST, _I = Var("h"), Sign("h*", "h^*"), Var("i")
_EVENT = Sign("Aᵢ", "A_i")
_UNION = Sign("⋃ᵢ Aᵢ", r"\textstyle\bigcup_i A_i")
_SUM = Sign("Σᵢ P[Aᵢ]", r"\sum_i \Pr[A_i]")
_UNIT_RANGE = Sign("0 < ε, δ < 1", r"0 < \epsilon, \delta < 1")


def compose(
    problem: Problem, proof: Proof, worked: Worked, verdict: PolynomialVerdict, detail: Detail, more: list[Block]
) -> Page:
    blocks = [
        *_theorem(problem, worked.theorem),
        *_premises(problem, proof, detail),
        *_proof(proof, worked, detail),
        *_growth(worked.theorem, verdict),
        *more,
    ]
    if problem.source:
        blocks.append(Paragraph(say("{source}.", source=problem.source.rstrip(".")), "Source"))
    return Page(problem.title, tuple(blocks), Typesetter(premise_signs(problem, proof) | _event_signs(proof)))


def solved_lines(link: Link) -> tuple[Relation, Relation]:
    """The line before and the line after, read off the proved equivalence."""
    before, after = link.proof.statement.args[0].args
    return before, after


def reason(link: Link) -> Words:
    return link.action or (link.rule,)


def _theorem(problem: Problem, theorem: Theorem) -> Iterator[Block]:
    if problem.guarantee == "estimates":
        setting = say("Draw {m} examples independently from any distribution.", m=M)
    else:
        learner = problem.learner.rstrip(".") or "the learner's hypothesis"
        template = "Draw {m} examples independently from any distribution, and let {h} be {learner}."
        setting = say(template, m=M, h=_H, learner=learner)
    if problem.guarantee == "excess":
        setting = say("{setting} Let {best} be a best hypothesis of the class.", setting=setting, best=_BEST)
    premises = "premises" if len(theorem.premises) > 1 else "premise"
    lead = say("Under the {premises} below, for {range}, if", premises=premises, range=_UNIT_RANGE)
    yield Paragraph(joined([setting, *map(_parameter, problem.parameters), lead]), "Theorem", problem.title)
    condition, conclusion = theorem.claim.args
    yield Display(condition, ",")
    yield Paragraph(say("then {conclusion}.", conclusion=conclusion))


def _parameter(parameter: Parameter) -> Words:
    variable = parameter.variable
    subject = variable if parameter.value is None else Eq(variable, parameter.value)
    meaning = parameter.meaning.rstrip(".") or "a parameter"
    if parameter.conditions in ((), counting_range(variable)):
        limits = say(", a whole number of at least 1") if parameter.conditions else ()
    else:
        limits = say(", with {range}", range=Sign(range_text(parameter.conditions), range_latex(parameter.conditions)))
    return say("Let {subject} be {meaning}{limits}.", subject=subject, meaning=meaning, limits=limits)


def _premises(problem: Problem, proof: Proof, detail: Detail) -> Iterator[Block]:
    for assumed in assumed_by(problem, proof):
        aside = f"{assumed.name}; assumed, not checked"
        if assumed.grounds and detail == "full":
            yield Paragraph((assumed.grounds,), "Premise", aside)
            yield Paragraph(say("The proof uses only the following. {words}", words=assumed.words))
        else:
            yield Paragraph(assumed.words, "Premise", aside)


def _proof(proof: Proof, worked: Worked, detail: Detail) -> Iterator[Block]:
    def row(number: int, line: Relation, link: Link) -> Row:
        return Row(line, step_number(number), reason(link), link.remark if detail == "full" else ())

    yield Paragraph(_events(proof) if detail == "full" else say("We have"), "Proof")
    yield Chain(tuple(row(number, relation(link.proof), link) for number, link in enumerate(worked.chain, 1)))
    last = len(worked.chain)
    yield Paragraph(
        say("For step {last}, solve for {m}. Each line is equivalent to the one before:", last=step_number(last), m=M)
    )
    rows = [row(number, solved_lines(link)[1], link) for number, link in enumerate(worked.solving, last + 1)]
    yield Equivalences((Row(solved_lines(worked.solving[0])[0]), *rows))
    yield Paragraph(say("The last line is the condition of the theorem."), ends_proof=True)


def _events(proof: Proof) -> Words:
    if isinstance(proof, HoeffdingProof):
        template = "Let {event} be the event that the estimate for hypothesis {i} is off by more than {tolerance}. Then"
        return say(template, event=_EVENT, i=_I, tolerance=proof.tolerance)
    if not isinstance(proof, RegionProof) or is_single(proof):
        return say("We have")
    if proof.kind == "hypotheses":
        return say(
            "Let {event} be the event that bad hypothesis {i} agrees with every example. Then", event=_EVENT, i=_I
        )
    return say("Let {event} be the event that no example falls in {one} {i}. Then", event=_EVENT, one=noun(proof), i=_I)


def _event_signs(proof: Proof) -> dict[Node, Sign]:
    """The regions of all the families are numbered through, so one union and one sum stand for them all."""

    def worded(words: str) -> Sign:
        return Sign(terminal_text(words), rf"\text{{{latex_text(words)}}}")

    if isinstance(proof, HoeffdingProof):
        union = AnyOf(MISJUDGED)
        return {union: _UNION, SumProb(MISJUDGED): _SUM, Complement(union): worded("no estimate is off")}
    if not isinstance(proof, RegionProof):
        return {}
    missed, one = some_missed(proof), noun(proof) if len(noun(proof)) <= 16 else "region"
    if is_single(proof):
        return {missed: worded(f"the {one} is missed"), Complement(missed): worded(f"the {one} is hit")}
    sums = [SumProb(part.args[0]) for part in missed.walk() if isinstance(part, AnyOf)]
    all_hit = "no bad hypothesis survives" if proof.kind == "hypotheses" else f"every {one} is hit"
    return {missed: _UNION, Add(*sums) if len(sums) > 1 else sums[0]: _SUM, Complement(missed): worded(all_hit)}


def _growth(theorem: Theorem, verdict: PolynomialVerdict) -> Iterator[Block]:
    parameters = [letter for letter in variables(*theorem.assumptions) if letter not in (EPS, DELTA, M)]
    letters = joined([(letter,) for letter in (1 / EPS, 1 / DELTA, *parameters)], ", ", " and ")
    if verdict.theorem is not None:
        yield Paragraph(
            say("The bound is polynomial in {letters}, as PAC learnability asks:", letters=letters), "Growth"
        )
        yield Display(verdict.theorem.claim, ".")
    elif verdict.driver is not None:
        template = (
            "The bound is not polynomial: it grows at least exponentially in {driver}. "
            "So this proof does not show PAC learnability."
        )
        yield Paragraph(say(template, driver=verdict.driver), "Growth")
    else:
        template = (
            "It is unknown whether the bound is polynomial in {letters}: no polynomial was proved to lie above it."
        )
        yield Paragraph(say(template, letters=letters), "Growth")
