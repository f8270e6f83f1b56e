"""Shares a large class out between the computer's cores."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

Item, Result = TypeVar("Item"), TypeVar("Result")
WORTH_SHARING = 60  # each new Python takes a second or two to start
CHUNK = 10
MOST_CORES = 8


def on_every_core(job: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Like `map`. The job is pickled."""
    if len(items) < WORTH_SHARING:
        yield from map(job, items)
        return
    pool = ProcessPoolExecutor(min(os.cpu_count() or 1, MOST_CORES), get_context("spawn"))
    try:
        yield from pool.map(job, items, chunksize=CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)
