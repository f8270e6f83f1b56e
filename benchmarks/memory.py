"""The number game's peak memory."""

from collections.abc import Iterator

from . import number_game
from .measure import peak_megabytes
from .results import Result


def peaks() -> Iterator[Result]:
    for upper, limit in [(1000, 100), (5000, 600)]:
        peak = peak_megabytes(number_game.job(upper))
        work = f"Number game, 1 to {upper}"
        yield Result(work, "peak memory", f"{peak:.0f} MB", f"under {limit} MB", peak < limit)
