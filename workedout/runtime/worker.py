"""A process that runs one page for the build, and then answers questions about its values."""

from __future__ import annotations

import os
import pickle
import random
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

import numpy as np

from .changes import Held, changed_in_place, rebound
from .dependencies import usage
from .items import Evaluator
from .outputs import Recording
from .session import Session

# Slow to import, and the same for every page. On a new machine, matplotlib also says that it is
# filling its font cache, which must not look like a cell's warning.
SHARED_MODULES = ["IPython.lib.pretty", "matplotlib.figure", "matplotlib.backends.backend_svg"]
SHARED_MODULES += ["numpy.random"]
USES_SHARED_RANDOMNESS = {
    "ename": "RuntimeError",
    "evalue": "global random state",
    "traceback": [
        "it seeds or draws from a global random generator, so a reader's run would differ. "
        "Make one of its own: rng = np.random.default_rng(1), or random.Random(1)."
    ],
}


def outputs_of(session: Session, source: str, name: str) -> list[dict[str, Any]]:
    """A cell's outputs in the notebook format. If it raises, the last one is the error."""
    recording = Recording()
    try:
        session.run(source, name, recording)
    except BaseException as error:
        frames = error.__traceback__
        while frames and not frames.tb_frame.f_code.co_filename.startswith(f"<{name}"):
            frames = frames.tb_next
        lines = "".join(traceback.format_exception(type(error), error, frames)).splitlines()
        described = {"ename": type(error).__name__, "evalue": str(error), "traceback": lines}
        recording.outputs.append({"output_type": "error", **described})
    return recording.outputs


def effects_of(source: str, session: Session, held: dict[str, Held], late: set[str]) -> list[str]:
    """The names that a cell has just changed without assigning them. This updates `held`."""
    code, names = usage(source), session.page_names()
    late |= code.late
    changed = changed_in_place(held, code.reads | late) | rebound(held, names)
    held |= {name: Held(names[name]) for name in changed & names.keys()}
    return sorted(changed - code.binds)


def shared_randomness() -> bytes:
    """The state of the generators that have no name on a page, and that no kernel can follow."""
    return pickle.dumps([random.getstate(), np.random.get_state()])


def answer(session: Session, item: dict[str, Any]) -> Any:
    try:
        with session.showing(Recording()):
            return {"value": Evaluator(session.names, strict=True)(item)}
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}


def serve(
    build: Connection,
    cells: list[tuple[str, bool]],
    root: str,
    folder: str,
    environment: dict[str, str],
    has_library: bool,
) -> None:
    """Each cell is its source, and whether it may raise. Unless this process `has_library` as it
    now stands in `root`, it imports it afresh.

    This sends each cell's position as it starts, then each cell's outputs and effects, and then an
    answer to whatever it receives. Outputs wait until the end because they would fill the pipe,
    and stall a page that the build has not reached yet.
    """
    sys.path.insert(0, root)
    for name in [] if has_library else list(sys.modules):
        if name.partition(".")[0] == "bayescore":
            del sys.modules[name]
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for module in SHARED_MODULES:
        import_module(module)
    session, results = Session(), []
    held: dict[str, Held] = {}
    late: set[str] = set()
    untouched = shared_randomness()
    with suppress(EOFError, ConnectionError):  # the build has moved on, or was killed
        for position, (source, may_raise) in enumerate(cells):
            build.send(position)
            outputs = outputs_of(session, source, f"Cell {position + 1}")
            if shared_randomness() != untouched:
                outputs.append({"output_type": "error", **USES_SHARED_RANDOMNESS})
            results.append((outputs, effects_of(source, session, held, late)))
            if outputs and outputs[-1]["output_type"] == "error" and not may_raise:
                break
        build.send(results)
        while True:
            build.send(answer(session, build.recv()))
