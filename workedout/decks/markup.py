"""The chapter's nodes as HTML. A deck is made as its chapter is read, whichever the builder."""

from __future__ import annotations

import re
from html import escape

from docutils import nodes
from sphinx import addnodes

TAGS = {
    "paragraph": "p",
    "emphasis": "em",
    "strong": "strong",
    "literal": "code",
    "literal_block": "pre",
    "block_quote": "blockquote",
    "bullet_list": "ul",
    "enumerated_list": "ol",
    "list_item": "li",
    "table": "table",
    "thead": "thead",
    "tbody": "tbody",
    "row": "tr",
    "entry": "td",
}
# On a slide, a formula is no part of a sentence.
LAST_STOP = re.compile(r"(?<!\\right)(?<!\\)[.,;](?=(?:\s*\\end\{\w+\})*\s*$)")


class Fault(Exception):
    """What is wrong with a line of a deck."""


def tag(name: str, content: str, classes: str = "") -> str:
    start = f'{name} class="{classes}"' if classes else name
    return f"<{start}>{content}</{name}>"


def inline_maths(tex: str) -> str:
    return tag("span", rf"\({escape(tex)}\)", "math inline")


def displayed_maths(tex: str) -> str:
    tex = LAST_STOP.sub("", tex)
    lines = rf"\begin{{split}}{tex}\end{{split}}" if r"\\" in tex else tex  # as Sphinx does
    return tag("div", rf"\[{escape(lines)}\]", "math fitted")


def numbered(label: str, line: int) -> str:
    """Stands for "Chapter 9" or "(4.1)" until the deck is written, since numbers can move."""
    return f"<!--{line} {escape(label.lower())}-->"


def html_of(node: nodes.Node, line: int) -> str:
    """`line` is the one in the deck that asks for it."""
    match node:
        case nodes.Text():
            return escape(node.astext())
        case nodes.math():
            return inline_maths(node.astext())
        case nodes.math_block():
            return displayed_maths(node.astext())
        case addnodes.pending_xref() if node.get("refdomain") == "cite":
            raise Fault("it has a citation, and a deck has no bibliography")
        case addnodes.pending_xref() if node["reftype"] == "numref" or not node.get("refexplicit"):
            return numbered(node["reftarget"], line)
        case nodes.Invisible() | nodes.raw():
            return ""
    assert isinstance(node, nodes.Element)
    content = "".join(html_of(child, line) for child in node.children)
    if isinstance(node, nodes.entry) and isinstance(node.parent.parent, nodes.thead):
        return tag("th", content)
    return tag(TAGS[node.tagname], content) if node.tagname in TAGS else content
