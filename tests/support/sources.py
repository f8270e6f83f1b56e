"""The book's pages, as listed in _toc.yml, and the parts of their MyST source."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
import yaml

from workedout.building.data_regions import as_built

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"^(`{3,}|:{3,})\{([\w:-]+)\}(.*)\n((?s:.*?))^\1[ \t]*$", re.M)
OPTIONS = re.compile(r"\A(?:---\n(?P<block>(?s:.*?))^---\n|(?P<lines>(?::[\w-]+:.*\n)*))", re.M)


def _files(entry, numbered=False):
    numbered = numbered or bool(entry.get("numbered"))
    if name := entry.get("root") or entry.get("file"):
        yield name, numbered
    for kind in ("parts", "chapters", "sections"):
        for child in entry.get(kind, []):
            yield from _files(child, numbered)


_TOC = dict(_files(yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))))
PAGES = list(_TOC)
CHAPTERS = [page for page in PAGES if _TOC[page] and Path(page).name[0].isdigit()]
every_page = pytest.mark.parametrize("name", PAGES)
every_chapter = pytest.mark.parametrize("name", CHAPTERS)


@dataclass(frozen=True)
class Directive:
    kind: str
    argument: str
    options: dict
    body: str
    line: int
    inside: "Directive | None"  # the exercise or solution that holds it

    @property
    def is_figure(self):
        return "figure" in self.options.get("mystnb", {})

    @property
    def is_starter(self):
        return "starter" in self.options.get("tags", [])

    @property
    def solution(self):
        """The label of the exercise that this helps to solve, if any."""
        in_solution = self.inside and self.inside.kind == "solution-start"
        return self.inside.argument if in_solution else None


def source(name):
    return (ROOT / f"{name}.md").read_text("utf-8")


def directives(text, kind=None):
    return [directive for directive in _every_directive(text) if kind in (None, directive.kind)]


@cache
def _every_directive(text):
    found, inside = [], None
    for match in FENCE.finditer(text):
        head = OPTIONS.match(match[4])
        options = head["block"] or re.sub(r"^:", "", head["lines"] or "", flags=re.M)
        directive = Directive(
            kind=match[2],
            argument=match[3].strip(),
            options=_read_options(options, is_block=bool(head["block"])),
            body=match[4][head.end() :],
            line=text.count("\n", 0, match.start()) + 1,
            inside=inside,
        )
        found.append(directive)
        if directive.kind.endswith(("-start", "-end")):
            inside = directive if directive.kind.endswith("-start") else None
    return found


def _read_options(text, is_block):
    if is_block:
        return yaml.safe_load(text)
    # MyST reads a one-line option as text, unless it is quoted or a list of tags.
    pairs = [(key, value.strip()) for key, value in re.findall(r"^([\w-]+):(.*)", text, re.M)]
    return {
        key: yaml.safe_load(value) if key == "tags" or value.startswith("'") else value
        for key, value in pairs
    }


def code_cells(name):
    """The cells of a page's source that are in the build."""
    return directives(as_built(source(name)), "code-cell")


PAGES_WITH_CELLS = [name for name in PAGES if code_cells(name)]
