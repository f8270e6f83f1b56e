"""Models: each hypothesis is a distribution for the data."""

from ._bernoulli import bernoulli
from ._model import Model

__all__ = ["Model", "bernoulli"]
