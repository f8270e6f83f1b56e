"""A belief that can also say which numbers its concepts contain."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._numbers import Number
from .._values import Values
from .._weights import Weights
from ..belief import Belief
from ._examples import Examples
from ._space import ConceptSpace


class ConceptBelief(Belief):
    """A :class:`~bayescore.Belief` over concepts, as the number game's functions return."""

    _model: ConceptSpace
    _summary: Examples

    @staticmethod
    def _with_prior(space: ConceptSpace, prior: Weights) -> ConceptBelief:
        """From a prior that is known to be right, and too large to check and copy."""
        belief = object.__new__(ConceptBelief)
        belief._model, belief._summary = space, space._no_data
        belief._prior = belief._posterior = prior
        return belief

    def membership(self) -> Mapping[int, Number]:
        """For each number, the probability that the concept contains it.

        These do not sum to 1. For the next example, whose probabilities do, see
        :meth:`~bayescore.Belief.predictive`.

        >>> from bayescore import number_game
        >>> round(number_game.tenenbaum().observe(16).membership()[17], 3)
        0.252
        """
        weights = self._summary.membership(self._posterior)
        return Values(self._model._numbers, weights, ("number", "membership"))

    def members(self, concept: Any) -> tuple[int, ...]:
        """One concept's numbers, in increasing order.

        >>> from bayescore import number_game
        >>> number_game.murphy().members("powers of 4")
        (4, 16, 64)
        """
        return tuple(sorted(self._model._members(self._model._labels.position(concept))))
