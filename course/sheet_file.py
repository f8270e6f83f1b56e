"""Reads a sheet's YAML."""

import re
import secrets
from collections.abc import Collection
from decimal import Decimal
from pathlib import Path

from workedout import settings
from workedout.settings import Node, SettingError, fault

from .sheet import Sheet, Task
from .text import InputError, as_marks, one_line, read_text

MOST_BYTES = 100_000
MOST_PROBLEMS = 100
MOST_VARIANTS = 100
LONGEST_TITLE = 200
SHORTEST_SEED = 16
PUBLISHED_SEEDS = re.compile(r"changeme|longphrasethatyoukeeptoyourself")  # in earlier guides
EXAMPLES = {
    "title": "Homework 1",
    "problems": "{positive-result: 2}",
    "instructions": "Hand in by Friday.",
    "variants": "10",
    "replaces": "Homework 1",
    "seed": "",
}


def read_sheet(path: Path, problems: Collection[str], kept_seed: str, to_set: bool) -> Sheet:
    """Only a sheet `to_set` must be safe and whole. One that was set is marked as it was read."""
    text = read_text(path, MOST_BYTES)
    try:
        given = settings.settings_in(
            text, EXAMPLES, required=("title", "problems"), may_be_blank=("instructions", "seed")
        )
        if to_set:
            _check_for_setting(given)
        texts = {name: _text(node) for name, node in given.items() if name != "problems"}
        if len(texts["title"]) > LONGEST_TITLE:
            raise fault(given["title"], f"the title has more than {LONGEST_TITLE} characters.")
        return Sheet(
            title=texts["title"],
            instructions=texts.get("instructions", ""),
            seed=texts.get("seed") or kept_seed or (secrets.token_hex(16) if to_set else ""),
            tasks=_tasks(given["problems"], problems),
            exported_variants=_variants(given["variants"]) if "variants" in given else 10,
            replaces=texts.get("replaces", ""),
        )
    except SettingError as error:
        raise InputError(f"{path}, line {error.line}: {error}") from None


def _check_for_setting(given: dict[str, Node]) -> None:
    for name in "title", "instructions", "replaces", "seed":
        if name in given:
            settings.prose_of(given[name])
    seed = _text(given["seed"]) if "seed" in given else ""
    is_published = PUBLISHED_SEEDS.search(re.sub(r"[\W_]", "", seed.lower()))
    if is_published or 0 < len(seed) < SHORTEST_SEED:
        why = "has been published" if is_published else f"has under {SHORTEST_SEED} characters"
        raise fault(
            given["seed"],
            f"this seed {why}, so a student could work out everyone's answers. Delete the line, "
            "and a secret one is made. Only `mark` needs it, for pages that are already out.",
        )


def _tasks(node: Node, problems: Collection[str]) -> tuple[Task, ...]:
    """The problems may have dashes before them, or not."""
    advice = "give each problem a line with its marks: `positive-result: 2`."
    pairs = [pair for item in settings.items_of(node) for pair in settings.pairs_of(item, advice)]
    if not 0 < len(pairs) <= MOST_PROBLEMS:
        raise fault(node, f"a sheet has from 1 to {MOST_PROBLEMS} problems.")
    marks = settings.by_name(pairs, problems, "problem", "`python -m course list` shows them all.")
    return tuple(Task(name, _marks(each)) for name, each in marks.items())


def _marks(node: Node) -> Decimal:
    text = _text(node)
    if not (marks := as_marks(text)):
        raise fault(node, f"marks are a number above 0, such as 2 or 1.5, and not “{text}”.")
    return marks


def _variants(node: Node) -> int:
    text = _text(node)
    if not re.fullmatch(r"[0-9]{1,3}", text) or not 0 < int(text) <= MOST_VARIANTS:
        raise fault(node, f"`variants` is a whole number from 1 to {MOST_VARIANTS}, not “{text}”.")
    return int(text)


def _text(node: Node) -> str:
    return one_line(settings.text_of(node))
