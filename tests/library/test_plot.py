import io
import math
from fractions import Fraction as F

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from scipy import stats

from bayescore import (
    Belief,
    Beta,
    Dirichlet,
    Distribution,
    Gamma,
    Joint,
    Model,
    PolynomialBelief,
    bernoulli,
    number_game,
    plot,
)
from bayescore.decisions import decide
from bayescore.sampling import Samples

COIN = Belief(bernoulli([F(1, 4), F(1, 2), F(3, 4)]))


@pytest.fixture(autouse=True)
def restore_the_style():
    with matplotlib.rc_context():
        yield


def widths(ax):
    return [bar.get_width() for bar in ax.patches]


def test_a_decision_gives_its_expected_losses():
    [ax] = plot.update(decide({0: 1, 1: 3}, {"bet": {0: 4, 1: -4}, "pass": 0})).axes
    assert [bar.get_height() for bar in ax.patches] == [-2, 0]
    assert ax.get_ylabel() == "expected loss"


@pytest.mark.parametrize(
    ("points", "ends", "weights", "variance_at_the_end"),
    [
        ([], (-1, 1), [0, 0], 3),
        ([(1, 6)], (0, 2), [2, 2], 3),
        ([(0, 1), (2, 5)], (-1, 3), [10 / 11, 18 / 11], 31 / 11),
    ],
)
def test_a_polynomial_is_its_prediction_in_a_band(points, ends, weights, variance_at_the_end):
    [ax] = plot.update(PolynomialBelief(1, 1, 1).update(points)).axes
    xs, ys = ax.lines[0].get_data()
    assert (xs[0], xs[-1]) == pytest.approx(ends)
    assert ys == pytest.approx(weights[0] + weights[1] * xs)
    top = ax.collections[0].get_paths()[0].vertices[:, 1].max()
    assert top == pytest.approx(stats.norm.ppf(0.975, ys[-1], variance_at_the_end**0.5))


def test_traces_show_each_chain_of_the_worst_parameters():
    draws = np.random.default_rng(0).normal(size=(2, 50, 3))
    draws[0, :, [0, 2]] += 5
    fig = plot.traces(Samples(draws, ("$5-$10", "fine", 2)), most=2)
    assert [ax.get_ylabel() for ax in fig.axes] == ["$5-$10", "parameter 2"]
    assert not fig.axes[0].yaxis.label.get_parse_math()
    assert np.array_equal([line.get_ydata() for line in fig.axes[1].lines], draws[:, :, 2])
    with pytest.raises(TypeError, match="what metropolis returns"):
        plot.traces(draws)


def test_bars():
    _, ax = plot.figure()
    plot.bars(ax, Distribution({F(1, 2): 1, "b": 3}), text="{:.0%}")
    assert [bar.get_height() for bar in ax.patches] == [0.25, 0.75]
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["1/2", "b"]
    assert [text.get_text() for text in ax.texts] == ["25%", "75%"]


def test_label():
    _, ax = plot.figure()
    plot.label(ax, F(1, 2), 1, "here", side="above")
    assert (ax.texts[0].get_text(), ax.texts[0].xy) == ("here", (0.5, 1))
    with pytest.raises(ValueError, match="'up'"):
        plot.label(ax, 0, 0, "here", side="up")


def test_update_draws_three_panels_in_their_colours():
    axes = plot.update(COIN.observe(1)).axes
    expected = [[1 / 3] * 3, [1 / 4, 1 / 2, 3 / 4], [1 / 6, 1 / 3, 1 / 2]]
    assert list(map(widths, axes)) == list(map(pytest.approx, expected))
    colours = [to_hex(ax.patches[0].get_facecolor()) for ax in axes]
    assert colours == [plot.PRIOR, plot.LIKELIHOOD, plot.POSTERIOR]


def test_update_rescales_a_likelihood_that_underflows():
    panel = plot.update(COIN.update({1: 10**4})).axes[1]
    assert (panel.get_xlabel(), widths(panel)) == ("relative likelihood", [0, 0, 1])


def test_update_shows_the_leaders_of_a_crowd():
    ax = plot.update(number_game.tenenbaum().update([16, 8, 2, 64])).axes[0]
    assert ax.get_yticklabels()[0].get_text() == "powers of 2"
    assert (len(ax.patches), ax.get_ylabel()) == (10, "top 10 of 5,083")


def test_update_draws_a_grid_as_curves():
    grid = np.linspace(0, 1, 101)
    axes = plot.update(Belief(bernoulli(grid[::-1])).observe(1)).axes
    for ax, heights in zip(axes, [grid * 0 + 1 / 101, grid, grid / 50.5], strict=True):
        assert ax.lines[0].get_xydata() == pytest.approx(np.column_stack([grid, heights]))


