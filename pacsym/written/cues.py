"""What the words before a formula say about it. They decide which claim is checked, never whether it is true."""

import re

_FLAGS = re.IGNORECASE | re.MULTILINE
_SENTENCE_END = re.compile(r"[.!?]\s+(?=[A-Z])")
_WORD = re.compile(r"(?<![\\{A-Za-z])[A-Za-z]{2,}")
_NEW_PROBLEM = re.compile(
    r"\\(?:question|problem)\b|\\begin\{(?:problem|exercise|question)\}"
    r"|^[^\w\n]*(?:\w+\*?\{)?(?:problem|exercise|question|part|example) +\(?(?:\d+|[a-z]|[ivx]+)\b",
    _FLAGS,
)
_HEADING = re.compile(
    r"(?:\\(?:(?:sub)*section|chapter)\b|^ *#{1,6} |^ *\d+(?:\.\d+)+\.? +(?=[A-Z]))"
    r"(?!.{0,30}(?:proof|check|verif|step|solv|conclu|answer|result))",
    _FLAGS,
)
_ANOTHER_CASE = re.compile(
    r"\b(?:compar\w+|instead|alternativ\w+|another|similarly|whereas|contrast|analogous\w*|likewise|remark|in general"
    r"|generali[sz]\w+|VC|same argument|for (?:intervals|thresholds|monomials|boxes|circles|triangles|\w+ strips))\b",
    _FLAGS,
)
_GOAL = re.compile(r"\b(?:want|need|requir|impos|solv|goal|demand|would like|wish|suffices that|must have)", _FLAGS)
_SUPPOSITION = re.compile(
    r"\b(?:suppose|assum\w+|let|if|take|taking|choos\w+|pick\w*|given|whenever|provided)\b", _FLAGS
)
_DENIAL = re.compile(
    r"\b(?:not true|false|wrong|incorrect|mistake|not the case|cannot (?:say|claim|write)) (?:that|to \w+)\W*$", _FLAGS
)
_QUALIFIER = re.compile(
    r"[\W_]*(?:\\q?quad\W*)*(?:\\text\W*)?"
    r"(?:(?:which )?(?:holds?|is valid|is true|valid|true|suffices?|examples|samples) )*"
    r"(?:(?:for|where|when|whenever|if|with|at|provided|since|because|as|and|forall)"
    r"(?: all| any| every| that)?)?[\W_]*",
    re.IGNORECASE,
)


def word_count(cue: str) -> int:
    return len(_WORD.findall(cue))


def begins_a_problem(cue: str) -> bool:
    return bool(_NEW_PROBLEM.search(cue))


def has_heading(cue: str) -> bool:
    return bool(_HEADING.search(cue))


def turns_to_another_case(cue: str) -> bool:
    return bool(_ANOTHER_CASE.search(cue))


def states_a_goal(cue: str) -> bool:
    return bool(_GOAL.search(_last_sentence(cue)))


def supposes(cue: str) -> bool:
    return bool(_SUPPOSITION.search(_last_sentence(cue)))


def posits(cue: str) -> bool:
    """Such as "with only", before a sample size that is not claimed to suffice."""
    return bool(re.search(r"\b(?:with|if|suppose|given|only|when|for|at|but)\W*$", cue[-30:], re.IGNORECASE))


def denies(cue: str) -> bool:
    return bool(_DENIAL.search(cue[-80:]))


def qualifies(cue: str) -> bool:
    return (
        len(cue) < 80
        and word_count(cue.replace("\\forall", " forall")) + ("," in cue) > 0
        and bool(_QUALIFIER.fullmatch(cue) and not _SENTENCE_END.search(cue))
    )


def vouches_for_disjointness(cue: str) -> bool:
    return bool(re.search(r"(?<!not )\b(?:disjoint|mutually exclusive)", cue, _FLAGS))


def _last_sentence(cue: str) -> str:
    return _SENTENCE_END.split(cue[-300:])[-1]
