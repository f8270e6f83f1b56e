"""Shares a large class out between the computer's cores."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
WORTH_SHARING = 60  # each new Python takes a second or two to start
CHUNK = 25
MOST_CORES = 8


def collect_seldom() -> None:
    """Drawing makes so many objects that looking for garbage would take a quarter of its time."""
    gc.set_threshold(100_000)


@contextmanager
def on_every_core(
    job: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Iterator[Result]]:
    """Like `map`, but the work starts at once. The job is pickled."""
    if len(items) < WORTH_SHARING:
        yield map(job, items)
        return
    cores = min(os.cpu_count() or 1, MOST_CORES)
    pool = ProcessPoolExecutor(cores, get_context("spawn"), collect_seldom)
    try:
        yield pool.map(job, items, chunksize=CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)
