"""What each reference that stands alone in a deck shows, such as {figure}`fig-crowd`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from html import escape
from string import ascii_uppercase
from textwrap import dedent

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..explorables import fallback
from ..finding.marks import filing_key
from .chapter import IN_SECTION, Chapter, matching, named, squeezed
from .markup import Fault, displayed_maths, html_of, tag

UP_TO = " ... "
NUMBERS = r"\d+(?:-\d+)?(?:, *\d+(?:-\d+)?)*"
CUT = re.compile(rf"(?:rows (?P<rows>{NUMBERS}))? *(?:columns (?P<columns>{NUMBERS}))?")


@dataclass(frozen=True)
class Reference:
    """`options` follow it on its line, and `step` counts the pauses before it on its slide."""

    target: str
    options: str
    line: int
    step: int

    def says(self, option: str) -> bool:
        if self.options not in ("", option):
            raise Fault(f"“{self.options}” should read “{option}”, or be left out")
        return bool(self.options)


@dataclass(frozen=True)
class Exhibit:
    html: str
    fills_slide: bool = False
    explorable: str = ""
    answer: str = ""
    notes: str = ""


def _picture(chapter: Chapter, figure: nodes.Element) -> str:
    image = next(figure.findall(nodes.image))
    _, file = chapter.env.images[image["uri"]]
    return f'<img src="../_images/{file}" alt="{escape(image.get("alt", ""))}">'


def figure(chapter: Chapter, asked: Reference) -> Exhibit:
    figures = [part.node for part in chapter.parts if isinstance(part.node, nodes.figure)]
    found = named("figure", asked.target, {name: f for f in figures for name in f["names"]})
    return Exhibit(tag("figure", _picture(chapter, found)), fills_slide=asked.says("tall"))


def explorable(chapter: Chapter, asked: Reference) -> Exhibit:
    markers = {p.node["explorable"]: p.node for p in chapter.parts if "explorable" in p.node}
    marker, kind = named("explorable", asked.target, markers), asked.target
    assert isinstance(marker, nodes.comment)
    data = marker["data"].replace("<", r"\u003c")
    root = (
        f'<div class="explorable explorable-filling" id="explore-{kind}" data-kind="{kind}" '
        f'data-prevent-swipe hidden><script type="application/json">{data}</script></div>'
    )
    html = tag("figure", root + _picture(chapter, fallback(marker)))
    return Exhibit(html, fills_slide=True, explorable=kind)


def formula(chapter: Chapter, asked: Reference) -> Exhibit:
    parts = [part for part in chapter.parts if isinstance(part.node, nodes.math_block)]
    labelled = [part for part in parts if part.node.get("label") == asked.target]
    sources = {part: chapter.written_tex(part.node) for part in parts}
    found = labelled[0] if labelled else matching("displayed formula", asked.target, sources)
    return Exhibit(displayed_maths(found.node.astext()))


def definition(chapter: Chapter, asked: Reference) -> Exhibit:
    marks = [p.node for p in chapter.parts if "glossary_line" in p.node or p.node.get("defines")]
    by_name = {filing_key(mark["term_names"][0]): mark for mark in marks}
    mark = named("term", filing_key(asked.target), by_name)
    meaning = "".join(html_of(b, asked.line) for b in mark.get("glossary_line", [mark.parent]))
    return Exhibit(tag("dl", tag("dt", escape(mark["term_names"][0])) + tag("dd", meaning)))


def table(chapter: Chapter, asked: Reference) -> Exhibit:
    tables = {p: p.node.astext() for p in chapter.parts if isinstance(p.node, nodes.table)}
    html = html_of(matching("table", asked.target, tables).node, asked.line)
    return Exhibit(tag("div", _cut(html, asked.options), "fitted"))


def output(chapter: Chapter, asked: Reference) -> Exhibit:
    cells = {part: cell for part, cell in chapter.cells().items() if cell.outputs}
    sources = {part: cell.source for part, cell in cells.items()}
    html = ""
    for each in cells[matching("cell with an output", asked.target, sources)].outputs:
        data = each.get("data", {"text/plain": each.get("text", "")})
        html += data.get("text/html") or tag("pre", escape(data["text/plain"]))
    return Exhibit(tag("div", _cut(html.replace("</pre><pre>", ""), asked.options), "fitted"))


def _cut(html: str, options: str) -> str:
    """A table with only these rows and columns. Its headings are not counted as a row."""
    if not options:
        return html
    if not (chosen := CUT.fullmatch(options)):
        raise Fault(f"“{options}” should read like “rows 1-3 columns 1, 4”")
    soup = BeautifulSoup(html, "html.parser")
    if not soup.table:
        raise Fault("only a table has rows and columns")
    if chosen["rows"]:
        _keep(soup.select("tbody tr"), chosen["rows"])
    for row in soup.select("tr") if chosen["columns"] else []:
        _keep(row.select("th, td"), chosen["columns"])
    return str(soup)


def _keep(elements: list[Tag], numbers: str) -> None:
    spans = [span.split("-") for span in numbers.split(",")]
    kept = {n for span in spans for n in range(int(span[0]), int(span[-1]) + 1)}
    if not kept or not kept <= set(range(1, len(elements) + 1)):
        raise Fault(f"it asks for {numbers}, of 1 to {len(elements)}")
    for number, element in enumerate(elements, 1):
        if number not in kept:
            element.decompose()


def code(chapter: Chapter, asked: Reference) -> Exhibit:
    """A whole cell or listing, or with `first ... last` the lines from one to the other."""
    sources = {part: str(cell.source) for part, cell in chapter.cells().items()}
    for part in chapter.parts:
        if isinstance(part.node, nodes.literal_block) and "nb_element" not in part.node.parent:
            sources[part] = part.node.astext()
    start, _, end = asked.target.partition(UP_TO)
    lines = sources[matching("cell", start, sources)].splitlines()
    if end:
        lines = lines[_line_with(start.rpartition(IN_SECTION)[2], lines) :]
        lines = lines[: _line_with(end, lines) + 1]
    coloured = highlight(dedent("\n".join(lines)), PythonLexer(), HtmlFormatter(nowrap=True))
    return Exhibit(tag("div", tag("pre", coloured), "fitted"))


def _line_with(fragment: str, lines: list[str]) -> int:
    for number, line in enumerate(lines):
        if squeezed(fragment) in squeezed(line):
            return number
    raise Fault(f"no line of that code has `{fragment}` in its place")


def question(chapter: Chapter, asked: Reference) -> Exhibit:
    """The chapter's hint and replies go to the speaker."""
    boxes = [part.node for part in chapter.parts if "question" in part.node["classes"]]
    box = named("question", asked.target, {b["ids"][0].removeprefix("question-"): b for b in boxes})
    key = next(raw["answer_key"] for raw in box.findall(nodes.raw) if "answer_key" in raw)

    def parts(name: str) -> list[nodes.Element]:
        return [
            each for each in box.findall(nodes.Element) if f"question-{name}" in each["classes"]
        ]

    def html(name: str) -> list[str]:
        return [html_of(each, asked.line) for each in parts(name)]

    prompt = tag("div", html("prompt")[0], "prompt")
    answer, later = escape(key["shown"]), f'data-fragment-index="{asked.step + 1}"'
    if "choices" in key:
        right = key["choices"].index(key["answer"])
        answer, items = f"{ascii_uppercase[right]}: {answer}", ""
        for place, choice in enumerate(parts("choices")[0].children):
            verdict = tag("span", "Right", "verdict") if place == right else ""
            words = tag("b", ascii_uppercase[place]) + tag("span", escape(choice.astext()))
            items += tag("li", words + verdict, "right" if verdict else "wrong")
        reply = f'<ol class="choices fragment custom" {later}>{items}</ol>'
    else:
        reply = f'<p class="answer fragment" {later}>{answer}</p>'

    notes = tag("p", f"<b>Answer.</b> {answer}")
    for mistake, why in zip(key["mistakes"], html("mistake"), strict=True):
        if mistake is not None:
            said = escape(mistake) if "choices" in key else f"{mistake:.3g}"
            notes += why.replace("<p>", f"<p><b>If they say “{said}”.</b> ", 1)
    for hint in parts("feedback")[0].children:
        if isinstance(hint, nodes.paragraph):
            notes += html_of(hint, asked.line).replace("<p>", "<p><b>Hint.</b> ", 1)
    return Exhibit(prompt + reply, answer=answer, notes=notes)


EXHIBITS = {
    each.__name__: each
    for each in (figure, explorable, formula, definition, table, output, code, question)
}
WITH_OPTIONS = {"figure", "table", "output"}
