"""Each step of a proof as a Coq lemma, rule by rule."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pacsym import terms as t
from pacsym.export.arithmetic import Combination, bits_to_evaluate
from pacsym.export.syntax import Printer, wrapped
from pacsym.kernel.facts import FACTS
from pacsym.kernel.rules import Sequent
from pacsym.kernel.theorem import in_order
from pacsym.terms import And, Eq, Formula, Implies, Missed, Neg, Or, Prob, SumProb, Term, Var, as_kind
from pacsym.terms.prefix import to_prefix


class StepWriter:
    """Writes lemmas into `lines`. A hypothesis that is not in `known` becomes an argument of the lemma."""

    def __init__(self, printer: Printer, counts: Counter[str]) -> None:
        self.lines: list[str] = []
        self.known: dict[Formula, str] = {}
        self._printer = printer
        self._counts = counts  # shared by the sections of one file, whose names must all differ
        self._cases: dict[Formula, str] = {}
        self._proofs: dict[Sequent, str] = {}

    def fresh(self, kind: str) -> str:
        self._counts[kind] += 1
        return f"{kind}_{self._counts[kind]}"

    def write(self, step: Sequent, kind: str = "step") -> None:
        """Add the lemma for a step whose sources are written."""
        proof = self._proof(step)
        name = self.fresh(kind)
        open_cases = sorted(step.hypotheses - self.known.keys(), key=to_prefix)
        binders = [f"({self._hypothesis(case)} : {self._printer.text(case)})" for case in open_cases]
        self.lines.append(wrapped(" ".join(["Lemma", name, *binders, ":", self._printer.text(step.statement) + "."])))
        self.lines.append(wrapped(f"Proof. {proof} Qed."))
        self._proofs[step] = _applied(name, *map(self._hypothesis, open_cases))

    def proof_of(self, sequent: Sequent) -> str:
        """The term that proves a sequent. What the certificate does not hold is first written as asides."""
        if sequent not in self._proofs:
            for step in in_order([sequent]):
                if step not in self._proofs:
                    self.write(step, "aside")
        return self._proofs[sequent]

    def _hypothesis(self, formula: Formula) -> str:
        if formula not in self.known and formula not in self._cases:
            self._cases[formula] = self.fresh("case")
        return self.known.get(formula) or self._cases[formula]

    def _supposing(self, formula: Formula, proof: Sequent) -> str:
        name = "_" if formula in self.known else self._hypothesis(formula)
        return f"(fun {name} => {self._proofs[proof]})"

    def _proof(self, step: Sequent) -> str:
        if step.rule == "evaluate" and any(
            isinstance(part, t.Exp | t.Ln | t.Sqrt | t.Pow) for part in step.statement.walk()
        ):
            return f"evaluate {bits_to_evaluate(step.statement)}%positive."
        if step.rule in ("combine", "evaluate"):
            weights = [weight for weight in step.terms[1:] if isinstance(weight, Term)]
            combination = Combination(step.statement, weights, step.sources)
            sources = [self.proof_of(source) for source in combination.sources]
            return f"refine {_applied(combination.lemma(self._printer), '_', *sources)}. vm_compute. reflexivity."
        return f"exact {self._term(step, [self._proofs[source] for source in step.sources])}."

    def _term(self, step: Sequent, used: list[str]) -> str:
        arguments = [self._printer.argument(term) for term in step.terms]
        match step.rule:
            case "assume":
                return self._hypothesis(step.statement)
            case "discharge":
                return self._supposing(as_kind(Implies, step.statement).condition, step.sources[0])
            case "modus_ponens":
                return _applied(*used)
            case "conjoin":
                return _nested("conj", used)
            case "conjunct":
                turns = _path(step.statement, as_kind(And, step.sources[0].statement).parts, "proj1", "proj2")
                return _wrapped_in(reversed(turns), used[0])
            case "disjoin":
                turns = _path(step.sources[0].statement, as_kind(Or, step.statement).parts, "or_introl", "or_intror")
                return _wrapped_in(turns, used[0])
            case "cases":
                pairs = zip(as_kind(Or, step.sources[0].statement).parts, step.sources[1:], strict=True)
                return _applied(_nested("or_ind", [self._supposing(*pair) for pair in pairs]), used[0])
            case "absurd":
                return _applied("absurd_rule _", *used)
            case "congruence":
                return self._congruence(step)
            case "whole_number":
                if isinstance(numeral := step.terms[0], Neg):
                    return _applied("whole_negative", self._printer.argument(numeral.argument))
                return _applied("whole_number", *arguments)
            case "series_tangent" | "tail_sum":
                return _applied(f"{step.rule} {int(arguments[0]) - 1}", *arguments[1:], *used)
        return _applied(step.rule, *_probability_arguments(step.rule), *arguments, *used)

    def _congruence(self, step: Sequent) -> str:
        """f = f, and then each real argument in turn."""
        left, right = step.terms
        if left == right:
            return "eq_refl"
        equations = {source.statement: self._proofs[source] for source in step.sources}
        holes = [Var(f"x{index}") for index in range(len(left.args))]
        shape = self._printer.text(type(left)(*holes), {hole: hole.name for hole in holes})
        proof = f"(eq_refl (fun {' '.join(hole.name for hole in holes)} => {shape}))"
        for a, b in zip(left.args, right.args, strict=True):
            same = f"(eq_refl {self._printer.argument(a)})"
            proof = f"(congruence_rule {proof} {equations.get(Eq(a, b), same)})"
        return proof


def _probability_arguments(fact: str) -> Iterator[str]:
    parts = list(FACTS[fact].conclusion.walk())
    draws = any(isinstance(part, Missed) for part in parts)
    if draws or any(isinstance(part, Prob | SumProb) for part in parts):
        yield "P axioms"
    if draws:
        yield "draw independence"


def _applied(function: str, *arguments: str) -> str:
    return f"({' '.join([function, *arguments])})" if arguments else function


def _nested(function: str, parts: Sequence[str]) -> str:
    """f a (f b c), since Coq brackets connectives to the right."""
    return "".join(f"({function} {part} " for part in parts[:-1]) + parts[-1] + ")" * (len(parts) - 1)


def _path(part: Formula, parts: Sequence[Formula], left: str, right: str) -> list[str]:
    """The turns that lead from a connective to one of its parts."""
    index = parts.index(part) if part in parts else 0
    return [right] * index + ([left] if index < len(parts) - 1 else [])


def _wrapped_in(functions: Iterable[str], proof: str) -> str:
    heads = [f"({function} " for function in functions]
    return "".join(heads) + proof + ")" * len(heads)
