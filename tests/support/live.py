"""A page's script, reduced to what it asks of the kernel and what it then shows."""

import json
import math

from tests.support.built import built_outputs, comparable, index_of, json_in, parse
from workedout.reading.results import Results
from workedout.runtime.dependencies import draws
from workedout.runtime.inputs import Refusal
from workedout.runtime.kernel import Kernel


class LivePage(Results):
    def __init__(self, described, unavailable=lambda needs: None):
        super().__init__(described["items"])
        self.described, self._unavailable = described, unavailable
        self._kernel, self._opening = Kernel(), {"page": json.dumps(described)}
        self.edits, self.inputs, self.attempts = {}, {}, 0

    @classmethod
    def built(cls, site, name):
        return cls(json_in(parse(site, name), "#live-cells"))

    @classmethod
    def of(cls, *cells, prose=(), inputs=(), **options):
        """Each cell is its code, or that and its settings. Ids count cells from 1."""
        specs = []
        for number, cell in enumerate(cells, 1):
            source, settings = (cell, {}) if isinstance(cell, str) else cell
            plain = {"solution": None, "needsData": False, "effects": []}
            drawn = dict.fromkeys(["standsAlone", "isFigure"], draws(source))
            specs.append({"id": str(number), "source": source, **plain, **drawn, **settings})
        items = (
            prose if isinstance(prose, dict) else {s: {"kind": "text", "source": s} for s in prose}
        )
        return cls({"cells": specs, "items": items, "inputs": dict(inputs)}, **options)

    @property
    def everything(self):
        items = self.described["items"]
        shown = [id for id in items if items[id]["kind"] != "check"]
        return [cell["id"] for cell in self.described["cells"]] + shown

    def run(self, id, source=None, **more):
        self.attempts += 1
        if source is not None:
            self.edits[id] = [source, self.attempts]
        return self.update(run=[id], **more)

    def restore(self, id):
        del self.edits[id]
        return self.update()

    def set(self, *, pictures=True, **inputs):
        before, self.inputs = self.inputs, self.inputs | inputs
        if self.update(pictures=pictures, trial=True).refusal:
            self.inputs = before
        return self

    def update(self, run=(), pictures=True, **more):
        """Afterwards `ran` lists the cells that were run, whether or not they were shown."""
        self.ran, self.pending, self.refusal, self.checked = [], [], None, None
        self._ask(run=list(run), **more)
        if not pictures:
            return self
        for id in list(self.pending):
            self._ask(run=[id] if id in run else [], picture=id)
        assert self.pending == []
        return self

    def text(self, id):
        return "".join(data for _, data in self.outputs[id]).strip()

    def _ask(self, **request):
        request |= {"edits": self.edits, "inputs": self.inputs, "shown": self.shown}
        steps = self._kernel.steps(
            json.dumps(request | self._opening), lambda reply: self.hear(json.loads(reply))
        )
        self._opening, reason = {}, None
        try:
            while True:
                needs = json.loads(steps.send(reason))
                self.ran.append(needs["id"])
                reason = self._unavailable(needs)
        except StopIteration:
            pass
        except Refusal as refusal:
            self.refusal = str(refusal)


def differences(site, name, page):
    """Where a page that has run with the book's own numbers is not as it was built."""
    built = index_of(site, name)
    for cell in page.described["cells"]:
        if cell["id"] in page.outputs and cell["showsOutput"] and built[f"#{cell['id']}"]:
            now, then = page.outputs[cell["id"]], built_outputs(site, name, cell["id"])
            if any(kind in ("error", "stderr") for kind, _ in now) or (
                comparable(now) != comparable(then)
            ):
                yield cell["source"], now
    for id, value in page.values.items():
        item = page.described["items"][id]
        places = built[f".{id}"]
        expected = item["built"] if "built" in item else json_in(places[0], ":scope > script")
        shown = {place.get_text() for place in places}
        if not _agree(value, expected) or (item["kind"] == "text" and shown - {value}):
            yield item, value


def _agree(one, other):
    """A float's last digits differ between processors."""
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(_agree(one[key], other[key]) for key in one)
    if isinstance(one, list):
        return len(one) == len(other) and all(map(_agree, one, other))
    return one == other or (isinstance(one, float) and math.isclose(one, other))
