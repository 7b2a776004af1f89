"""What `derive` writes must pass `steps`."""

import pytest

import pacsym
from pacsym.problems.library import builtin_names, load_problem

PROOFS = [(name, proof.name) for name in builtin_names() for proof in load_problem(name).proofs]


@pytest.mark.parametrize(("name", "proof"), PROOFS)
@pytest.mark.parametrize(("form", "strict", "detail"), [("success", False, "full"), ("failure", True, "brief")])
def test_our_own_derivations_pass(name, proof, form, strict, detail):
    derivation = pacsym.derive(name, proof=proof, form=form, strict=strict, detail=detail)
    for text in (derivation.latex(), derivation.markdown(), derivation.text()):
        report = pacsym.check_steps(text)
        assert report.status == "ok", report.text()
        assert sum(step.status == "ok" for step in report.steps) >= 3
