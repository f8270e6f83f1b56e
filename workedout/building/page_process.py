"""The build's end of a process that runs one page. The other end is runtime/worker.py."""

from __future__ import annotations

import multiprocessing
import os
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

from .. import ROOT
from ..runtime import worker
from ..runtime.environment import set_environment
from .freshness import LIBRARY, files_digest

COMMAND = "jupyter_book.cli.main"  # multiprocessing imports the parent's script in every child
Cells = tuple[tuple[str, bool], ...]


class PageStopped(Exception):
    """The page's Python died, or took too long."""


@cache
def start_forkserver() -> str:
    """Each page is a fork of one warm process. This gives a digest of the library that it has."""
    library = files_digest(ROOT, [LIBRARY])
    multiprocessing.set_forkserver_preload([COMMAND, "workedout.preloaded"])
    path = os.pathsep.join(filter(None, [str(ROOT), os.getenv("PYTHONPATH")]))
    with patch.dict(os.environ, PYTHONPATH=path, PYTHONSAFEPATH="1"):  # this checkout's modules
        import_module("multiprocessing.forkserver").ensure_running()
    return library


def prepare() -> tuple[Any, str | None]:
    """What starts the processes, and their library. Called early, it warms up while Sphinx does."""
    set_environment()
    if sys.platform != "linux":  # where forking after numpy's import is unsafe, or impossible
        return multiprocessing.get_context("spawn"), None
    return multiprocessing.get_context("forkserver"), start_forkserver()


class PageProcess:
    """It starts at once, and runs the cells while the build does other things."""

    def __init__(self, cells: Cells, root: Path, folder: Path) -> None:
        context, library = prepare()
        self.cells, self.position = cells, 0
        self._pipe, theirs = context.Pipe()
        has_library = library == files_digest(root, [LIBRARY])
        arguments = (theirs, cells, str(root), str(folder), dict(os.environ), has_library)
        self._process = context.Process(target=worker.serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def outputs(self, patience: float | None) -> list[tuple[list[dict[str, Any]], list[str]]]:
        """Each cell's outputs and effects. Meanwhile, `position` follows the one running."""
        while isinstance(message := self._receive(patience), int):
            self.position = message
        return list(message)

    def evaluate(self, item: dict[str, Any], patience: float | None) -> Any:
        self._pipe.send(item)
        return self._receive(patience)

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _receive(self, patience: float | None) -> Any:
        try:
            if not self._pipe.poll(patience):
                raise PageStopped(f"it was still running after {patience} seconds")
            return self._pipe.recv()
        except (EOFError, ConnectionError):
            raise PageStopped("Python exited while running it") from None
