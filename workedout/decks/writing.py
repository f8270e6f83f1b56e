"""Writes the site's decks/ afresh in each build, with the files of reveal.js that they use."""

from __future__ import annotations

import math
import re
import shutil
from functools import cached_property
from html import escape
from pathlib import Path

from jinja2 import StrictUndefined, Template
from sphinx.application import Sphinx

from bayescore import palette

from ..building.assets import served, version
from ..building.data_regions import as_built
from ..edition.settings import number_of
from ..edition.targets import Target, labelled_targets
from ..explorables.assets import addresses
from ..live.assets import installed
from ..theme.repairs import PUNCTUATED_MATH
from .reading import address_of, decks_of, source_of
from .slides import report

TEMPLATE = Path(__file__).parent / "templates" / "deck.html"
REVEAL = "sphinx_revealjs/_static/revealjs"
# With a font of its own, a slide that fits on one machine fits on all.
FONT = "dist/theme/fonts/source-sans-pro"
COPIED = {
    "reveal.js": "dist/reveal.js",
    "reveal.css": "dist/reveal.css",
    "notes.js": "plugin/notes/notes.js",
    "reveal-licence.txt": "LICENSE",
    "font-licence.txt": f"{FONT}/LICENSE",
    **{f"{s}.woff": f"{FONT}/source-sans-pro-{s}.woff" for s in ("regular", "italic", "semibold")},
}
NUMBERED = re.compile(r"<!--(\d+) (.*?)-->")
COLOURS = ("prior", "likelihood", "posterior", "predictive", "accent")


def bell(mean: float, sd: float) -> str:
    """The points of a curve on the title slide."""
    heights = {x: 13_000 / sd * math.exp(-(((x - mean) / sd) ** 2) / 2) for x in range(0, 1025, 4)}
    return " ".join(f"{x},{250 - height:.1f}" for x, height in heights.items())


class Writer:
    def __init__(self, app: Sphinx) -> None:
        self._app = app
        self._template = Template(TEMPLATE.read_text("utf-8"), undefined=StrictUndefined)
        self._template.globals |= {
            "course": app.config.html_title,
            "static": f"../_static/{version(app)}",
            "mathjax": f"../_static/{app.config.mathjax_path}",
            "colours": {name: getattr(palette, name.upper()) for name in COLOURS},
            # The third is the product of the other two.
            "bells": {
                "prior": bell(430, 140),
                "likelihood": bell(790, 70),
                "posterior": bell(718, 62.6),
            },
        }

    def page(self, page: str) -> str:
        slides = decks_of(self._app.env)[page]
        kinds = sorted({kind for slide in slides for kind in slide.explorables})
        html = self._template.render(
            slides=slides,
            number=number_of(page),
            chapter=f"../{self._app.builder.get_target_uri(page)}",
            explorables=addresses(self._app, kinds),
        )
        html = NUMBERED.sub(lambda found: self._name(page, int(found[1]), found[2]), html)
        return PUNCTUATED_MATH.sub(r'<span class="punctuated-math">\g<0></span>', html)

    @cached_property
    def _targets(self) -> dict[str, Target]:
        """From the sources, which have the chapters that an edition leaves out."""
        folder = Path(self._app.srcdir, self._app.config.root_doc).parent
        return {
            label: target
            for path in sorted(folder.glob("*.md"))
            for label, target in labelled_targets(
                path.stem, as_built(path.read_text("utf-8"))
            ).items()
        }

    def _name(self, page: str, line: int, label: str) -> str:
        if not (target := self._targets.get(label)):
            report(source_of(self._app.env, page), line, f"the book has no label `{label}`")
            return ""
        if target.kind == "equation":
            return f"({target.number})"
        if not target.number:
            return escape(f"“{target.title}”")
        return str(self._app.config.numfig_format[target.kind] % target.number).replace(" ", "\xa0")


def write(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    folder = Path(app.outdir, "decks")
    if folder.exists():
        shutil.rmtree(folder)
    if not decks_of(app.env):
        return
    folder.mkdir()
    for name, path in COPIED.items():
        (served(app, "decks") / name).write_bytes(installed("sphinx-revealjs", f"{REVEAL}/{path}"))
    writer = Writer(app)
    for page in decks_of(app.env):
        Path(app.outdir, address_of(page)).write_text(writer.page(page), "utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write)
