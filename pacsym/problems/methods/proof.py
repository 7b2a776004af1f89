"""What a method of proof must give: its keys, premises, obligations, steps, words and usual slips."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from pacsym.calc.calc import Calc
from pacsym.calc.forms import Decay
from pacsym.document.words import Sign, Typesetter, Words, say
from pacsym.notation.print import to_text
from pacsym.notation.print.layout import HBox
from pacsym.notation.print.styles import MathML
from pacsym.problems.declarations import Declarations
from pacsym.problems.guarantee import FAILURE, SUCCESS, Guarantee, outcome_sign
from pacsym.problems.parameter import Parameter
from pacsym.problems.toml_tables import TomlTable
from pacsym.terms import EPS, Formula, Node, Prob, Term, Var

# How the events of a union bound are shown: those of every family are numbered through.
EVENT, INDEX = Sign("Aᵢ", "A_i", "<msub><mi>A</mi><mi>i</mi></msub>"), Var("i")
UNION = Sign("⋃ᵢ Aᵢ", r"\textstyle\bigcup_i A_i", f'<msub><mo largeop="false">⋃</mo><mi>i</mi></msub>{EVENT.mathml}')
SUM = Sign(
    "Σᵢ P[Aᵢ]",
    r"\sum_i \Pr[A_i]",
    f'<msub><mo largeop="false">∑</mo><mi>i</mi></msub><mi>Pr</mi>{MathML().fence("[]", HBox(EVENT.mathml))}',
)


class Assumed(NamedTuple):
    name: str
    formula: Formula  # what the kernel uses
    words: Words  # the formula, said in words
    grounds: str = ""  # why the author of the problem holds it true


class Obligation(NamedTuple):
    """Something that a problem file must satisfy."""

    stated: str  # what the file says
    requirement: str  # what that must be
    formula: Formula


class Slip(NamedTuple):
    """A mistake that students make in reaching coefficient · e^(−m·rate), and what it makes of the two."""

    code: str
    words: str  # a clause that can follow "when"
    coefficient: Term | None = None
    rate: Term | None = None


@dataclass(frozen=True, kw_only=True)
class Proof(ABC):
    """One proof of a problem, as a table of its file declares it."""

    name: ClassVar[str]  # of the table
    keys: ClassVar[tuple[str, ...]]  # that it may have, besides `premise`
    most_tables: ClassVar[int] = 1
    usual_guarantee: ClassVar[Guarantee] = "error"  # of a file that has no other proof

    guarantee: Guarantee = "error"
    grounds: str = ""  # the file's `premise`

    @classmethod
    @abstractmethod
    def read(cls, tables: Sequence[TomlTable], file: Declarations) -> Self: ...

    @abstractmethod
    def with_values(self, substituted: Callable[[Term], Term], parameters: Sequence[Parameter]) -> Self: ...

    @abstractmethod
    def premises(self) -> tuple[Assumed, ...]: ...

    @abstractmethod
    def obligations(self) -> Iterable[Obligation]: ...

    @abstractmethod
    def steps(self, failure: Calc) -> Calc:
        """From P[failure] down to a term in m and ε, solved for m if it has a closed form."""

    @property
    @abstractmethod
    def description(self) -> str:
        """As in "it follows from …"."""

    def opening(self) -> Words:
        """The words before the first line."""
        return say("We have")

    def signs(self) -> dict[Node, Sign]:
        """How to show the events and the sums that its premises and lines hold."""
        return {}

    def slips(self) -> Iterable[Slip]:
        return ()

    @cached_property
    def calc(self) -> Calc:
        return self.steps(Calc(Prob(FAILURE), tuple(premise.formula for premise in self.premises())))

    @property
    def decay(self) -> Decay:
        return self.calc.decay

    @property
    def closed_form(self) -> Term:
        """The f for which the proof shows that m ≥ f suffices."""
        return self.decay.bound

    @cached_property
    def typesetter(self) -> Typesetter:
        outcomes: dict[Node, Sign] = {
            FAILURE: outcome_sign(self.guarantee, ">"),
            SUCCESS: outcome_sign(self.guarantee, "≤"),
        }
        return Typesetter(outcomes | self.signs(), beside=EPS)

    def stated(self, key: str, term: Term) -> str:
        return f"in [{self.name}], {key} is {to_text(term)[:200]}"
