"""A built page with a reader's results written in, as Markdown."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from html import escape

from bs4 import BeautifulSoup, Tag

from ..live.notebook_prose import CELL_MARK, COLOURED, JOINER, Prose
from .results import Results

NOT_READ = (
    ".headerlink, .cell_input, details.hide, script, style, template, noscript, form, button, "
    "input, select, .eqno, section#practice"
)


class Reading:
    """Prose that is set aside is cut to its first words, since the book's text has the rest."""

    def __init__(self, html: str, results: Results) -> None:
        article = COLOURED.sub(r"\1", html[html.index("<article") : html.index("</article>")])
        self._page, self._results = BeautifulSoup(article, "html.parser"), results
        for element in self._page.select(NOT_READ):
            element.extract()
        self._places: dict[str, list[Tag]] = defaultdict(list)
        for element in self._page.find_all(class_=True):
            for name in element.get_attribute_list("class"):
                self._places[name].append(element)
        self._aside = results.set_aside()
        for id, item in results.items.items():
            if item["kind"] == "otherwise" and id not in self._aside.values():
                self._places[id].pop().extract()

    def share_set_aside(self) -> tuple[float, float]:
        """Of the words of prose, with nothing in their place: outside the exercises, and in all."""
        kept = {id for id, instead in self._aside.items() if not instead}
        counts = []
        for paragraph in self._page.select("p"):
            around = (paragraph, *paragraph.parents)
            classes = {name for each in around for name in each.get_attribute_list("class")}
            is_task = bool(classes & {"exercise", "solution"})
            counts.append((len(paragraph.get_text().split()), bool(classes & kept), is_task))
        main = [count for count in counts if not count[2]]
        return _share(main), _share(counts)

    def markdown(self) -> str:
        """It uses the page up, so ask for the share first."""
        for id in self._results.items:
            for place in self._places[id]:
                self._write(place, id)
        for cell in self._places["cell"]:
            self._write_output(cell)
        for id, instead in self._aside.items():
            self._mark_aside(id, instead)
        for picture in self._page.select("img"):
            picture.replace_with(_note(f"Picture: {picture.get('alt', '')}"))
        for details in self._page.select("details, summary, .solution"):
            details.name = "div" if details.name != "summary" else "p"
            details["class"] = ""
        text = Prose().convert_soup(self._page).replace(JOINER, "")
        return re.sub(r"\n{3,}", "\n\n", re.sub(f"{CELL_MARK}.*?{CELL_MARK}", "", text)).strip()

    def _write(self, place: Tag, id: str) -> None:
        kind, value = self._results.items[id]["kind"], self._results.value_of(id)
        if id in self._results.stuck and kind not in ("passage", "otherwise"):
            place.insert_after(f" [Still the book's. {self._results.stuck[id]}]")
        elif kind == "text":
            place.string = value
        elif kind == "input":
            place.string = f"⟦{value['text']}⟧"
        elif kind == "maths":
            place.string = rf"\({value}\)"
        elif kind == "alt":
            place["alt"] = value
        elif kind == "otherwise":
            place.insert(0, _note("Otherwise"))
        elif kind == "key":
            place.insert(0, _note(f"Key: {value['shown']}"))
            replies = place.select(".question-mistake")
            for reply, mistake in zip(replies, value["mistakes"], strict=True):
                answer = f"{mistake:.4g}" if isinstance(mistake, float) else mistake
                if answer is None or answer not in value.get("choices", [answer]):
                    reply.extract()
                else:
                    reply.insert(0, _note(f"Reply to {answer}"))
            for reply in place.select(".question-right"):
                reply.insert(0, _note("Reply to the right answer"))

    def _write_output(self, cell: Tag) -> None:
        id = str(cell.get("id"))
        if id in self._results.stuck:
            cell.append(_note(f"Still the book's. {self._results.stuck[id]}"))
        shown = [
            data if kind == "html" else f"<pre>{escape(data)}</pre>"
            for kind, data in self._results.outputs.get(id, [])
            if kind != "svg"
        ]
        if shown and (output := cell.select_one(".cell_output")):
            for old in output.select(".output"):
                old.extract()
            output.append(BeautifulSoup("".join(shown), "html.parser"))

    def _mark_aside(self, id: str, instead: str | None) -> None:
        blocks, item = self._places[id], self._results.items[id]
        troubles = [self._results.stuck.get(part) for part in (id, *item["parts"])]
        why = "no condition covers it"
        if item["condition"]:
            has_failed = self._results.value_of(id) is False
            why = "its condition fails" if has_failed else str(next(filter(None, troubles)))
        fate = "Replaced" if instead else f"SET ASIDE, as {why}"
        for block in blocks:
            opening = " ".join(block.get_text().split()[:8])
            if block.parent:
                block.replace_with(_note(f"{fate}: {opening}…"))


def _share(counts: list[tuple[int, bool, bool]]) -> float:
    return sum(words for words, is_kept, _ in counts if is_kept) / sum(c[0] for c in counts)


def _note(words: str) -> Tag:
    return BeautifulSoup(f"<p>[{escape(words)}]</p>", "html.parser").select("p")[0]


def description(html: str) -> str:
    """The page's JSON for its kernel."""
    found = re.search(r'<script [^>]*id="live-cells"[^>]*>(.*?)</script>', html, re.S)
    return found[1] if found else json.dumps({"cells": [], "items": {}, "inputs": {}})


def invitations(html: str) -> list[str]:
    buttons = re.findall(r'<button [^>]*class="invitation-button".*?</button>', html)
    return [
        str(b["data-setting"]) for b in BeautifulSoup("".join(buttons), "html.parser")("button")
    ]
