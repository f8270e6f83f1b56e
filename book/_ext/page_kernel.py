"""Ask the kernel that runs a page's cells for a value."""

from __future__ import annotations

import ast

from docutils import nodes
from myst_nb.core.variables import RetrievalError
from myst_nb.ext.eval import retrieve_eval_data
from sphinx.errors import SphinxError


class ComputedValueError(SphinxError):
    category = "A computed value failed"


def ask_kernel(code: str, document: nodes.document, described_as: str) -> str:
    """The string that `code` evaluates to once every cell on the page has run.

    Running them all first lets an opening paragraph quote what a later cell computes.
    """
    if "nb_renderer" in document:
        client = document["nb_renderer"].renderer.nb_client
        client.code_cell_outputs(len(client.notebook.cells) - 1)
    try:
        output = retrieve_eval_data(document, code)[-1]
    except RetrievalError as error:
        raise ComputedValueError(f"{document['source']}: `{described_as}`: {error}") from None
    return str(ast.literal_eval(output.data["text/plain"]))
