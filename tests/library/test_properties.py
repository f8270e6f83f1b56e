"""Laws that hold for any model, prior and data."""

import math
from fractions import Fraction as F
from functools import reduce

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

from bayescore import Belief, Beta, Dirichlet, Gamma, Model, Normal, bernoulli
from tests.support.properties import REPEATABLE

quick = settings(REPEATABLE, max_examples=60)
few = settings(quick, max_examples=12)


@st.composite
def problems(draw):
    """Rows, a prior, and data that the first hypothesis allows."""
    outcomes, size = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    weights = st.lists(st.integers(0, 5), min_size=outcomes, max_size=outcomes).filter(any)
    table = [draw(weights) for _ in range(size)]
    rows = {h: {x: F(w, sum(row)) for x, w in enumerate(row)} for h, row in enumerate(table)}
    prior = {h: draw(st.integers(0 if h else 1, 5)) for h in rows}
    data = draw(st.lists(st.sampled_from([x for x, p in rows[0].items() if p]), max_size=20))
    return rows, prior, data


def in_floats(rows):
    return {h: {x: float(p) for x, p in row.items()} for h, row in rows.items()}


def start(rows, prior, exact=True):
    return Belief(Model(rows if exact else in_floats(rows)), prior)


def assert_alike(first, second):
    def numbers(b):
        parts = (b.posterior, b.log_likelihood, b.predictive())
        return [b.log_evidence, *(float(p) for part in parts for p in part.values())]

    assert_allclose(numbers(first), numbers(second), rtol=1e-10, atol=1e-13, equal_nan=False)
    for name in ("map_estimates", "ml_estimates", "version_space"):
        assert getattr(first, name) == getattr(second, name)


@quick
@given(problems())
def test_the_posterior_is_bayes_rule_by_hand(problem):
    rows, prior, data = problem
    joint = {h: F(prior[h]) * math.prod(row[x] for x in data) for h, row in rows.items()}
    belief = start(rows, prior).update(data)
    assert dict(belief.posterior) == {h: p / sum(joint.values()) for h, p in joint.items()}
    assert belief.evidence == sum(joint.values()) / sum(prior.values())


@quick
@given(problems())
def test_exact_and_float_agree(problem):
    rows, prior, data = problem
    assert_alike(start(rows, prior).update(data), start(rows, prior, exact=False).update(data))


@quick
@given(problems(), st.booleans())
def test_one_batch_equals_many_steps(problem, exact):
    rows, prior, data = problem
    belief = start(rows, prior, exact)
    batch = belief.update(data)
    assert reduce(Belief.observe, data, belief) == batch
    assert_allclose(belief.trajectory(data)[-1], [float(p) for p in batch.posterior.values()])


@quick
@given(problems(), st.booleans(), st.data())
def test_order_is_irrelevant(problem, exact, choices):
    rows, prior, data = problem
    belief = start(rows, prior, exact)
    assert belief.update(choices.draw(st.permutations(data))) == belief.update(data)


@quick
@given(problems())
def test_the_evidence_obeys_the_chain_rule(problem):
    rows, prior, data = problem
    belief = start(rows, prior)
    steps = [belief.update(data[:i]).predictive()[x] for i, x in enumerate(data)]
    assert belief.update(data).evidence == math.prod(steps)


@quick
@given(problems())
def test_relabelling_changes_nothing(problem):
    rows, prior, data = problem
    renamed = {f"h{h}": {(x, "x"): p for x, p in reversed(rows[h].items())} for h in reversed(rows)}
    other = start(renamed, {f"h{h}": w for h, w in prior.items()}).update((x, "x") for x in data)
    belief = start(rows, prior).update(data)
    assert other.posterior == belief.posterior.map(lambda h: f"h{h}")
    assert other.predictive() == belief.predictive().map(lambda x: (x, "x"))


@quick
@given(problems(), st.booleans())
def test_a_sequential_model_that_ignores_the_past_is_independent(problem, exact):
    rows, prior, data = problem
    rows = rows if exact else in_floats(rows)
    model = Model.sequential({h: lambda history, row=row: row for h, row in rows.items()})
    assert_alike(Belief(model, prior).update(data), start(rows, prior).update(data))


@quick
@given(problems(), st.sampled_from(["exact", "float", "log"]))
def test_a_function_equals_its_table_in_one_batch_or_many_steps(problem, kind):
    rows, prior, data = problem

    def f(h, x):
        p = rows[h][x]
        return {"exact": p, "float": float(p), "log": math.log(p) if p else -math.inf}[kind]

    belief = Belief(Model.from_likelihood(rows, f, kind == "log", outcomes=rows[0]), prior)
    expected = start(rows, prior).update(data)
    assert_alike(belief.update(data), expected)
    assert_alike(reduce(Belief.observe, data, belief), expected)
    assert_allclose(belief.trajectory(data), start(rows, prior).trajectory(data), atol=1e-13)


