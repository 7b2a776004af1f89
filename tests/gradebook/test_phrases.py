import pytest

from pacsym.gradebook.phrases import without_stock_phrases


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("Answer: m > 4/eps", "m > 4/eps"),
        ("So, we need at least 4/eps training examples.", "m >= 4/eps"),
        ("Therefore $m \\ge 4/\\eps$\nsuffices.", "$m \\ge 4/\\eps$"),
        ("m should be at least 4/eps", "m >= 4/eps"),
        ("The sample complexity is O(1/eps)", "O(1/eps)"),
        ("351 samples are enough", "351"),
        ("≥ 4/eps", "m >= 4/eps"),
        ("Ans: 4/eps", "4/eps"),
        ("I think that m > 4/eps, by the union bound.", "m > 4/eps"),
        ("By Hoeffding’s inequality, any m >= 4/eps works", "m >= 4/eps"),
        ("m is greater than or equal to 4/eps", "m >= 4/eps"),
        ("It is enough to draw more than 4/eps points", "m > 4/eps"),
        ("m = 4/eps samples are needed", "m = 4/eps"),
    ],
)
def test_stock_phrases_are_dropped(typed, left):
    assert without_stock_phrases(typed) == left


@pytest.mark.parametrize(
    "typed",
    [
        "m > 4/eps is not enough",
        "at most 4/eps",
        "4/eps fails",
        "no more than 4/eps",
        "m is less than or equal to 4/eps",
        "any of 4/eps, 8/eps",
        "4/eps by 2",
        "not at least 4/eps",
        "so",
        "4/eps\n+ 1",
        "4/eps.",
        "some",
    ],
)
def test_other_words_stay(typed):
    assert without_stock_phrases(typed) == typed
