"""A document's own macros, expanded with every line kept in its place."""

import re
from dataclasses import dataclass

from pacsym.errors import TooLarge

_DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|providecommand|DeclareRobustCommand|DeclareMathOperator|DeclarePairedDelimiter|g?def|let)"
    r"\*?\s*\{?\s*\\(?P<name>[A-Za-z]+)\s*\}?\s*(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]\n]*)\])?|(?P<marks>(?:#\d)*))=?"
)
_COMMAND = re.compile(r"\\([A-Za-z]+|.)")
_ARGUMENT = re.compile(r"\s*(\\[A-Za-z]+|\\.|[^\s])", re.DOTALL)
_OPTION = re.compile(r"\[([^\]\n]*)\]")
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_MAX_DEPTH = 20
_MAX_ARGUMENT = 10_000
_MAX_WORK = 3_000_000  # characters made or searched, with a fixed charge for each use
_MEANINGS_KEPT = {"Pr", "P", "Prob", "prob", "ln", "log", "exp", "epsilon", "le", "ge", "leq", "geq"}


@dataclass(frozen=True)
class _Macro:
    body: str
    count: int = 0
    default: str | None = None


def expand_macros(text: str) -> str:
    return _Expander().expand(text, 0)


class _Expander:
    def __init__(self) -> None:
        self.macros: dict[str, _Macro] = {}
        self.work = 0

    def expand(self, text: str, depth: int) -> str:
        pieces, position = [], 0
        while command := _COMMAND.search(text, position):
            start, end = command.span()
            made = command[0]
            if definition := _DEFINITION.match(text, start):
                made, end = "", self._define(definition)
            elif command[1] in self.macros and depth < _MAX_DEPTH:
                body, end = self._use(self.macros[command[1]], text, end)
                self._charge(len(body) + 30, command[0])
                made = self.expand(body.replace("\n", " "), depth + 1)
                made += " " * bool(re.search(r"\\[A-Za-z]+$", made[-30:]))
            pieces += [text[position:start], made, "\n" * (text.count("\n", start, end) - made.count("\n"))]
            position = end
        return "".join(pieces) + text[position:]

    def _define(self, definition: re.Match[str]) -> int:
        name, how = definition["name"], definition["how"]
        body, end = self._argument(definition.string, definition.end())
        macro = _Macro(body, int(definition["count"] or len(definition["marks"] or "") // 2), definition["default"])
        if how == "DeclareMathOperator":
            macro = _Macro(f"\\operatorname{{{body}}}")
        elif how == "DeclarePairedDelimiter":
            closing, end = self._argument(definition.string, end)
            macro = _Macro(f"{body} #1{closing} ", 1, None)
        is_restyling = name in _MEANINGS_KEPT and not macro.count  # such as \let\epsilon\varepsilon
        if not is_restyling and not (how == "providecommand" and name in self.macros):
            self.macros[name] = macro
        return end

    def _use(self, macro: _Macro, text: str, position: int) -> tuple[str, int]:
        values = []
        position += bool(macro.count) and text.startswith("*", position)
        if macro.default is not None:
            option = _OPTION.match(text, position)
            values.append(option[1] if option else macro.default)
            position = option.end() if option else position
        while len(values) < macro.count:
            value, position = self._argument(text, position)
            values.append(value)
        self._charge(macro.body.count("#") * max(map(len, values), default=0), "a macro")
        spaced = re.sub(r"(\\[A-Za-z]+)#", r"\1 #", macro.body)
        return re.sub(r"#([1-9])", lambda mark: "".join(values[int(mark[1]) - 1 :][:1]), spaced), position

    def _argument(self, text: str, position: int) -> tuple[str, int]:
        first = _ARGUMENT.match(text, position)
        if first is None or first[1] != "{":
            return (first[1] + " " * (len(first[1]) > 2), first.end()) if first else ("", position)
        depth = 0
        for brace in _BRACES.finditer(text, first.start(1), position + _MAX_ARGUMENT):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if depth == 0:
                return text[first.end() : brace.start()], brace.end()
        self._charge(10 * _MAX_ARGUMENT, "a macro whose brace is never closed")
        return "", position

    def _charge(self, work: int, cause: str) -> None:
        self.work += work
        if self.work > _MAX_WORK:
            raise TooLarge(f"the document's macros expand to too much text, at {cause}; does one call itself?")
