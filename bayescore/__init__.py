"""Bayesian learning with exact fractions or log-space floats, on numpy alone.

>>> import bayescore as bc
>>> bc.Belief(bc.bernoulli([0.25, 0.5, 0.75])).update([0, 1, 1, 1]).map_estimates
(0.75,)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._errors import ImpossibleDataError
from .belief import Belief
from .distribution import Distribution
from .joint import Joint
from .models import Model, bernoulli
from .normal import Normal
from .table import Table

if TYPE_CHECKING:
    from . import datasets, number_game
    from .beta import Beta
    from .classifier import GaussianClassifier
    from .regression import PolynomialBelief

__all__ = [
    "Belief",
    "Beta",
    "Distribution",
    "GaussianClassifier",
    "ImpossibleDataError",
    "Joint",
    "Model",
    "Normal",
    "PolynomialBelief",
    "Table",
    "bernoulli",
    "datasets",
    "number_game",
]

# These load on first use, which keeps the import quick. Only `plot` needs matplotlib.
_LAZY_MODULES = ("datasets", "number_game", "plot")
_LAZY_CLASSES = {
    "Beta": "beta",
    "GaussianClassifier": "classifier",
    "PolynomialBelief": "regression",
}


def __getattr__(name: str) -> Any:
    if name in _LAZY_MODULES:
        return import_module(f".{name}", __name__)
    if name in _LAZY_CLASSES:
        return getattr(import_module(f".{_LAZY_CLASSES[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
