"""A variant's Markdown, as HTML."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from html import escape
from typing import Any, Literal

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

Maths = Literal["mathml", "tex"]
SPACED_LOG = '<mo lspace="0.17em" rspace="0.17em">log</mo>'


def as_html(markdown: str, maths: Maths, pictures: Mapping[str, str] | None = None) -> str:
    """Browsers draw MathML unaided. TeX is for pages that have MathJax."""
    parser = _parser(maths)
    tokens = parser.parse(markdown)
    for image in _images(tokens):
        image.attrs["src"] = (pictures or {})[str(image.attrs["src"])]
    return str(parser.renderer.render(tokens, parser.options, {}))


def pictures_in(markdown: str) -> dict[str, str]:
    """The description of each, by its address."""
    tokens = _parser("tex").parse(markdown) if "![" in markdown else []
    return {str(image.attrs["src"]): image.content for image in _images(tokens)}


def _images(tokens: list[Token]) -> list[Token]:
    return [each for token in tokens for each in token.children or [] if each.type == "image"]


@cache
def _parser(maths: Maths) -> MarkdownIt:
    def formula(tex: str, options: dict[str, Any]) -> str:
        is_displayed = options["display_mode"]
        if maths == "mathml":
            tex = tex.replace("{aligned}", "{split}")  # the converter knows only the second name
            mathml = str(convert(tex, display="block" if is_displayed else "inline"))
            return mathml.replace("<mi>log</mi>", SPACED_LOG)
        return escape(rf"\[{tex}\]" if is_displayed else rf"\({tex}\)", quote=False)

    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    return parser.enable(["table", "smartquotes"]).use(dollarmath_plugin, renderer=formula)