def test_bars_of_a_grid_name_some_of_them():
    _, ax = plot.figure()
    plot.bars(ax, Belief(bernoulli(np.linspace(0, 1, 101))))
    assert [tick.get_text() for tick in ax.get_xticklabels()] == [f"{k / 5:g}" for k in range(6)]


def test_a_density_is_a_curve_even_if_it_is_infinite_at_its_ends():
    xs, ys = plot.update(Beta(0.5, 0.5)).axes[0].lines[0].get_data()
    assert ys == pytest.approx(1 / np.pi / np.sqrt(xs * (1 - xs)))
    assert xs[0] < 0.01 and xs[-1] > 0.99


@pytest.mark.parametrize("shape", [0.5, 123])
def test_a_gamma_is_a_curve_over_its_mass(shape):
    xs, ys = plot.update(Gamma(shape, 1)).axes[0].lines[0].get_data()
    assert ys == pytest.approx(stats.gamma.pdf(xs, shape))
    assert xs[0] > 0 and np.ptp(stats.gamma.cdf(xs, shape)) > 0.85


def test_endless_counts_are_bars():
    ax = plot.update(Gamma(1, 1).predictive()).axes[0]
    assert [bar.get_height() for bar in ax.patches] == [0.5**k for k in range(1, 12)]
    assert len(plot.update(Gamma(1, 1e-9).predictive()).axes[0].patches) <= 200


def test_a_dirichlet_is_its_means_and_intervals():
    _, ax = plot.figure()
    plot.bars(ax, Dirichlet({"a": 1, "b": 3}), text="{:.0%}")
    assert [bar.get_height() for bar in ax.patches] == [0.25, 0.75]
    assert [text.get_text() for text in ax.texts] == ["25%", "75%"]
    assert ax.collections[0].get_segments()[1][:, 1] == pytest.approx(np.cbrt([0.025, 0.975]))


def test_a_grid_of_pairs_is_a_map():
    pairs = [(a, b) for a in range(9, 0, -1) for b in range(1, 9)]
    belief = Belief(Model.from_likelihood(pairs, lambda h, x: h[0] / h[1])).observe(0)
    ratios = np.arange(1, 10) / np.arange(1, 9)[:, None]
    assert np.allclose(plot.update(belief).axes[1].collections[0].get_array(), ratios)
    _, ax = plot.figure()
    plot.bars(ax, Joint(belief.posterior, ["a", "b"]))
    assert np.allclose(ax.collections[0].get_array(), ratios / ratios.sum())
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("a", "b")


def test_dollars_are_money_unless_they_hold_tex():
    prices = {"$5-$10": 0.3, "$$": 0.6, r"$\theta$": 0.1}
    fig, (top, bottom) = plot.figure(rows=2, sharex=True)
    plot.bars(top, prices)
    plot.label(top, 0, 0, "$$ or $5-$10")
    plot.label(top, 0, 0, "$A$")
    rows = plot.update(Belief(Model({price: {0: 1} for price in prices}))).axes[0]
    for ticks in (bottom.get_xticklabels(), rows.get_yticklabels()):
        assert [tick.get_text() for tick in ticks] == list(prices)
        assert [tick.get_parse_math() for tick in ticks] == [False, False, True]
    assert [text.get_parse_math() for text in top.texts] == [False, True]
    assert "<!-- $$ -->" in fig._repr_svg_()


def test_broken_tex_is_text_and_pandas_gaps_are_left_out():
    fig, ax = plot.figure()
    plot.bars(ax, {"$a_$": 1, "gap": pd.NA})
    plot.label(ax, 0, 0, r"$\nosuch$")
    svg = fig._repr_svg_()
    assert "<!-- $a_$ -->" in svg and r"<!-- $\nosuch$ -->" in svg
    assert math.isnan(ax.patches[1].get_height())


def test_number_grid():
    _, ax = plot.figure()
    plot.number_grid(ax, {16: 1, 17: F(1, 2)}, examples=[16])
    assert [text.get_text() for text in ax.texts] == [str(n) for n in range(1, 101)]
    sixteen, seventeen, eighteen = ax.patches[15:18]
    assert sixteen.get_facecolor()[3] > seventeen.get_facecolor()[3] > 0
    assert eighteen.get_facecolor()[3] == 0
    assert sixteen.get_linewidth() > seventeen.get_linewidth()


def test_a_figure_is_the_same_every_time():
    assert plot.update(COIN)._repr_svg_() == plot.update(COIN)._repr_svg_()


def test_a_figure_is_shown_as_matplotlib_would_save_it_and_keeps_its_layout():
    shown, saved = (plot.figure(columns=2)[0] for _ in range(2))
    for fig in (shown, saved):
        fig.axes[1].set(title="A title", ylabel="A label\nof two lines")
    engine, svg = shown.get_layout_engine(), io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": "bayescore"}):
        saved.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    assert shown._repr_svg_() == svg.getvalue()
    assert shown.get_layout_engine() is engine
