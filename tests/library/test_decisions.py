import math
import pickle
from collections import Counter, namedtuple
from decimal import Decimal
from fractions import Fraction as F
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from bayescore import Belief, Beta, Distribution, Gamma, Joint, Model, Normal, bernoulli, decide
from bayescore.number_game import tenenbaum
from tests.support.properties import REPEATABLE

pytestmark = pytest.mark.filterwarnings("error")

SKY = Distribution({"rain": 1, "dry": 3})
COSTS = {"umbrella": {"rain": 1, "dry": 1}, "none": {"rain": 10, "dry": 0}}


def guesses(actions, loss=lambda action, outcome: action != outcome):
    return {action: partial(loss, action) for action in actions}


def answers(decision):
    return dict(decision.expected_loss), decision.best, decision.value_of_information


def two_way(outcomes, **chances):
    return {h: dict(zip(outcomes, (p, 1 - p), strict=True)) for h, p in chances.items()}


def bowl(vanilla, chocolate):
    return lambda eaten: Distribution(
        {"v": vanilla - eaten.count("v"), "c": chocolate - eaten.count("c")}
    )


COOKIES = Belief(Model(two_way("vc", one=F(3, 4), two=F(1, 2)))).observe("v")
EATEN = Belief(Model.sequential({"one": bowl(30, 10), "two": bowl(20, 20)})).update(list("vvc"))
MONTY = Belief(Model(two_way((2, 3), first=F(1, 2), second=0, third=1))).observe(3)
TEST = Model(two_way("+-", cancer=F(98, 100), healthy=F(3, 100)))
PATIENT = Belief(TEST, {"cancer": 8, "healthy": 992})
TIED = Belief(bernoulli([F(1, 3), F(2, 3)])).update([1] * 5 + [0] * 5)


@pytest.mark.parametrize(
    ("distribution", "best", "chance"),
    [
        (COOKIES.posterior, ("one",), F(3, 5)),
        (COOKIES.predictive(), ("v",), F(13, 20)),
        (EATEN.posterior, ("one",), F(87, 163)),
        (EATEN.predictive(), ("v",), F(3804, 6031)),
        (MONTY.posterior, ("second",), F(2, 3)),
        (MONTY.predictive(), (3,), F(5, 6)),
        (PATIENT.observe("+").posterior, ("healthy",), F(186, 235)),
        (PATIENT.update(["+", "+"]).posterior, ("cancer",), F(2401, 2680)),
        (PATIENT.update(["+", "+"]).predictive(), ("+",), F(47227, 53600)),
        (TIED.posterior, (F(1, 3), F(2, 3)), F(1, 2)),
    ],
)
def test_the_best_guess_in_classic_problems(distribution, best, chance):
    decision = decide(distribution, guesses(distribution))
    assert decision.best == best
    assert decision.expected_loss[best[0]] == decision.value_of_information == 1 - chance


def test_a_patient_who_is_probably_healthy_is_treated():
    loss = {"treat": {"cancer": 0, "healthy": 1}, "wait": {"cancer": 20, "healthy": 0}}
    expected = {"treat": F(186, 235), "wait": F(980, 235)}
    decision = decide(PATIENT.observe("+").posterior, loss)
    assert answers(decision) == (expected, ("treat",), F(186, 235))


def test_bayes_optimal_against_gibbs():
    votes = Distribution({0: 4, 1: 3, 2: 3}).map("+--".__getitem__)
    decision = decide(votes, guesses("+-") | {"Gibbs": lambda truth: 1 - votes[truth]})
    assert answers(decision)[:2] == ({"+": F(3, 5), "-": F(2, 5), "Gibbs": F(12, 25)}, ("-",))


@pytest.mark.parametrize(
    ("loss", "best"),
    [(lambda a, x: a != x, 0), (lambda a, x: abs(a - x), 1), (lambda a, x: (a - x) ** 2, 3)],
    ids=["mode", "median", "mean"],
)
def test_three_losses_give_three_estimates(loss, best):
    assert decide({0: 0.4, 1: 0.3, 9: 0.3}, guesses(range(10), loss)).best == (best,)


def test_the_newsvendor_stocks_a_quantile():
    demand = stats.binom(60, 0.3)
    loss = guesses(range(61), lambda stock, wanted: 3 * stock - 10 * min(stock, wanted))
    assert decide({k: demand.pmf(k) for k in range(61)}, loss).best == (demand.ppf(7 / 10),)


