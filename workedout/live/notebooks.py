"""Write each page that has cells as a notebook, beside its HTML. See docs/notebooks.md."""

from __future__ import annotations

from hashlib import sha256
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from .. import ROOT
from .cells import cell_nodes, code_cells
from .notebook_prose import WEB_ONLY, read_page
from .notebook_set_up import set_up
from .removed_cells import without_removed
from .wheel import Wheel, library_wheel

v4: Any = nbformat.v4
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
FOLDED_TAGS = {"hide-input", "hide-cell", "remove-input", "remove-cell"}


def code_cell(name: str, source: str, tags: list[str], fold: str | None) -> Any:
    """JupyterLab and Colab each have their own mark for a fold, and both show its first line."""
    metadata: dict[str, Any] = {"tags": tags, "jupyter": {"source_hidden": bool(fold)}}
    if fold:
        source, metadata["cellView"] = f"# @title {fold}\n{source}", "form"
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "id": name, "metadata": metadata, "source": source, **unrun}


def text_cell(position: int, source: str) -> Any:
    return {"cell_type": "markdown", "id": f"text-{position}", "metadata": {}, "source": source}


def notebook(html: str, cells: dict[str, Any], wheel: Wheel) -> Any:
    parts, solutions = read_page(html)
    waiting = dict(without_removed(cells))
    step, first_cells = set_up(wheel, list(waiting.values()))
    title, _, opening = parts[0].strip().partition("\n")
    written = [text_cell(0, f"{title}\n\n{step}\n{opening}")]
    written += [code_cell(fold.lower(), code, [], fold) for fold, code in first_cells.items()]
    for position, part in enumerate(parts[1:], 1):
        if position % 2 == 0 and part.strip():
            written.append(text_cell(position, part.strip()))
        # Cells that the page does not show come along with the next that it does.
        while position % 2 and part in waiting:
            name = next(iter(waiting))
            cell = waiting.pop(name)
            tags = cell.metadata.get("tags", [])
            fold = "Supporting code" if FOLDED_TAGS & set(tags) else None
            fold = "Solution" if name in solutions else fold
            written.append(code_cell(name, cell.source, tags, fold))
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    metadata["bayescore"] = {"wheel": wheel.name}
    # This validates them all at once, far faster than nbformat's makers of single cells.
    return v4.new_notebook(cells=nbformat.from_dict(written), metadata=metadata)


def mark_web_only(app: Sphinx, tree: nodes.document) -> None:
    """What print leaves out speaks of the page's controls, which a notebook lacks as well."""
    for only in tree.findall(addnodes.only):
        if only["expr"].strip() == "html":
            for child in only.children:
                if isinstance(child, nodes.Element):
                    child["classes"].append(WEB_ONLY)


def setup(app: Sphinx) -> None:
    wheel = library_wheel(ROOT)
    # Notebooks carry the wheel, so every page is written again when it changes.
    app.add_config_value("library_digest", sha256(wheel.content).hexdigest(), rebuild="html")

    def write(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
        if tree is not None and cell_nodes(tree):
            path = Path(app.outdir, f"{page}.ipynb")
            path.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook(context["body"], code_cells(app, page), wheel), path)

    app.connect("doctree-read", mark_web_only)
    app.connect("html-page-context", write)
