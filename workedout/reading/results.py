"""What a page's kernel makes of some inputs, and which prose is then set aside."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..runtime.inputs import Refusal
from ..runtime.kernel import Kernel


@dataclass
class Results:
    """By id, whatever differs from the book. `stuck` says why a thing could not be worked out.

    `shown` has the stamp of each such thing, and `pending` lists those still to come.
    """

    items: Mapping[str, Any]
    changed: set[str] = field(default_factory=set)
    values: dict[str, Any] = field(default_factory=dict)
    outputs: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    stuck: dict[str, str] = field(default_factory=dict)
    shown: dict[str, int] = field(default_factory=dict)
    pending: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    checked: dict[str, Any] | None = None

    def hear(self, messages: list[dict[str, Any]]) -> None:
        for message in messages:
            match message:
                case {"kind": "refused", "reason": reason}:
                    raise Refusal(reason)
                case {"kind": "plan", "pending": pending, "book": restored, "sources": sources}:
                    self.changed |= pending.keys()
                    self.pending, self.sources = list(pending), sources
                    for id in restored:
                        self._forget(id)
                case {"kind": "begin"}:
                    self._arriving: list[tuple[str, str]] = []
                case {"kind": "output", "output": output}:
                    self._arriving.append((output["kind"], output["data"]))
                case {"kind": "end", "id": id, "stamp": stamp}:
                    self._show(id, stamp, self.outputs, self._arriving)
                case {"kind": "stuck", "id": id, "stamp": stamp, "reason": reason}:
                    self._show(id, stamp, self.stuck, reason)
                case {"kind": "items", "results": results}:
                    for id, result in results.items():
                        if "reason" in result:
                            self._show(id, result["stamp"], self.stuck, result["reason"])
                        else:
                            self._show(id, result["stamp"], self.values, result["value"])
                case {"kind": "checked"}:
                    self.checked = message

    def _forget(self, id: str) -> None:
        for place in (self.shown, self.outputs, self.values, self.stuck):
            place.pop(id, None)

    def _show(self, id: str, stamp: int | None, place: dict[str, Any], content: Any) -> None:
        self._forget(id)
        place[id] = content
        if stamp is not None:
            self.shown[id] = stamp
        self.pending = [other for other in self.pending if other != id]

    def value_of(self, id: str) -> Any:
        return self.values.get(id, self.items[id].get("built"))

    def follows(self, id: str) -> bool:
        """For a passage or an otherwise, by the rule of live/static/passages.js."""
        condition, parts = self.items[id]["condition"], self.items[id]["parts"]
        if not condition:
            return self.changed.isdisjoint(parts)
        return bool(self.value_of(id)) and self.stuck.keys().isdisjoint([id, *parts])

    def set_aside(self) -> dict[str, str | None]:
        """The outermost passages that do not follow, each with the otherwise that replaces it."""
        outermost, all_aside = {}, set()
        for id, item in self.items.items():
            if item["kind"] == "passage" and (item["outer"] in all_aside or not self.follows(id)):
                all_aside.add(id)
                if item["outer"] not in all_aside:
                    outermost[id] = self._instead_of(id)
        return outermost

    def _instead_of(self, passage: str) -> str | None:
        offered = [id for id, item in self.items.items() if item.get("replaces") == passage]
        has_failed = self.value_of(passage) is False
        return next(filter(self.follows, offered), None) if has_failed else None


class Python:
    """One page's kernel. `described` is the JSON that live/cells.py puts in the page."""

    def __init__(self, described: str) -> None:
        self._kernel, self._opening = Kernel(), {"page": described}
        self.described = json.loads(described)

    def results(self, inputs: Mapping[str, Any], pictures: bool = False) -> Results:
        results = Results(self.described["items"])
        self._ask(results, inputs, trial=True)
        explorables = [id for id, item in results.items.items() if item["kind"] == "explorable"]
        figures = [cell["id"] for cell in self.described["cells"] if cell["isFigure"]]
        for id in figures + explorables if pictures else ():
            if id in results.changed:
                self._ask(results, inputs, picture=id)
        return results

    def _ask(self, results: Results, inputs: Mapping[str, Any], **more: Any) -> None:
        request = {"edits": {}, "inputs": inputs, "shown": {}, "run": [], **self._opening, **more}
        self._opening = {}
        self._kernel.handle(json.dumps(request), lambda reply: results.hear(json.loads(reply)))
