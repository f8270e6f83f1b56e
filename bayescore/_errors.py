"""The library's one exception."""


class ImpossibleDataError(ValueError):
    """The data, or the event conditioned on, have probability 0.

    The message names the observation that made them so.
    """
