"""Running the pages, and making sure that nothing stale or broken is published."""

import atexit
import gc

from sphinx.application import Sphinx

from . import assets, data_regions, execution, freshness, items, speed, strictness


def setup(app: Sphinx) -> None:
    # A build makes millions of nodes, which the collector would keep rescanning.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # and would free one by one on the way out
    assets.setup(app)
    data_regions.setup(app)
    execution.setup(app)
    freshness.setup(app)
    items.setup(app)
    speed.setup(app)
    strictness.setup(app)
