"""`verify`: replay a certificate with the kernel alone, and say what it proves."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pacsym.document.blocks import Document, Field, Fields
from pacsym.document.result import Result
from pacsym.document.signs import range_sign
from pacsym.errors import InputError
from pacsym.files import read_text
from pacsym.kernel.certificate import replay
from pacsym.kernel.theorem import Theorem
from pacsym.notation.print import to_text

MAX_CERTIFICATE_BYTES = 20_000_000


@dataclass(frozen=True)
class Verified(Result):
    """A theorem whose certificate has been replayed."""

    theorem: Theorem

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": "proved",
            "theorem": to_text(self.theorem.claim),
            "assumptions": list(map(to_text, self.theorem.assumptions)),
            "premises": [
                {"name": p.name, "text": p.text, "formula": to_text(p.formula)} for p in self.theorem.premises
            ],
            "steps": len(self.theorem.steps()),
        }

    def document(self) -> Document:
        theorem = self.theorem
        fields = [Field("Theorem", (theorem.claim,))]
        if theorem.assumptions:
            fields.append(Field("For", (range_sign(theorem.assumptions),)))
        for premise in theorem.premises:
            fields += [Field("Premise", (premise.formula,)), Field("", (f"{premise.name}: {premise.text}",))]
        assumed = "The premises are assumed, not proved." if theorem.premises else "It rests on no premise."
        fields.append(Field("Proved", (f"The kernel replayed all {len(theorem.steps())} steps. {assumed}",)))
        return Document((Fields(tuple(fields), "proved"),))

    def __repr__(self) -> str:
        return f"<theorem: {to_text(self.theorem.claim)}>"


def verify(certificate: Mapping[str, Any] | str | os.PathLike[str]) -> Verified:
    """Replay a certificate, given as a dict, as JSON text or as a path. A result that holds one will do too."""
    return Verified(replay(load_certificate(certificate)))


def load_certificate(source: Mapping[str, Any] | str | os.PathLike[str]) -> Any:
    content: Any = source
    if isinstance(source, str) and source.lstrip().startswith(("{", "[")):
        content = _from_json(source, "the certificate")
    elif isinstance(source, str | os.PathLike):
        content = _from_json(read_text(source, MAX_CERTIFICATE_BYTES), os.fspath(source))
    if isinstance(content, Mapping) and "format" not in content and ("certificate" in content or "status" in content):
        if content.get("certificate") is None:
            raise InputError("this result holds no certificate: only a proved or valid result has one")
        return content["certificate"]
    return content


def _from_json(text: str, name: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{name}, line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise InputError(f"{name} is nested too deeply, or holds a number that is too long") from None