@settings(REPEATABLE, max_examples=60)
@given(
    st.lists(st.integers(0, 4), min_size=3, max_size=3).filter(any),
    st.lists(st.lists(st.integers(-3, 3), min_size=3, max_size=3), min_size=1, max_size=4),
    st.sampled_from([0, 1000, -(10**6)]),
)
def test_against_the_definition_in_fractions_and_in_floats(counts, tenths, shift):
    p, costs = np.array([F(n, sum(counts)) for n in counts]), np.array(tenths) * F(1, 10) + shift
    losses = dict(enumerate(costs @ p))
    best = tuple(a for a in losses if losses[a] == min(losses.values()))
    value = losses[best[0]] - costs.min(axis=0) @ p
    for p_kind, cost_kind in [(F, F), (float, F), (F, float), (float, float)]:
        loss = {a: dict(enumerate(map(cost_kind, row))) for a, row in enumerate(costs)}
        decision = decide(dict(enumerate(map(p_kind, p))), loss)
        found = [*decision.expected_loss.values(), decision.value_of_information]
        is_exact = p_kind is cost_kind is F
        assert decision.best == best
        assert found == pytest.approx([*losses.values(), value], rel=0, abs=0 if is_exact else 1e-8)
        assert {type(x) for x in found} == {F if is_exact else float}


def test_every_kind_of_exact_cost_stays_exact():
    loss = {"a": Decimal("0.1"), "b": lambda _: np.int64(2**62), "c": lambda x: np.where(x, 4, 0)}
    assert decide({0: 1, 1: 3}, loss).expected_loss == {"a": F(1, 10), "b": 2**62, "c": 3}


def test_one_float_among_the_costs_gives_floats():
    assert repr(decide(SKY, COSTS | {"stay in": 5.0}).expected_loss["none"]) == "2.5"


def test_a_tiny_probability_is_not_zero():
    posterior = Belief(bernoulli([0.25, 0.75])).update({1: 5000}).posterior
    assert decide(posterior, {"risky": {0.25: 2, 0.75: 1}, "safe": 1}).best == ("safe",)


def test_a_shared_cost_does_not_drown_a_difference():
    decision = decide({"a": 0.5, "b": 0.5}, {"x": {"a": 1e20, "b": 2}, "y": {"a": 1e20, "b": 1}})
    assert (decision.best, decision.value_of_information) == (("y",), 0)


def test_past_the_limit_of_exact_work_the_results_are_floats():
    loss = {"long": lambda k: F(1, k**40), "none": 0}
    decision = decide(Distribution.uniform(range(1, 301)), loss)
    assert answers(decision) == (pytest.approx({"long": 1 / 300, "none": 0}), ("none",), 0)
    assert isinstance(decision.expected_loss["none"], float)


def test_an_impossible_outcome_needs_no_cost_and_an_unlisted_one_may_have_one():
    loss = {"row": {1: 2, 7: 100}, "function": lambda x: F(3, x)}
    assert decide({0: 0, 1: 1}, loss).expected_loss == {"row": 2, "function": 3}


def test_typed_floats_find_their_outcomes_and_actions():
    decision = decide({F(57, 100): 1}, {F(1, 10): {0.57: 5}})
    assert decision.expected_loss[0.1] == 5


def test_named_parts_are_matched_by_name():
    joint, Flipped = Joint({(0, 1): 1, (1, 0): 3}, ["u", "v"]), namedtuple("Flipped", "v u")
    row = {Flipped(v=1, u=0): 4, Flipped(v=0, u=1): 0}
    series = pd.Series([4, 0], pd.MultiIndex.from_tuples(row, names=["v", "u"]))
    assert decide(joint, {"a": row, "b": series}).expected_loss == {"a": 1, "b": 1}


def test_a_posterior_over_concepts():
    belief = tenenbaum().observe(16)
    loss = {"say 17 belongs": lambda concept: 17 not in belief.members(concept)}
    assert decide(belief.posterior, loss).expected_loss == pytest.approx(
        {"say 17 belongs": 1 - 0.251772}, abs=1e-6
    )


