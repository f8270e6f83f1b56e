"""Questions with computed answers."""

from __future__ import annotations

from typing import Any, ClassVar

from computed_values import evaluate
from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective


class Question(SphinxDirective):
    required_arguments = 1
    has_content = True
    option_spec: ClassVar = {
        "answer": directives.unchanged_required,
        "choices": directives.unchanged_required,
        "figures": directives.positive_int,
        "guess": directives.flag,
    }

    def run(self) -> list[nodes.Node]:
        body = self.parse_content_to_nodes()
        prompt = [node for node in body if not isinstance(node, nodes.definition_list)]
        evaluate(f"bool(({self.options['answer']}) is not None)", self.state.document)
        if not prompt:
            return []
        title = "Guess first" if "guess" in self.options else "Quick check"
        return [nodes.admonition("", nodes.title("", title), *prompt)]


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("question", Question)
    return {"parallel_read_safe": True}
