"""Each link of a statement, and what kind of claim it is."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, TypeAlias

from pacsym.notation.informal import Approx, Growth, LeastSize, Quantity
from pacsym.notation.read.lexer import scan
from pacsym.notation.read.sources import MAX_CHARACTERS
from pacsym.notation.read.statements import RELATION_KINDS
from pacsym.terms import (
    DELTA,
    EPS,
    Eq,
    Exp,
    Formula,
    Ge,
    Le,
    Ln,
    Log,
    Lt,
    M,
    Pow,
    Prob,
    SumProb,
    Term,
    Var,
    integer_literal,
    variables,
)
from pacsym.written import cues
from pacsym.written.statements import Side, Statement

Role: TypeAlias = Literal["fact", "condition", "constraint", "declaration", "opaque", "growth", "unreadable", "scrap"]
OPAQUE = (Prob, SumProb, Quantity)
VALUELESS = (*OPAQUE, Growth, LeastSize)
_LONGEST_DECLARATION = 6  # sides
DIRECTIONS = {"<": "≤", "≤": "≤", ">": "≥", "≥": "≥"}
FAMILIAR = {"m", "n", "k", "d", "H", "eps", "delta"}


@dataclass(eq=False)
class Link:
    """A fact is claimed for the whole range, and a condition ties m to δ. A constraint is a condition on other
    letters, with an arrow to or from it. A declaration gives a letter a value or a limit."""

    statement: Statement
    index: int
    role: Role = "scrap"
    formula: Formula | None = None
    qualifiers: list[Formula] = field(default_factory=list)  # such as the x ≤ 1 of "… for x ≤ 1"

    @property
    def line(self) -> int:
        return self.statement.lines[self.index]

    @property
    def sign(self) -> str:
        return self.statement.signs[self.index]

    @property
    def sides(self) -> list[Side]:
        return self.statement.sides[self.index : self.index + 2]

    @property
    def claim(self) -> Formula:
        assert self.formula is not None
        return self.formula


def size_letter(statements: Sequence[Statement], parameters: Collection[Var]) -> Var:
    """m, or else the letter that the writer solves for or raises to."""
    terms = [side.term for statement in statements for side in statement.sides if side.term is not None]
    used = set(variables(*terms))
    return next((x for x in (M, Var("N"), Var("n")) if x in used and x not in parameters and _counts(x, terms)), M)


def _counts(letter: Var, terms: list[Term]) -> bool:
    raised = (part.args[-1] for term in terms for part in term.walk() if isinstance(part, Exp | Pow))
    return letter == M or letter in terms or any(letter in variables(exponent) for exponent in raised)


def chains(statements: Sequence[Statement], size: Var) -> list[list[Link]]:
    """The links of each statement, with their roles and qualifiers."""
    found = [[_link(statement, index, size) for index in range(len(statement.signs))] for statement in statements]
    main = [chain for chain in found if chain and not chain[0].statement.is_remark]
    for before, after in pairwise(main):
        if after[0].statement.arrow and _could_constrain(before) and _could_constrain(after):
            before[0].role = after[0].role = "constraint"
    for before, chain, after in zip(main, main[1:], main[2:], strict=False):
        if _has_lost_delta(before, chain, after, size):
            chain[0].role = "condition"
    _attach_qualifiers(statements, found)
    return found


def _has_lost_delta(before: list[Link], chain: list[Link], after: list[Link], size: Var) -> bool:
    """e^(−mε/4) ≤ ε/4, in the middle of solving for m, is a condition in which δ has gone astray."""
    if len(chain) > 1 or chain[0].role != "fact" or before[-1].role != "condition" or size in before[-1].claim.args:
        return False
    is_one_sided = sum(size in variables(side) for side in chain[0].claim.args) == 1
    later = [link.formula for link in after if link.formula is not None]
    return is_one_sided and bool(later) and DELTA not in variables(chain[0].claim, *later)


def _link(statement: Statement, index: int, size: Var) -> Link:
    link = Link(statement, index)
    left, right = (side.term for side in link.sides)
    if left is None or right is None:
        link.role = "unreadable" if _is_meant_as_algebra(link, size) else "scrap"
        return link
    formula = RELATION_KINDS[link.sign](left, right)
    assert isinstance(formula, Formula)
    if isinstance(formula, Le | Lt | Eq) and isinstance(left, LeastSize):
        formula = Ge(size, right)
    link.formula, link.role = formula, _role(formula, link, size)
    if cues.denies(statement.cue) or (statement.is_remark and link.role not in ("condition", "declaration")):
        link.role = "scrap"
    return link


def _role(formula: Formula, link: Link, size: Var) -> Role:
    if any(isinstance(part, Growth | LeastSize) for part in formula.walk()):
        return "growth"
    if any(isinstance(part, OPAQUE) for part in formula.walk()):
        return "opaque"
    on_left, on_right = (set(variables(side)) for side in formula.args)
    shared, one_sided = on_left & on_right, on_left ^ on_right
    if size in one_sided and _only_declares(formula, size, shared):
        return "declaration"
    if size in one_sided and (not shared or DELTA in one_sided or size in formula.args):
        return "condition"
    if size in shared and DELTA in one_sided and not isinstance(formula, Eq):
        return "condition"
    if _declares(link, formula, shared):
        return "declaration"
    if _is_stray(formula, link.statement, size):
        return "scrap"
    return "declaration" if one_sided and not shared and cues.supposes(link.statement.cue) else "fact"


def _only_declares(formula: Formula, size: Var, shared: set[Var]) -> bool:
    """m ≥ 1 and x = mε/4 mention m, but set no condition on it. β is left out, since people write it for δ."""
    if not isinstance(formula, Eq):
        return size in formula.args and any(integer_literal(side) in (0, 1) for side in formula.args)
    lone = [side for side in formula.args if isinstance(side, Var) and side not in (size, *shared)]
    return any(letter.name not in (*FAMILIAR, "beta") for letter in lone)


def _is_stray(formula: Formula, statement: Statement, size: Var) -> bool:
    """Signs in a sentence that nothing marks as mathematics, such as the 0 < 6 of a badly scanned page."""
    if statement.is_display or statement.is_delimited or _has_function(formula):
        return False
    letters = set(variables(formula))
    return not letters & {size, EPS, DELTA} if letters else not isinstance(formula, Eq | Approx)


def _has_function(formula: Formula) -> bool:
    return any(isinstance(part, Ln | Log | Exp) for part in formula.walk())


def _declares(link: Link, formula: Formula, shared: set[Var]) -> bool:
    """A lone letter against something that it is not in: n = 9, p ≥ ε/4, 0 < x ≤ 1, ε = δ = 0.05."""
    lone = [side for side in formula.args if isinstance(side, Var) and side not in shared]
    if link.index == 0 or not lone or len(link.statement.sides) > _LONGEST_DECLARATION:
        return link.index == 0 and bool(lone)
    terms = [side.term for side in link.statement.sides]
    if all(term is not None and (isinstance(term, Var) or not variables(term)) for term in terms):
        return True
    return len(terms) == 3 and formula.args[0] in lone and not isinstance(formula, Eq)


def _could_constrain(chain: list[Link]) -> bool:
    if len(chain) > 1 or chain[0].role not in ("fact", "declaration", "constraint"):
        return False
    claim = chain[0].claim
    left, right = (set(variables(side)) for side in claim.args)
    plain = not _has_function(claim)
    unfamiliar = not {letter.name for letter in left | right} & FAMILIAR
    return not isinstance(claim, Approx) and bool(left | right) and (not left & right or (plain and unfamiliar))


def _is_meant_as_algebra(link: Link, size: Var) -> bool:
    """Sets, logic and scraps in a sentence are no steps, so it is no fault that they cannot be read."""
    statement, tokens = link.statement, scan(" ".join(side.text for side in link.sides))
    names = {token.text for token in tokens if token.kind == "NAME"}
    if (size.name in names and names & {"eps", "delta"}) or any(len(side.text) > MAX_CHARACTERS for side in link.sides):
        return True
    of_sets = any(token.kind in ("SET", "IN", "AND", "OR", "ACCENT") or token.text == "\\{" for token in tokens)
    head = statement.sides[0].term
    defines = statement.signs == ["="] and isinstance(head, Var | Quantity) and head not in (size, EPS, DELTA)
    if statement.is_display and not of_sets and not defines:
        return statement.is_delimited or size.name in names or bool(names & {"eps", "delta"})
    return not of_sets and size.name in names and any(re.fullmatch("ln|log|exp", token.text) for token in tokens)


def _attach_qualifiers(statements: Sequence[Statement], found: list[list[Link]]) -> None:
    """A declaration right after a statement, behind "for" or "where", is about that statement."""
    target: list[Link] = []
    for statement, chain in zip(statements, found, strict=True):
        declared = [link.claim for link in chain if link.role == "declaration"]
        declared += [statement.formula] if statement.formula is not None and variables(statement.formula) else []
        if not declared:
            target = target if statement.is_remark else chain
        elif statement.is_remark or cues.qualifies(statement.cue):
            is_for_one_row = statement.is_remark and len({link.line for link in target}) > 1
            for link in target[-1:] if is_for_one_row else target:
                link.qualifiers += declared
        else:
            target = []
