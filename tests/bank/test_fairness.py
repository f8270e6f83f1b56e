"""Homework can be neither looked up nor guessed, and sound working earns its marks."""

import random
from decimal import Decimal
from math import log

import pytest

from course.check import blind_guess, parts_of
from course.judge import Judge
from tests.bank.formulas import inputs
from workedout.bank import Homework, accepted_range, best_guess, practice_variants, read_bank

BANK = read_bank()
MOST_FOR_A_GUESS = {"number": 0.05, "choice": 0.7}


def set_to(students, name):
    homework = Homework(BANK[name])
    return [homework.variant(f"student {n}") for n in range(students)]


def solved_on_the_site(name, variants):
    solved = [inputs(name, each) for each in practice_variants(BANK[name])]
    return [each.question for each in variants if inputs(name, each) in solved]


def test_a_problem_with_few_variants_sets_none_that_the_site_solves():
    assert solved_on_the_site("chance-or-skill", set_to(120, "chance-or-skill")) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", BANK)
def test_no_answer_can_be_looked_up_or_guessed(name):
    """A small class overstates its best guess, so a larger one is drawn only if need be."""
    homework, variants = Homework(BANK[name]), []
    for size in 250, 500, 1000, 2000:
        variants += [homework.variant(f"trial {n}") for n in range(len(variants), size)]
        judged = [alike for alike in parts_of(variants) if alike[0].key]
        shares = [(alike[0], blind_guess(alike)[1]) for alike in judged]
        easy = [(p.name, share) for p, share in shares if share > MOST_FOR_A_GUESS[p.kind]]
        if not easy:
            break
    assert easy == []
    assert solved_on_the_site(name, variants) == []
    assert all(len({part.key.get("figures") for part in alike}) == 1 for alike in judged)


def kept(number):
    return float(f"{float(number):.3g}")


def posterior_by_hand(priors, thetas, ones, zeros, i):
    likelihoods = [kept(theta**ones * (1 - theta) ** zeros) for theta in thetas]
    products = [kept(p * each) for p, each in zip(priors, likelihoods, strict=True)]
    return products[i] / kept(sum(products))


def log_ratio_by_hand(n, k, low, high):
    return k * kept(log(high / low)) + (n - k) * kept(log((1 - high) / (1 - low)))


@pytest.mark.parametrize(
    ("name", "by_hand"),
    [("multiply-add-divide", posterior_by_hand), ("a-long-record", log_ratio_by_hand)],
)
def test_working_kept_to_three_figures_earns_the_marks_with_any_number_of_digits(name, by_hand):
    judge, lost = Judge(), []
    for variant in set_to(120, name):
        for digits in 3, 4, 8:
            typed = f"{by_hand(*inputs(name, variant)):#.{digits}g}".rstrip(".")
            if judge(typed, variant.parts[0].key).verdict != "right":
                lost.append((typed, variant.parts[0].key["answer"]))
    assert lost == []


def test_the_accepted_range_ends_where_the_judge_does():
    judge, rng = Judge(), random.Random(0)
    for answer in [0.613246, 0.09996, 1.0, -27.8, *(10 ** rng.uniform(-4, 4) for _ in range(20))]:
        for figures in 2, 3, 5:
            key = {"answer": answer, "figures": figures, "mistakes": []}
            low, high = accepted_range(answer, figures)
            nudge = (high - low) * Decimal("0.001")
            typed = [low - nudge, low + nudge, high - nudge, high + nudge]
            is_right = [judge(f"{each:.15f}", key).verdict == "right" for each in typed]
            assert is_right == [False, True, True, False], key


def test_the_best_guess_lies_in_the_most_ranges():
    ranges = [(Decimal(low), Decimal(high)) for low, high in [(0, 2), (5, 9), (1, 7), (7, 8)]]
    assert best_guess(ranges) == (7, 0.75)
