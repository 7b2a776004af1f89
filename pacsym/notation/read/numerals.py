"""Digits: 13,492 is one number, 175{,}3 is another, and \\frac12 holds two."""

import re
from dataclasses import replace

from pacsym.notation.read.brackets import item_end
from pacsym.notation.read.context import ReadingContext
from pacsym.notation.read.faults import Fault
from pacsym.notation.read.lexer import Token
from pacsym.notation.read.vocabulary import TAKE_SEVERAL
from pacsym.terms import Num, integer_from_text

_NUMERAL = re.compile(r"(\d*)(?:\.(\d+))?(?:e([-+]?\d+))?(%?)")
_THOUSANDS = re.compile(r"\d{3}(\.\d+)?%?")
_THIN_SPACES = ("\\,", "\u2009", "\u202f")


def numeral(text: str) -> Num:
    match = _NUMERAL.fullmatch(text)
    assert match is not None
    whole, decimals, exponent, percent = match.groups("")
    power = integer_from_text(exponent.lstrip("+") or "0")
    return Num(integer_from_text(whole + decimals), power - len(decimals) - 2 * len(percent))


def split_fraction_digits(tokens: list[Token]) -> list[Token]:
    """An argument of \\frac with no braces is one digit."""
    tokens = list(tokens)
    index = 0
    while index < len(tokens):
        place = index + 1
        for is_top in (True, False) if tokens[index].kind == "FRACTION" else ():
            if place < len(tokens) and (token := tokens[place]).kind == "NUMBER" and len(token.text) > 1:
                if not (is_top and re.fullmatch(r"\d\d", token.text)):
                    raise Fault("\\frac takes one digit unless it is given braces; add them", token.start)
                tokens[place : place + 1] = [replace(token, text=digit) for digit in token.text]
            place = item_end(tokens, place)
        index += 1
    return tokens


def join_digit_groups(tokens: list[Token], context: ReadingContext) -> list[Token]:
    joined: list[Token] = []
    owners = [""]  # what stands before each open bracket
    comparisons = sum(token.kind == "RELATION" for token in tokens)
    for token in tokens:
        if token.kind == "OPEN":
            owners.append(joined[-1].text if joined else "")
        elif token.kind == "CLOSE":
            owners.pop()
        width = _separator_width(joined, token, context.text)
        if width is not None:
            head = joined[-width - 1]
            typed = context.typed(head.start, token.end)
            grouped = _THOUSANDS.fullmatch(token.text) and (
                head.extra == "grouped" or re.fullmatch(r"[1-9]\d?\d?", head.text)
            )
            is_listed = width == 1 and not (grouped and token.text.startswith("0"))
            if is_listed and (owners[-1] in (*TAKE_SEVERAL, "∈") or (owners[-1] == "log" and not grouped)):
                if grouped or re.match(r"0\d", token.text):
                    context.note(f"The comma in {typed} is taken to part two numbers.")
            elif grouped:
                token = Token("NUMBER", head.text + token.text, head.start, token.end, "grouped")
                del joined[-width - 1 :]
                if width:
                    context.note("A comma before three digits is taken to part thousands.")
            elif head.extra is None and "." not in token.text and (width == 3 or (width and comparisons < 2)):
                token = Token("NUMBER", f"{head.text}.{token.text}", head.start, token.end)
                del joined[-width - 1 :]
                context.note(f"{typed} is read as {token.text}.")
        joined.append(token)
    return joined


def _separator_width(before: list[Token], token: Token, text: str) -> int | None:
    """How many tokens stand between a whole number and these digits, if they may be one numeral."""
    if token.kind != "NUMBER" or not token.text[0].isdigit():
        return None
    for width, separators in ((0, _THIN_SPACES), (1, (",", ",\\!")), (3, ("{,}",))):
        if len(before) > width and (head := before[-width - 1]).kind == "NUMBER" and head.text.isdigit():
            is_argument = len(before) > width + 1 and before[-width - 2].kind in ("FRACTION", "UNDERSCORE", "CARET")
            if text[head.end : token.start] in separators and not is_argument:
                return width
    return None
