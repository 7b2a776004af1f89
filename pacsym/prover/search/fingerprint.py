"""A text for a term's normal form that does not depend on the order in which its atoms were met."""

from typing import Any

from pacsym.prover.search.context import Context
from pacsym.prover.search.polynomials import Poly
from pacsym.terms import Term


def normal_text(context: Context, term: Term) -> str:
    ratio = context.forms.ratio(term)
    top, bottom = _monomials(context, ratio.top), _monomials(context, ratio.bottom)
    unit = bottom[0][1]
    return "/".join("(" + " + ".join(f"{size / unit} {name}" for name, size in side) + ")" for side in (top, bottom))


def _monomials(context: Context, poly: Poly) -> list[tuple[str, Any]]:
    def atom_text(atom: Term) -> str:
        inner = [normal_text(context, part) if isinstance(part, Term) else repr(part) for part in atom.args]
        return f"{type(atom).__name__}[{', '.join(inner)}]" if inner else repr(atom)

    return sorted(
        (" ".join(sorted(f"{atom_text(context.atoms.terms[atom])}^{power}" for atom, power in powers)), size)
        for size, powers in context.atoms.monomials(poly)
    )
