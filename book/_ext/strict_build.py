"""Any warning fails the build, with or without -W, and fails the next one too until mended."""

from __future__ import annotations

import gc
from pathlib import Path
from typing import Any

from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError


class BookHasWarnings(SphinxError):
    category = "The book has warnings"


def write_every_page(app: Sphinx, env: BuildEnvironment) -> set[str]:
    """References are checked as a page is written, and an edit elsewhere can break one."""
    return env.found_docs


def fail_on_warnings(app: Sphinx, error: Exception | None) -> None:
    if error is None and app._warncount:
        # A page that is not read again would not repeat its warning.
        Path(app.doctreedir, ENV_PICKLE_FILENAME).unlink(missing_ok=True)
        raise BookHasWarnings(f"{app._warncount}, listed above. Each must be mended.")


def setup(app: Sphinx) -> dict[str, Any]:
    # Writing every page makes millions of nodes, which the collector would keep rescanning.
    gc.set_threshold(100_000)
    app.connect("env-updated", write_every_page)
    app.connect("build-finished", fail_on_warnings, priority=900)
    return {"parallel_read_safe": True}
