"""Which keys a question may have."""

import pytest

from workedout.runtime import answer_keys


@pytest.mark.parametrize(
    ("right", "wrong", "figures", "clash"),
    [
        ("1/3", "0.334", 2, True),
        ("1/3", "0.334", 3, False),
        ("1/8", "0.13", 2, True),
        ("0.0996", "0.104", 2, True),
        ("1024", "1023", 2, False),
        ("9", "9.0", 2, True),
        ("9", "9.04", 2, True),
        ("0", "1e-9", 2, False),
    ],
)
def test_which_mistakes_are_too_near_the_answer(right, wrong, figures, clash):
    if clash:
        with pytest.raises(answer_keys.QuestionError, match="judged right"):
            answer_keys.number_key(right, {"x": wrong}, figures)
    else:
        assert answer_keys.number_key(right, {"x": wrong}, figures)["mistakes"] == [float(wrong)]


@pytest.mark.parametrize(
    ("value", "choice"), [("9", "few"), ("11", "some"), ("1/2", "few"), ("1e9", "some")]
)
def test_the_nearest_choice_is_nearest_by_ratio(value, choice):
    assert (
        answer_keys.nearest_choice(value, ["1", "100", "inf"], ["few", "some", "endless"]) == choice
    )


@pytest.mark.parametrize(
    ("value", "near"), [("0", ["1", "2"]), ("-1", ["1", "2"]), ("1", ["1"]), ("1", ["1", "two"])]
)
def test_near_needs_a_comparable_number_for_each_choice(value, near):
    with pytest.raises(answer_keys.QuestionError, match="a number for each choice"):
        answer_keys.nearest_choice(value, near, ["few", "some"])


@pytest.mark.parametrize("text", ["nan", "inf", "True"])
def test_an_answer_must_be_a_finite_number(text):
    with pytest.raises(answer_keys.QuestionError, match="not a finite number"):
        answer_keys.number_key(text, {}, 2)


def test_the_answer_must_be_one_of_the_choices():
    with pytest.raises(answer_keys.QuestionError, match="'3' is not one of the choices"):
        answer_keys.choice_key("3", {}, ["1", "2"])


def test_a_large_answer_is_shown_without_an_exponent():
    assert answer_keys.number_key("2786.4", {}, 3)["shown"] == "about 2790"
