"""Each feature keeps its scripts and styles in `static/`, and its pages' HTML in `templates/`.

The site serves `workedout/<feature>/static/` as `_static/<version>/<feature>/`. The version stands
for all the code that a page can load, so a page gets its own version of every file, or none.
"""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config

from .freshness import code_digest, digest, dress_digest

PREFIX = "v-"


def folders(app: Sphinx, name: str) -> list[Path]:
    return sorted(Path(app.srcdir, "workedout").glob(f"*/{name}"))


def version(app: Sphinx) -> str:
    return PREFIX + digest(code_digest(app), dress_digest(app))[:10]


def served(app: Sphinx, feature: str) -> Path:
    return Path(app.outdir, "_static", version(app), feature)


def address_from(page: dict[str, Any], app: Sphinx, address: str) -> str:
    """`page` is the context of `html-page-context`."""
    return str(page["pathto"](f"_static/{version(app)}/{address}", resource=True))


def add_script(app: Sphinx, address: str, **options: Any) -> None:
    app.add_js_file(f"{version(app)}/{address}", **{"loading_method": "defer", **options})


def add_style(app: Sphinx, address: str, **options: Any) -> None:
    app.add_css_file(f"{version(app)}/{address}", **options)


def add_templates(app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, *map(str, folders(app, "templates"))]


def copy_static(app: Sphinx, builder: Builder) -> None:
    """Before any page is written, since a page's links carry the files' checksums."""
    if builder.format != "html":
        return
    for old in Path(app.outdir).glob(f"_static/{PREFIX}*"):
        if old.name != version(app):
            shutil.rmtree(old)
    for folder in folders(app, "static"):
        types = shutil.ignore_patterns("*.d.ts")
        shutil.copytree(folder, served(app, folder.parent.name), ignore=types, dirs_exist_ok=True)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", add_templates)
    app.connect("write-started", copy_static)
