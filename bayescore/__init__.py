"""Bayesian learning with exact fractions or log-space floats, on numpy alone.

>>> import bayescore as bc
>>> bc.Belief(bc.bernoulli([0.25, 0.5, 0.75])).update([0, 1, 1, 1]).map_estimates
(0.75,)
"""

from importlib import import_module
from types import ModuleType

from . import datasets, number_game
from ._errors import ImpossibleDataError
from .belief import Belief
from .beta import Beta
from .classifier import GaussianClassifier
from .distribution import Distribution
from .joint import Joint
from .models import Model, bernoulli
from .normal import Normal
from .regression import PolynomialBelief
from .table import Table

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


def __getattr__(name: str) -> ModuleType:
    # matplotlib is slow to load and may be absent, so bc.plot waits until it is asked for.
    if name == "plot":
        return import_module(".plot", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