@pytest.mark.parametrize(
    ("distribution", "loss", "kind", "cause"),
    [
        (PATIENT, COSTS, TypeError, "belief.posterior .* belief.predictive"),
        (Normal(0, 1), COSTS, TypeError, "Normal does not list them"),
        (stats.poisson(3), COSTS, TypeError, "does not list them"),
        ([0.25, 0.75], COSTS, TypeError, "mapping from outcome"),
        ({}, COSTS, ValueError, "at least one outcome"),
        ({"rain": 0, "dry": 0}, COSTS, ValueError, "all 0"),
        ({"rain": -1, "dry": 2}, COSTS, ValueError, "'rain' must not be negative"),
        ({"rain": math.nan}, COSTS, ValueError, "'rain' must be finite"),
        ({"rain": 0.25}, COSTS, ValueError, "sum to 0.25, not 1"),
        ({"rain": F(1, 2), "dry": F(3, 4)}, COSTS, ValueError, "sum to 5/4, not 1"),
        (SKY, {}, ValueError, "at least one action"),
        (SKY, [[1, 1], [10, 0]], TypeError, "mapping from action"),
        (SKY, pd.DataFrame(COSTS), TypeError, "either axis"),
        (SKY, lambda action, outcome: 0, TypeError, "lists the actions"),
        (SKY, {"a": [1, 2]}, TypeError, "mapping from outcome to the cost of 'a'"),
        (SKY, {"a": {"rian": 1, "dry": 0}}, ValueError, "no cost for 'rain'.*'rian', which is no"),
        (SKY, {"rain": {"a": 1}, "dry": {"a": 0}}, ValueError, "no cost for 'rain', 'dry'"),
        (SKY, {"a": pd.Series([1, 2], ["dry", "dry"])}, ValueError, "two costs for 'dry'"),
        (SKY, {"a": {"rain": "1", "dry": "?"}}, TypeError, r"'a'.*'\?'"),
        (SKY, {"a": {"rain": 1, "dry": math.nan}}, ValueError, "'a' for the outcome 'dry'.*nan"),
        (SKY, {"a": lambda sky: math.inf}, ValueError, "'a' for the outcome 'rain'.*inf"),
        (SKY, {"a": lambda sky: None}, TypeError, "'a' for the outcome 'rain'.*None"),
        (
            SKY,
            {"a": lambda sky: {"rain": 1}[sky]},
            ValueError,
            "'a' raised KeyError.*outcome 'dry'",
        ),
        (SKY, {"a": np.timedelta64(1, "h")}, TypeError, "Choose a unit"),
        (SKY, {"a": 10**400}, ValueError, r"limit of 1e\+300"),
        (SKY, {"a": -1e308}, ValueError, r"limit of 1e\+300"),
    ],
)
def test_bad_input_is_named(distribution, loss, kind, cause):
    with pytest.raises(kind, match=cause):
        decide(distribution, loss)


def test_too_many_costs_are_refused_before_any_is_worked_out():
    with pytest.raises(ValueError, match="limit of 5,000,000 costs"):
        decide(tenenbaum(5000).prior, {"a": lambda _: pytest.fail("It was called")})


def test_endless_counts_are_summed_into_the_far_tail():
    halving = Gamma(1, 1).predictive()  # 1/2, 1/4, 1/8, ...
    costs = {"square": lambda k: k * k, "steep": lambda k: 1.5**k, "rare": lambda k: k >= 900}
    expected = {"square": 3, "steep": 2, "rare": 2.0**-900}
    assert dict(decide(halving, costs).expected_loss) == pytest.approx(expected, rel=1e-9, abs=0)


def test_draws_stand_in_for_a_density():
    decision = decide(Counter(Beta(7, 3).sample(10_000, seed=1)), {"a": abs})
    assert decision.expected_loss["a"] == pytest.approx(0.7, abs=0.005)


def test_a_decision_never_changes_and_pickles_without_its_functions():
    decision = decide(SKY, {"umbrella": 1, "none": lambda sky: 10 * (sky == "rain")})
    assert pickle.loads(pickle.dumps(decision)) == decide(SKY, COSTS) != decide({"dry": 1}, COSTS)
    with pytest.raises(AttributeError):
        decision.best = ("none",)
    with pytest.raises(TypeError):
        decision.expected_loss["none"] = 0


def test_the_table_and_the_repr():
    decision = decide(SKY, COSTS)
    assert repr(decision) == (
        "Decision(best: 'umbrella'; expected loss: 1; value of information: 3/4)"
    )
    assert [line.split() for line in repr(decision.table()).splitlines()] == [
        ["action", "expected", "loss", "best"],
        ["umbrella", "1", "yes"],
        ["none", "5/2", "no"],
        ["Learning", "the", "outcome", "first", "is", "worth", "3/4."],
    ]


def test_a_long_table_shows_the_best_actions_with_their_losses_told_apart():
    table = decide({50: 1}, guesses(range(100), lambda a, x: 1000 + abs(a - x) / 100)).table(top=2)
    lines = repr(table).splitlines()
    assert [line.split()[:2] for line in lines[1:3]] == [["50", "1000"], ["49", "1000.01"]]
    assert "98 more" in lines[3]