def midpoints(low, high, n):
    return low + (high - low) * (np.arange(n) + 0.5) / n


def poisson(rate, k):
    return rate**k * math.exp(-rate) / math.factorial(k)


shapes = st.floats(3, 8)  # smooth at 0, so that a grid converges quickly
flips, faces, counts = (st.lists(st.integers(0, most), max_size=8) for most in (1, 2, 6))
measurements = st.lists(st.floats(-3, 3), max_size=8)


def assert_like_the_grid(conjugate, grid, step):
    ours = [conjugate.mean(), conjugate.variance(), conjugate.log_evidence]
    theirs = [grid.posterior.mean(), grid.posterior.variance(), grid.log_evidence]
    assert ours == pytest.approx(theirs, rel=1e-5, abs=1e-6)
    assert conjugate.interval(0.9) == pytest.approx(grid.posterior.interval(0.9), abs=step)


@few
@given(shapes, shapes, flips)
def test_a_beta_equals_a_fine_grid(a, b, data):
    grid = Belief(bernoulli(midpoints(0, 1, 1000)), Beta(a, b))
    assert_like_the_grid(Beta(a, b).update(data), grid.update(data), step=0.001)


@few
@given(shapes, st.floats(1, 3), counts)
def test_a_gamma_equals_a_fine_grid(shape, rate, data):
    grid = Belief(Model.from_likelihood(midpoints(0, 40, 2000), poisson), Gamma(shape, rate))
    assert_like_the_grid(Gamma(shape, rate).update(data), grid.update(data), step=0.02)


@few
@given(st.floats(-2, 2), st.floats(0.5, 2), st.floats(0.5, 4), measurements)
def test_a_normal_equals_a_fine_grid(mean, variance, noise, data):
    prior = Normal(mean, variance)
    grid = Belief(Model({m: Normal(m, noise) for m in midpoints(-12, 12, 600)}), prior).update(data)
    posterior = prior.update(data, noise_variance=noise)
    assert_like_the_grid(posterior, grid, step=0.04)
    assert posterior.predictive().interval() == pytest.approx(grid.predictive().interval())


@few
@given(st.lists(shapes, min_size=3, max_size=3), faces)
def test_a_dirichlet_equals_a_fine_grid(alphas, data):
    u, v = (axis.ravel() for axis in np.meshgrid(*[midpoints(0, 1, 100)] * 2))
    dice = np.array([u, (1 - u) * v, (1 - u) * (1 - v)])  # The square, folded onto the triangle.
    joint = stats.dirichlet.pdf(dice, alphas) * (1 - u) / len(u) * dice[data].prod(axis=0)
    posterior = Dirichlet(dict(enumerate(alphas))).update(data)
    assert_allclose(math.exp(posterior.log_evidence), joint.sum(), rtol=1e-4)
    assert_allclose(list(posterior.predictive().values()), dice @ joint / joint.sum(), rtol=1e-4)


sizes = st.floats(0.01, 100) | st.integers(1, 100) | st.sampled_from([1e-12, 1e9, F(1, 2)])
conjugates = st.one_of(
    st.tuples(st.builds(Beta, sizes, sizes), flips),
    st.tuples(st.builds(Gamma, sizes, sizes), counts),
    st.tuples(
        st.lists(sizes, min_size=3, max_size=3).map(lambda a: Dirichlet(dict(enumerate(a)))), faces
    ),
    st.tuples(st.builds(lambda v, n: Normal(1, v).update([], n), sizes, sizes), measurements),
)


@settings(quick, max_examples=120)
@given(conjugates)
def test_a_conjugate_batch_equals_many_steps_and_obeys_the_chain_rule(problem):
    prior, data = problem
    belief, total = prior, 0
    for x in data:
        guess = belief.predictive()
        if isinstance(belief, Normal | Gamma):
            total += guess.log_pdf(x) if isinstance(belief, Normal) else guess.log_pmf(x)
        else:
            total += math.log(guess[x])
        belief = belief.observe(x)
    batch = prior.update(data[::-1])
    assert [belief.log_evidence, batch.log_evidence] == pytest.approx([total] * 2, rel=1e-9)
    assert belief.mean() == pytest.approx(batch.mean(), rel=1e-9)
