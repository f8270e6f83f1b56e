"""Numbers in prose and maths, computed by the page's kernel.

``{val}`p:.1%``` is a number in text. In the ``valmath`` role and directive, each
``<<p:.1%>>`` is a number in maths. The format after the colon is optional.
"""

from __future__ import annotations

import re
from typing import Any

from docutils import nodes
from page_kernel import ComputedValueError, ask_kernel
from sphinx.application import Sphinx
from sphinx.directives.patches import MathDirective
from sphinx.util.docutils import SphinxRole

EXPRESSION_AND_FORMAT = re.compile(r"(.+?)(?::(,?(?:\.\d+)?[efg%]|,))?", re.S)
PLACEHOLDER = re.compile(r"<<(.+?)>>", re.S)
SCIENTIFIC = re.compile(r"(?<=\d)e([+-]\d+)")
UNFIT_FOR_PROSE = re.compile(r"Fraction\(|np\.|array\(|\bnan\b|\d\.\d{9,}|^$|^None$")
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def kernel_expression(source: str) -> str:
    """Python code that gives the text for `source`. A tuple or a list is joined by commas."""
    match = EXPRESSION_AND_FORMAT.fullmatch(source.strip())
    expression, spec = match.groups() if match else (source, None)
    if spec == ",":
        text = "format(round(v), ',')"  # a float would change the digits of a large integer
    elif spec:
        text = f"format(float(v), {spec!r})"  # fractions gain these formats only in Python 3.12
    else:
        text = "str(v)"
    each = "x if isinstance(x, (tuple, list)) else [x]"
    return f"(lambda x: ', '.join({text} for v in ({each})))(({expression}))"


def evaluate(source: str, document: nodes.document) -> str:
    text = ask_kernel(kernel_expression(source), document, described_as=source)
    if UNFIT_FOR_PROSE.search(text):
        raise ComputedValueError(f"{document['source']}: `{source}` would read {text!r}")
    return text


def as_prose(text: str) -> str:
    text = SCIENTIFIC.sub(lambda e: "\xa0×\xa010" + str(int(e[1])).translate(SUPERSCRIPTS), text)
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)


def as_latex(text: str) -> str:
    text = SCIENTIFIC.sub(lambda e: rf"\times 10^{{{int(e[1])}}}", text)
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return re.sub(r"(?<=\d),(?=\d)", "{,}", text).replace("%", r"\%")


def fill_in(latex: str, document: nodes.document) -> str:
    return PLACEHOLDER.sub(lambda found: as_latex(evaluate(found[1], document)), latex)


class Value(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.Text(as_prose(evaluate(self.text, self.inliner.document)))], []


class InlineMath(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [nodes.math(self.rawtext, fill_in(self.text, self.inliner.document))], []


class DisplayMath(MathDirective):
    def run(self) -> list[nodes.Node]:
        for number, line in enumerate(self.content):
            self.content[number] = fill_in(line, self.state.document)
        return super().run()


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_role("val", Value())
    app.add_role("valmath", InlineMath())
    app.add_directive("valmath", DisplayMath)
    return {"parallel_read_safe": True}
