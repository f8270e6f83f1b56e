"""Mend what Jupyter Book and its theme put on every page."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from myst_nb.sphinx_ext import add_global_html_resources
from sphinx.application import Sphinx
from sphinx_exercise import copy_asset_files

from ..building.assets import add_script, address_from

# The theme's own default_mode setting leaves a page with no colours when scripts are off.
FOLLOW_SYSTEM_THEME = 'document.documentElement.dataset.mode ||= "auto";'

MARKUP_REPAIRS = {
    # This label would hide the words "Show the code" from screen readers and voice control.
    '<summary aria-label="Toggle hidden content">': "<summary>",
    # sphinx-exercise gives the same id to every exercise, and to every solution.
    ' id="exercise-content"': "",
    ' id="solution-content"': "",
    # This role is deprecated, and leaves the bibliography a list with no items.
    'role="doc-biblioentry"': 'role="listitem"',
}

# A browser will break a line after a typeset formula, even just before a full stop.
PUNCTUATED_MATH = re.compile(r'[(“]*<span class="[^"]*\bmath [^"]*">[^<]*</span>[.,;:?!)”]+')


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """sphinx-thebe cannot be switched off, names a remote script, and throws when unused."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [asset for asset in context[kind] if not _is_thebe(asset)]


def _is_thebe(asset: Any) -> bool:
    return "thebe" in f"{asset.filename} {asset.attributes.get('body', '')}".lower()


def guard_storage(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Only the meta tags come before the theme's first script.

    The page must wait for a file here. Opened from disk, a page that reads storage in its first
    moments sometimes gets an empty one from Chromium, and nothing that it saves is kept.
    """
    guard = f'<script src="{address_from(context, app, "theme/storage.js")}"></script>'
    context["metatags"] = context.get("metatags", "") + guard


def mend_markup(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if "body" in context:
        for fault, repair in MARKUP_REPAIRS.items():
            context["body"] = context["body"].replace(fault, repair)
        context["body"] = PUNCTUATED_MATH.sub(
            r'<span class="punctuated-math">\g<0></span>', context["body"]
        )


def copy_late_styles_first(app: Sphinx, builder: Any) -> None:
    """A link has its file's checksum only if the file is there, so two builds would differ."""
    if builder.format == "html":
        Path(app.outdir, "_static").mkdir(parents=True, exist_ok=True)
        add_global_html_resources(app, None)
        copy_asset_files(app, None)


def setup(app: Sphinx) -> None:
    app.connect("write-started", copy_late_styles_first)
    app.connect("html-page-context", mend_markup)
    app.add_js_file(None, body=FOLLOW_SYSTEM_THEME)
    app.connect("html-page-context", guard_storage)
    for script in ("theme/dom.js", "theme/settled.js"):
        add_script(app, script, priority=100)  # before those that use it
    app.connect("html-page-context", drop_thebe, priority=900)
