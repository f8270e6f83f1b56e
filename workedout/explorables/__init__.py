"""The ``explorable`` directive: a figure that the reader can move. See docs/explorables.md."""

from __future__ import annotations

import json
from html import escape
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import SphinxDirective

from ..building.items import compute
from . import assets


class ExplorableError(SphinxError):
    category = "An explorable failed"


class Explorable(SphinxDirective):
    required_arguments = 1
    has_content = True
    option_spec: ClassVar = {
        "inputs": directives.unchanged_required,
        "moves": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        kind, caption = self.arguments[0], " ".join(" ".join(self.content).split())
        item = {"kind": "explorable", "name": kind, "inputs": self.options.get("inputs", "")}
        id, value = compute(self.env, item, self.get_location())
        data = json.dumps(value, separators=(",", ":"))
        # To every builder and exporter that knows no better, this is an empty comment.
        marker = nodes.comment(
            explorable=kind, data=data, caption=caption, moves=self.moves(), id=id
        )
        self.set_source_info(marker)
        return [marker]

    def moves(self) -> dict[str, str]:
        """Which of the page's inputs each part sets: `flips=data`, or one name for both."""
        pairs = [pair.split("=") for pair in self.options.get("moves", "").split(",") if pair]
        return {pair[0].strip(): pair[-1].strip() for pair in pairs}


def markers(tree: nodes.Node) -> list[nodes.comment]:
    return [node for node in tree.findall(nodes.comment) if "explorable" in node]


def fallback(marker: nodes.comment) -> nodes.figure:
    """The figure that follows the directive."""
    following = marker.next_node(descend=False, siblings=True)
    figure = following and following.next_node(nodes.figure, include_self=True)
    if not figure:
        raise ExplorableError(
            f"{marker.source}:{marker.line}: an explorable must come directly before the "
            "figure that stands in for it in print."
        )
    return figure


def place(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Put each explorable's data in the page, for its script to find."""
    for marker in markers(tree):
        figure = fallback(marker)
        if app.builder.name not in assets.BUILDERS:
            continue
        assets.write(app)
        data = marker["data"].replace("<", r"\u003c")
        html = (
            f'<div class="explorable {marker["id"]}" data-kind="{marker["explorable"]}" hidden '
            f'data-moves="{escape(json.dumps(marker["moves"]))}" '
            f'id="explore-{anchor(marker, tree)}" data-caption="{escape(marker["caption"])}">'
            f'<script type="application/json">{data}</script></div>'
        )
        figure.insert(0, nodes.raw("", html, format="html"))


def anchor(marker: nodes.comment, tree: nodes.document) -> str:
    alike = [other for other in markers(tree) if other["explorable"] == marker["explorable"]]
    number = alike.index(marker) + 1
    return f"{marker['explorable']}-{number}" if number > 1 else str(marker["explorable"])


def link_assets(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if tree and app.builder.name in assets.BUILDERS:
        assets.link(app, sorted({marker["explorable"] for marker in markers(tree)}))


def setup(app: Sphinx) -> None:
    app.add_directive("explorable", Explorable)
    app.connect("doctree-resolved", place)
    app.connect("html-page-context", link_assets)
