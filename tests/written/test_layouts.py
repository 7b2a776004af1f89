"""One derivation in many layouts, with a slip at each line in turn. Later lines go on from the slip."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pacsym

# With the count c of strips, and the mass ε/k of each. A slip makes c smaller or k smaller from its line on.
LINES = [
    (r"{c}(1-\frac{{\epsilon}}{{{k}}})^m", r"\le", r"\delta"),
    (r"{c}e^{{-m\epsilon/{k}}}", r"\le", r"\delta"),
    (r"e^{{-m\epsilon/{k}}}", r"\le", r"\frac{{\delta}}{{{c}}}"),
    (r"-\frac{{m\epsilon}}{{{k}}}", r"\le", r"\ln\frac{{\delta}}{{{c}}}"),
    (r"m\epsilon/{k}", r"\ge", r"\ln({c}/\delta)"),
    ("m", r"\ge", r"\frac{{{k}}}{{\epsilon}}\ln\frac{{{c}}}{{\delta}}"),
]

# What opens the text, each line of it, and what closes it.
LAYOUTS = [
    ("", "{left} {sign} {right}", ""),
    ("", "$${left} {sign} {right}$$", ""),
    ("", r"so \({left} {sign} {right}\),", "and we are done."),
    ("", r"Next, \[ {left} {sign} {right} \tag{{7}} \] % 2 < 1", ""),
    ("", "{number}. ${left} {sign} {right}$ (by step {number})", ""),
    ("", "- {left} {sign} {right}", ""),
    ("", "({number})  {left}  {sign}  {right}    [as before]", ""),
    (r"\begin{align}", r"{left} &{sign} {right} \label{{eq:{number}}} \\", r"\end{align}"),
    (r"\begin{align*}", r"& {left} {sign} {right} && \text{{by $({number})$}} \\[1ex]", r"\end{align*}"),
    (r"$$\begin{array}{crcl}", r"\Leftarrow & {left} & {sign} & {right} \\", r"\end{array}$$"),
    (r"\begin{eqnarray*}", r"{left} & \stackrel{{({number})}}{{{sign}}} & {right} \mbox{{ ok}}\\", r"\end{eqnarray*}"),
    (r"\begin{itemize}", r"\item It is enough that $\displaystyle {left} {sign} {right}$.", r"\end{itemize}"),
    ("", r"\begin{{equation}} \boxed{{{left} {sign} {right}}} \end{{equation}}", ""),
]  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))
@settings(max_examples=6)
@given(slip=st.integers(1, len(LINES)), smaller=st.sampled_from("ck"))
def test_the_slip_is_found_at_its_line(layout, slip, smaller):
    opening, pattern, closing = layout
    rows = [opening]
    for index, line in enumerate(LINES):
        values = {"c": 4, "k": 4} | ({smaller: 2} if index >= slip else {})
        left, sign, right = (part.format(**values) for part in line)
        rows.append(pattern.format(left=left, sign=sign, right=right, number=index + 1))
    report = pacsym.check_steps("\n".join([*rows, closing]))
    expected = [(index + 2, "wrong" if index == slip else "ok") for index in range(1, len(LINES))]
    assert [(step.line, step.status) for step in report.steps] == expected, report.text()
