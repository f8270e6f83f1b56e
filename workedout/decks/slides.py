"""Turns a deck's Markdown into slides, and reports every faulty line."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role import myst_role_plugin
from sphinx.util import logging

from .chapter import Chapter
from .exhibits import EXHIBITS, WITH_OPTIONS, Reference
from .markup import Fault, displayed_maths, inline_maths, numbered, tag

MARKDOWN = (
    MarkdownIt("commonmark", {"typographer": True})
    .enable(["table", "smartquotes"])
    .disable(["html_block", "html_inline", "image"])
    .use(dollarmath_plugin, double_inline=True)
    .use(myst_role_plugin)
)
PAUSE, NOTES = ". . .", "Notes:"
COLOURS = ("prior", "likelihood", "posterior", "predictive")
TYPED_FORMULA = "a displayed formula would go stale. Take the chapter's with {formula}"
TYPED_CODE = "typed code would go stale. Take the chapter's with {code}"
REFUSED = {
    **dict.fromkeys(["math_block", "math_block_label", "math_inline_double"], TYPED_FORMULA),
    **dict.fromkeys(["fence", "code_block"], TYPED_CODE),
    "heading_open": "`#` names a part of the lecture, and `##` starts a slide",
    "hr": f"`##` starts a slide, and `{PAUSE}` makes a pause",
}


@dataclass(frozen=True)
class Block:
    """It appears after `step` presses of a key."""

    kind: str
    html: str
    step: int


@dataclass
class Slide:
    title: str
    part: str = ""
    blocks: list[Block] = field(default_factory=list)
    is_filled: bool = False
    notes: str = ""
    replies: str = ""
    answers: list[str] = field(default_factory=list)
    explorables: list[str] = field(default_factory=list)


def report(path: Path, line: int, fault: object) -> None:
    """Any warning fails the build, once all have been listed."""
    logging.getLogger(__name__).warning("%s", fault, location=f"{path}:{line}")


def _line(block: SyntaxTreeNode) -> int:
    return block.map[0] + 1 if block.map else 1


class Reader:
    """The first of its `slides` is the title slide."""

    def __init__(self, path: Path, text: str, chapter: Chapter, title: str) -> None:
        self._path, self._chapter = path, chapter
        self.slides = [Slide(title)]
        self._part, self._step, self._is_in_notes = "", 0, False
        for block in SyntaxTreeNode(MARKDOWN.parse(text)).children:
            with self._reporting(_line(block)):
                self._add(block)

    @contextmanager
    def _reporting(self, line: int, role: Token | None = None) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            quoted = f"{{{role.meta['name']}}}`{role.content}`: " if role else ""
            report(self._path, line, f"{quoted}{fault}")

    def _add(self, block: SyntaxTreeNode) -> None:
        slide = self.slides[-1]
        words = block.children[0].content if block.type == "paragraph" else ""
        if block.tag == "h1":
            self._part = self._html(block.children[0])
        elif block.tag == "h2":
            self.slides.append(Slide(self._html(block.children[0]), self._part))
            self._step, self._is_in_notes = 0, False
        elif self._is_in_notes or words.startswith(NOTES):
            slide.notes += self._html(block).replace(f"<p>{NOTES}", "<p>").replace("<p></p>\n", "")
            self._is_in_notes = True
        elif len(self.slides) == 1:
            raise Fault(f"only `{NOTES}`, for the title slide, can come before the first `##`")
        elif words == PAUSE:
            self._step += 1
        elif not (words and self._add_exhibit(block)):
            kind, html = "words", self._html(block)
            if block.type == "table":
                kind, html = "table", tag("div", html, "fitted")
            slide.blocks.append(Block(kind, html, self._step))

    def _add_exhibit(self, paragraph: SyntaxTreeNode) -> bool:
        """Whether the paragraph is one."""
        first, *rest = paragraph.to_tokens()[1].children or []
        slide, line, kind = self.slides[-1], _line(paragraph), first.meta.get("name")
        is_alone = not "".join(each.content for each in rest).strip(".,")
        if is_alone and (first.type == "math_inline" or kind == "valmath"):
            if kind != "valmath" or "<<" not in first.content:
                raise Fault(TYPED_FORMULA)
            with self._reporting(line, first):
                tex = self._chapter.value("maths", first.content, f"{self._path}:{line}")
                slide.blocks.append(Block("formula", displayed_maths(tex), self._step))
            return True
        if kind not in EXHIBITS:
            return False
        with self._reporting(line, first):
            if [each.type for each in rest] not in ([], ["text"] * (kind in WITH_OPTIONS)):
                raise Fault("it needs a paragraph to itself")
            asked = Reference(
                first.content, rest[0].content.strip() if rest else "", line, self._step
            )
            exhibit = EXHIBITS[kind](self._chapter, asked)
            slide.blocks.append(Block(kind, exhibit.html, self._step))
            slide.is_filled |= exhibit.fills_slide
            slide.replies += exhibit.notes
            slide.explorables += filter(None, [exhibit.explorable])
            if exhibit.answer:  # What follows a question appears with its answer.
                slide.answers.append(exhibit.answer)
                self._step += 1
        return True

    def _html(self, block: SyntaxTreeNode) -> str:
        tokens, line = block.to_tokens(), _line(block)
        for token in tokens:
            line = token.map[0] + 1 if token.map else line
            if token.type in REFUSED:
                raise Fault(REFUSED[token.type])
            for child in token.children or []:
                line += child.type in ("softbreak", "hardbreak")
                if child.type in REFUSED:
                    raise Fault(REFUSED[child.type])
                if child.type == "math_inline":
                    child.type, child.content = "html_inline", inline_maths(child.content)
                elif child.type == "myst_role":
                    with self._reporting(line, child):
                        child.content = self._role(child.meta["name"], child.content, line)
                    child.type = "html_inline"
        return str(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))

    def _role(self, name: str, content: str, line: int) -> str:
        place = f"{self._path}:{line}"
        if name == "val":
            return escape(self._chapter.value("text", content, place))
        if name == "valmath":
            return inline_maths(self._chapter.value("maths", content, place))
        if name in ("numref", "eq"):
            return numbered(content, line)
        if name in COLOURS:
            return tag("strong", escape(content), name)
        if name in EXHIBITS:
            raise Fault("it needs a paragraph to itself, on the slide")
        roles = ", ".join(["val", "valmath", "numref", "eq", *COLOURS, *EXHIBITS])
        raise Fault(f"a deck has no such role. It has: {roles}")
