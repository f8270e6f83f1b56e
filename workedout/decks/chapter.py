"""What a deck can reach of its chapter: all that is outside the exercises and their solutions."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx_exercise.nodes import is_exercise_node, is_solution_node

from ..building.items import has_cells, items_of
from ..building.rules import BrokenRule, cells_of
from ..runtime.items import code_of
from ..runtime.lineage import Lineage
from .markup import Fault

IN_SECTION = " :: "


@dataclass(frozen=True)
class Part:
    """`headings` are those of the sections that it is in."""

    node: nodes.Element
    headings: tuple[str, ...]


def squeezed(text: str) -> str:
    """Neither spacing nor the curl of an apostrophe matters to a match."""
    return "".join(text.split()).replace("’", "'")


def _parts(parent: nodes.Element, headings: tuple[str, ...]) -> Iterator[Part]:
    if isinstance(parent, nodes.section):
        headings = (*headings, parent[0].astext())
    for node in parent.children:
        if isinstance(node, nodes.Element) and not (
            is_exercise_node(node) or is_solution_node(node)
        ):
            yield Part(node, headings)
            if not isinstance(node, nodes.comment):  # replies, and prose for other numbers
                yield from _parts(node, headings)


class Chapter:
    """It lasts only while the page is being read, and its process is alive."""

    def __init__(self, env: BuildEnvironment, tree: nodes.document) -> None:
        self.env, self.parts = env, list(_parts(tree, ()))
        self._client = env.temp_data["notebook_client"] if has_cells(env) else None
        self._lineage = Lineage(cells_of(self._client.notebook).values() if self._client else ())

    def value(self, kind: str, source: str, place: str) -> str:
        """It is not kept among the page's items, so the page does not grow."""
        if not self._client:
            raise Fault("the chapter has no cells to compute from")
        item = {"kind": kind, "source": source}
        for name, cell in self._lineage.of_prose(code_of(item)).needs.items():
            if self._lineage.cells[cell].solution:
                raise Fault(f"`{name}` belongs to a solution, which an edition may hold back")
        try:
            self._client.rules.check_prose(code_of(item), place)
        except BrokenRule as broken:
            raise Fault(str(broken)) from None
        result = self._client.evaluate(item)
        if "error" in result:
            raise Fault(result["error"])
        return str(result["value"])

    def cells(self) -> dict[Part, Any]:
        """The notebook's cells, less those that draw. A page's tree lacks hidden code."""
        return {
            part: self._client.notebook.cells[part.node["cell_index"]]
            for part in self.parts
            if self._client
            and part.node.get("nb_element") == "cell_code"
            and not part.node.next_node(nodes.figure)
        }

    def written_tex(self, formula: nodes.Element) -> str:
        """As it stands in the chapter's file, before any value is filled in."""
        item = items_of(self.env, self.env.docname).get(formula.get("item", ""))
        return str(item["source"] if item else formula.astext())


def named(kind: str, name: str, by_name: Mapping[str, nodes.Element]) -> nodes.Element:
    if name not in by_name:
        others = ", ".join(by_name) or "none"
        raise Fault(f"outside its exercises, the chapter has no such {kind}. It has: {others}")
    return by_name[name]


def matching(kind: str, reference: str, sources: Mapping[Part, str]) -> Part:
    """The one whose source is the fragment, or else the one whose source has it."""
    heading, _, fragment = map(squeezed, reference.rpartition(IN_SECTION))
    near = {
        part: squeezed(source)
        for part, source in sources.items()
        if any(heading in squeezed(each) for each in part.headings)
    }
    found = [part for part in near if fragment == near[part]]
    found = found or [part for part in near if fragment in near[part]]
    if not found:
        raise Fault(f"outside the chapter's exercises, no {kind} matches")
    if len(found) > 1:
        places = ", ".join(f"“{part.headings[-1]}”" for part in found)
        raise Fault(
            f"{len(found)} match, under {places}. "
            f"Quote more of the {kind}, or start with `its heading{IN_SECTION}`"
        )
    return found[0]
