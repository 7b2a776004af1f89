"""Links to the page keep working: each route, and each field of its address."""

import html
import re

import pytest

VARIANT = 'title = "Five"\n[[strips]]\ncount = 5'
WRONG_STEP = "$4e^{-m eps/4} <= delta$\n$e^{-m eps/4} <= delta$"
CLASS = "who,Q1,Q2\ns001,1/eps,(4/eps) ln(4/delta)\n"

# The sizes are ⌈(k/ε) ln(k/δ)⌉ for k strips, and ⌈(1/ε) ln(3^n/δ)⌉ for counting.
PAGES = [
    ("/", {}, "351"),
    ("/", {"problem": "monomial", "set.n": "9", "eps": "0.01", "delta": "0.01"}, "13492"),
    ("/", {"problem": "own", "variant": VARIANT}, "461"),
    ("/", {"problem": "monomial", "proof": "counting"}, "bad hypothesis"),
    ("/", {"form": "failure", "detail": "brief"}, "take logarithms and rearrange"),
    ("/", {"m": "1234", "against": "delta", "distribution": "skewed", "seed": "7"}, "1234."),
    ("/check", {"answer": "(4/eps) ln(1/delta)"}, "Invalid"),
    ("/check", {"answer": "(4/a) ln(4/delta)", "rename": "a=eps", "assume": "delta < 1/7; eps < 1/9"}, "1/7"),
    ("/check", {"answer": "351", "question.eps": "0.05", "question.delta": "0.05"}, "Valid"),
    ("/check", {"steps": WRONG_STEP, "alone": "on"}, "Wrong"),
    ("/reading", {"answer": "N >= 1/eps"}, "is read as the sample size"),
    ("/grade", {"example": "on", "points.same": "7.25", "too_loose": "2"}, "7.25"),
]


def words(reply):
    assert reply.status_code == 200
    return html.unescape(re.sub(r"<[^>]*>", "", reply.text))


@pytest.mark.parametrize(("path", "fields", "expected"), PAGES)
def test_pages(client, path, fields, expected):
    assert expected in words(client.get(path, params=fields))


def test_a_class_file_is_posted_with_its_columns(client):
    reply = client.post("/grade", data={"column": "Q2", "id_column": "who"}, files={"file": ("class.csv", CLASS)})
    assert "1 valid" in words(reply)
    assert "s001" in words(reply)


@pytest.mark.parametrize(
    ("path", "kind", "start"),
    [
        ("/plot.svg?kind=failure", "image/svg+xml", b"<?xml"),
        ("/plot.pdf?kind=ladder&against=delta", "application/pdf", b"%PDF"),
        ("/plot.png?kind=sample&m=9&distribution=atoms&seed=2", "image/png", b"\x89PNG"),
        ("/static/page.css", "text/css", b""),
        ("/static/page.js", "text/javascript", b""),
        ("/static/example-class.csv", "text/csv", b""),
    ],
)
def test_files(client, path, kind, start):
    reply = client.get(path)
    assert (reply.status_code, reply.headers["content-type"].partition(";")[0]) == (200, kind)
    assert reply.content.startswith(start)
