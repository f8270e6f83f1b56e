"""Sphinx writes pages on every core, and looks up only once what it would for each reference."""

from __future__ import annotations

import os
import sys
from functools import cache, cached_property
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any

from sphinx.application import Sphinx
from sphinx.domains.std import StandardDomain
from sphinx.environment import BuildEnvironment

CORES = min(os.cpu_count() or 1, 8)
WORTH_FORKING = 10  # pages
every_entry_point = cache(entry_points)


class PagesLoadedOnce:
    """The environment, for code that only looks at other pages' trees."""

    def __init__(self, env: BuildEnvironment) -> None:
        self._env, self.get_doctree = env, cache(env.get_doctree)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._env, name)


class References(StandardDomain):
    """Sphinx's own would load the target's whole page again for each {numref}."""

    @cached_property
    def _loaded(self) -> Any:
        return PagesLoadedOnce(self.env)

    def resolve_xref(self, env: BuildEnvironment, *arguments: Any, **named: Any) -> Any:
        return super().resolve_xref(self._loaded, *arguments, **named)


def entry_points_listed_once(**wanted: str) -> Any:
    return every_entry_point().select(**wanted)


def write_side_by_side(app: Sphinx, env: BuildEnvironment) -> None:
    """Only now, since reading cannot be shared out.

    `html-page-context` then runs in forks, so what its handlers keep in memory is lost.
    """
    if sys.platform == "linux" and len(env.found_docs) >= WORTH_FORKING:
        app.parallel = 2 * CORES  # in smaller batches, so that the first starts sooner


def setup(app: Sphinx) -> None:
    app.add_domain(References, override=True)
    app.connect("env-updated", write_side_by_side)
    # These would list every installed package again for each citation.
    for module in ("pybtex.plugin", "sphinxcontrib.bibtex.plugin"):
        vars(import_module(module))["entry_points"] = entry_points_listed_once
