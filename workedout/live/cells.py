"""Tell each page's script and kernel what its cells, items and inputs are."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from ..building.assets import add_script, add_style, address_from
from ..building.items import inputs_of, items_of
from ..runtime.dependencies import draws

EARLY = Path(__file__).with_name("static") / "early.js"
# Inputs take the forms that answer boxes take.
INPUT_READERS = [
    "questions/notation",
    "questions/typed-number",
    "questions/readings",
    "live/typed-input",
]


def code_cells(app: Sphinx, page: str) -> dict[str, Any]:
    """A page's cells by element id. The doctree lacks the code of those with no visible input."""
    path = Path(vars(app.env)["mystnb_config"].output_folder, f"{page}.ipynb")
    cells = nbformat.v4.reads(path.read_text("utf-8")).cells  # with no slow validation
    return {f"cell-{n}": cell for n, cell in enumerate(cells) if cell.cell_type == "code"}


def cell_nodes(tree: nodes.document) -> list[nodes.container]:
    return [node for node in tree.findall(nodes.container) if node.get("nb_element") == "cell_code"]


def name_cells(app: Sphinx, tree: nodes.document) -> None:
    for node in cell_nodes(tree):
        node["ids"].insert(0, f"cell-{node['cell_index']}")


def solution_around(node: nodes.Element) -> str | None:
    while node := node.parent:
        if node.get("type") == "solution":
            return str(node["label"])
    return None


def describe_cells(app: Sphinx, page: str, tree: nodes.document) -> list[dict[str, Any]]:
    """The `CellSpec`s of live/static/cell.js."""
    solutions = {node["ids"][0]: solution_around(node) for node in cell_nodes(tree)}
    repeats: Counter[str] = Counter()
    described = []
    for element, cell in code_cells(app, page).items():
        tags = cell.metadata.get("tags", [])
        # Edits are saved under the code that they replace, so cells can be added and moved.
        digest = hashlib.sha256(cell.source.encode()).hexdigest()[:12]
        repeats[digest] += 1
        described.append(
            {
                "id": element,
                "key": f"{digest}-{repeats[digest]}",
                "source": cell.source,
                "solution": solutions.get(element),
                "standsAlone": "starter" in tags or draws(cell.source),
                "isFigure": draws(cell.source),
                "effects": cell.metadata.get("effects", []),
                "needsData": "needs-data" in tags,
                "showsOutput": "remove-output" not in tags,
            }
        )
    return described


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    items, inputs = items_of(app.env, page), inputs_of(app.env, page)
    for script in INPUT_READERS if inputs else ():
        add_script(app, f"{script}.js")
    # On every page, because the first that `make serve` opens must keep the token.
    add_script(app, "live/start.js")
    if tree is None or not cell_nodes(tree):
        return
    cells = describe_cells(app, page, tree)
    described = json.dumps({"page": page, "cells": cells, "items": items, "inputs": inputs})
    body = described.replace("<", "\\u003c")
    app.add_js_file(None, body=body, type="application/json", id="live-cells")
    worker = address_from(context, app, "live/pyodide-worker.js")
    early = f'<script data-worker="{worker}">{EARLY.read_text("utf-8")}</script>'
    # Here it comes before every file for which it would have to wait.
    context["metatags"] = early + context.get("metatags", "")
    for style in ("live", "following", "passages"):
        add_style(app, f"live/{style}.css", priority=900)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", name_cells)
    app.connect("html-page-context", add_to_page)
