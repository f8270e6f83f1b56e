"""The variants of a problem that its chapter carries. `practice/static/practice.js` reads them."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from ..bank import Part, Problem, Variant, practice_variants
from ..building.freshness import digest
from ..theme.repairs import PUNCTUATED_MATH


def page_html(variant: Variant, markdown: str) -> str:
    """With the classes that a chapter's own tables and formulas have."""
    html = variant.html(markdown, "tex")
    html = html.replace(
        "<table>", '<div class="pst-scrollable-table-container"><table class="table">'
    )
    html = html.replace("</table>", "</table></div>")
    return PUNCTUATED_MATH.sub(r'<span class="punctuated-math">\g<0></span>', html)


def saved_as(problem: Problem, variant: Variant) -> str:
    """Work is saved under what was asked, so a changed file never gives it to another question."""
    # The last digits differ between processors.
    answers = [f"{part.key['answer']:.8g}" for part in variant.numbers]
    return f"practice/{problem.id}/{digest(variant.asked, *answers)[:12]}"


def _part(variant: Variant, part: Part, id: str) -> dict[str, Any]:
    """The progress page sees from a part's id how many answers a variant needs."""
    if part.letter:
        id += f"-{part.letter}{sum(bool(each.key) for each in variant.parts)}"
    return {
        "id": id,
        "key": part.key | {"id": id} if part.key else None,
        "question": page_html(variant, part.lettered),
        "solution": page_html(variant, part.solution),
        "mistakes": [[m.misconception, page_html(variant, m.reply)] for m in part.mistakes],
    }


def drawn(problem: Problem) -> list[dict[str, Any]]:
    """No two ask the same."""
    variants = {saved_as(problem, each): each for each in practice_variants(problem)}
    return [
        {
            "id": id,
            "question": page_html(variant, variant.question),
            "parts": [_part(variant, part, id) for part in variant.parts],
        }
        for id, variant in variants.items()
    ]


def variants_of(problem: Problem, folder: Path, code: str) -> list[dict[str, Any]]:
    """They are kept in `folder` until the file changes, or the `code` that draws them."""
    path, source = folder / f"{problem.id}.json", digest(code, problem.text, problem.pictures)
    kept = json.loads(path.read_text("utf-8")) if path.exists() else {}
    if kept.get("source") != source:
        kept = {"source": source, "variants": drawn(problem)}
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(kept), "utf-8")
    return list(kept["variants"])
