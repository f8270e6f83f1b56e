"""Every fitted model has the same door, works in scikit-learn, and can be stored and drawn."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import bayescore as bc
from bayescore import plot

pytestmark = pytest.mark.filterwarnings("error")
RANDOM = np.random.default_rng(0)
Y = np.arange(40) % 2
X = pd.DataFrame(RANDOM.normal(size=(40, 2)) + np.outer(Y, [5, 1]), columns=["a", "b"])


@pytest.fixture(
    params=[
        bc.LinearRegression(),
        bc.LogisticRegression(),
        bc.GaussianMixture(2, seed=0, starts=2),
        bc.GaussianProcess(bc.kernels.RBF(3), 0.1),
    ],
    ids=lambda model: type(model).__name__,
)
def model(request):
    return clone(request.param)


def test_columns_are_matched_by_name(model):
    expected = clone(model).fit(X.to_numpy(), Y).predict(X.to_numpy())
    model.fit(X, pd.Series(Y))
    for table in (X[["b", "a"]], pl.DataFrame(X.to_dict("list")), X.to_dict("records")):
        assert_allclose(model.predict(table), expected)
    with pytest.raises(ValueError, match=r"missing: \['b'\]"):
        model.predict(X[["a"]])


def test_a_plain_column_is_one_feature(model):
    expected = clone(model).fit(X[["a"]], Y).predict(X[["a"]])
    for column in (X.a, list(X.a), X.a.to_numpy()):
        assert_allclose(model.fit(column, Y).predict(iter(X.a)), expected)


def test_bad_input_is_refused_and_the_earlier_fit_stands(model):
    with pytest.raises(ValueError, match="not fitted"):
        model.predict(X)
    expected = model.fit(X, Y).predict(X)
    for table, cause in [
        (X.assign(b=[1, np.nan] * 20), "'b' is missing .* row 1"),
        (X.assign(b=np.inf), "'b' is infinite"),
        (X.assign(b="tall"), "'b' has the text"),
        (X[:0], "no rows"),
    ]:
        for call in (model.predict, lambda table: model.fit(table, Y)):
            with pytest.raises(ValueError, match=cause):
                call(table)
    assert_array_equal(model.predict(X), expected)


def test_a_fit_does_not_depend_on_the_callers_array(model):
    rows, asked = X.to_numpy().copy(), X.to_numpy()
    expected = model.fit(rows, Y).predict(asked)
    rows[:] = 0
    assert_array_equal(model.predict(asked), expected)


def test_pipelines_and_cross_validation(model):
    folds, pipeline = KFold(2), make_pipeline(FunctionTransformer(), model)
    by_hand = [clone(model).fit(X.iloc[a], Y[a]).score(X.iloc[b], Y[b]) for a, b in folds.split(X)]
    assert_allclose(cross_val_score(pipeline, X, Y, cv=folds, error_score="raise"), by_hand)


def test_a_search_finds_two_groups():
    search = GridSearchCV(bc.GaussianMixture(1, seed=0, starts=2), {"components": [1, 2]}, cv=2)
    assert search.fit(X[["a"]]).best_params_ == {"components": 2}


def test_a_pickle_names_the_public_class(model):
    stored = pickle.dumps(model.fit(X, Y))
    assert f"bayescore.{type(model).__name__}".encode() in stored
    assert type(model).__module__.encode() not in stored
    assert_array_equal(pickle.loads(stored).predict(X), model.predict(X))
    assert model._repr_html_() == pickle.loads(stored).table()._repr_html_()


@pytest.mark.parametrize("columns", [["a"], ["a", "b"]])
def test_the_plot_has_the_data_on_it(model, columns):
    (ax,) = plot.update(model.fit(X[columns], Y)).axes
    if ax.get_ylabel() == "density":
        assert sum(bar.get_height() * bar.get_width() for bar in ax.patches) == pytest.approx(1)
    else:
        heights = [y for line in ax.lines if line.get_marker() == "." for y in line.get_ydata()]
        assert sorted(heights[-40:]) == sorted(X.b if ax.get_ylabel() == "b" else Y)


def test_the_other_plots():
    rain = bc.Network(
        {"rain": ((), {"no": 0.8, "yes": 0.2}), "wet": ("rain", {"no": {0: 1}, "yes": {1: 1}})}
    )
    texts = [text.get_text() for text in plot.update(rain.where(wet=1)).axes[0].texts]
    assert texts == ["rain\nyes: 1.00", "wet\n1", ""]
    xs, ys = (
        plot.update(bc.laplace(lambda p: -((p[0] - 3) ** 2) / 8, [0])).axes[0].lines[0].get_data()
    )
    assert_allclose(ys, np.exp(-((xs - 3) ** 2) / 8), rtol=1e-5)
    xs, ys = plot.update(bc.NormalGamma(0, 1, 4, 3)).axes[1].lines[0].get_data()
    assert_allclose(ys, stats.invgamma.pdf(xs, 4, scale=3))
