"""Run cells against this checkout's library, in kernels that start as those of `make serve` do."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import Any

from myst_nb.core.execute import inline
from sphinx.application import Sphinx
from traitlets.config import Config


def setup(app: Sphinx) -> dict[str, Any]:
    sys.path.insert(0, str(app.srcdir))  # for the next import, and for the API reference
    from hosting import kernels

    kernels.set_environment(Path(app.srcdir))
    # myst-nb has no setting that reaches its kernel manager.
    config = Config({"KernelManager": kernels.encryption()})
    inline.ModifiedNotebookClient = partial(inline.ModifiedNotebookClient, config=config)
    return {"parallel_read_safe": True}
