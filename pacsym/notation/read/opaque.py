"""Probabilities, sums and quantities such as error(h): each becomes one token, whatever words it holds."""

from pacsym.notation.informal import Quantity
from pacsym.notation.read.brackets import item_end, top_level
from pacsym.notation.read.context import ReadingContext
from pacsym.notation.read.events import limits, probability, run_of, scripts_end, wording
from pacsym.notation.read.lexer import Token
from pacsym.terms import Prob, SumProb

_FACTORS = {"m", "n", "k", "d", "H", "N", "e", "eps", "delta", "O", "Theta", "Omega"}
MEASURES = {"err", "error", "Err", "Error", "risk", "Risk", "loss"}


def fold_opaque(tokens: list[Token], context: ReadingContext) -> list[Token]:
    folded, index = [], 0
    while index < len(tokens):
        token, bracket = tokens[index], scripts_end(tokens, index + 1)
        is_script = index > 0 and tokens[index - 1].kind in ("UNDERSCORE", "CARET") and token.kind == "NAME"
        applied = bracket < len(tokens) and tokens[bracket].is_("OPEN", "(", "[", "\\{", "{") and not is_script
        end = index + 1
        if applied and (token.kind == "PROBABILITY" or _is_measure(tokens, index, bracket, context)):
            end = item_end(tokens, bracket)
            term = probability(tokens[bracket + 1 : end - 1], context)
            token = Token("OPAQUE", "P", token.start, tokens[end - 1].end, term)
        elif token.is_("BIG", "Σ", "∏") or (token.is_("NAME", "Sigma") and bracket > end) or token.is_("WORD", "sum"):
            end, sign = bracket, "∏" if token.text == "∏" else "Σ"
            token = Token("FUNCTION", sign, token.start, tokens[end - 1].end, limits(tokens[index + 1 : end], context))
        elif context.in_derivation and not is_script and (stop := _quantity_end(tokens, index)):
            end, words = stop, wording(tokens[index:stop])
            token = Token("OPAQUE", words, token.start, tokens[end - 1].end, Quantity(words))
        folded.append(token)
        _fold_dotted_sum(folded)
        index = end
    return folded


def _fold_dotted_sum(tokens: list[Token]) -> None:
    """P[A₁] + P[A₂] + … + P[Aₖ], at the end of the tokens, as one sum."""
    is_dotted = [token.text for token in tokens[-5:]] == ["P", "+", "…", "+", "P"]
    if not is_dotted or not isinstance(last := tokens[-1].extra, Prob):
        return
    for start in (-5, -7):
        if len(tokens) < -start or not isinstance(first := tokens[start].extra, Prob) or tokens[start + 1].text != "+":
            return
        stands_alone = len(tokens) == -start or tokens[start - 1].kind in ("RELATION", "OPEN")
        if stands_alone and (members := run_of(first.event, last.event)) is not None:
            tokens[start:] = [Token("OPAQUE", "Σ", tokens[start].start, tokens[-1].end, SumProb(members))]
            return


def _is_measure(tokens: list[Token], index: int, bracket: int, context: ReadingContext) -> bool:
    """P(A), or a distribution applied to an event, as in Dᵐ({S : err > ε})."""
    name = tokens[index].text
    if name not in ("P", "D") or name in context.names or name in context.rename or tokens[bracket].text == "{":
        return False
    is_raised = tokens[index + 1].kind == "CARET"
    if (context.in_derivation and is_raised) or (name == "P" and not is_raised):
        return True
    return any(token.kind in ("RELATION", "SET", "BIG") for token in tokens[bracket : item_end(tokens, bracket)])


def _quantity_end(tokens: list[Token], index: int) -> int | None:
    """Where a quantity that starts here ends."""
    token = tokens[index]
    if token.kind not in ("NAME", "WORD", "ACCENT"):
        return None
    head_end = item_end(tokens, index + 1) if token.kind == "ACCENT" else index + 1
    bracket = scripts_end(tokens, head_end)
    if bracket < len(tokens) and tokens[bracket].is_("OPEN", "(", "["):
        end = item_end(tokens, bracket)
        inner = tokens[bracket + 1 : end - 1]
        if token.kind != "NAME" or token.text in MEASURES or token.text == "E":
            return end
        raised = any(part.kind == "CARET" for part in tokens[head_end:bracket])
        is_sum = any(inner[place].kind == "SIGN" for place in top_level(inner))
        of_hypothesis = [part.text for part in inner[:1]] == ["h"]
        if of_hypothesis or not (token.text in _FACTORS or raised or is_sum):
            return end
    return bracket if token.kind == "ACCENT" or token.text in MEASURES else None
