"""The settings at the top of a problem's file."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .. import settings
from ..settings import Node, SettingError, fault, items_of, pairs_of, prose_of, text_of
from . import errors
from .variant import LETTERS

REQUIRED = ("title", "chapter", "reread")
OF_A_NUMBER = {"figures": "3", "units": "[g, grams]", "odds": "true", "probability": "true"}
OF_A_PART = OF_A_NUMBER | {"marks": "2", "choices": "[Treat, Wait]", "sentences": "true"}
OF_A_PROBLEM = {
    "title": "What an alarm means",
    "chapter": "04-bayes-rule",
    "reread": "count-the-people",
    **OF_A_NUMBER,
    "parts": "{evidence: {marks: 1}, posterior: {marks: 2}}",
}
MOST = {"figures": 8, "marks": 20}
TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


@dataclass(frozen=True)
class Form:
    """What a part asks for. Its answer is the code's variable `name`."""

    name: str = "answer"
    letter: str = ""
    marks: int = 1
    figures: int = 3
    units: tuple[str, ...] = ()
    odds: bool = False
    probability: bool = False
    choices: tuple[str, ...] = ()
    sentences: bool = False


def read_settings(path: Path, text: str) -> tuple[dict[str, Any], list[Form]]:
    """`text` starts on the file's first line."""
    try:
        given = settings.settings_in(text, OF_A_PROBLEM, REQUIRED)
        whole = Form(**{name: _value(name, given[name]) for name in OF_A_NUMBER if name in given})
        forms = _parts(given["parts"], whole) if "parts" in given else [whole]
        heading = {name: _value(name, given[name]) for name in REQUIRED}
        return heading | {"figures": whole.figures}, forms
    except SettingError as error:
        raise errors.fault(path, error.line, str(error)) from None


def _parts(node: Node, whole: Form) -> list[Form]:
    advice = "give each part a line such as `evidence: {marks: 2}`"
    pairs, forms = pairs_of(node, advice), dict[str, Form]()
    if not 0 < len(pairs) <= len(LETTERS):
        raise fault(node, f"a problem has from 1 to {len(LETTERS)} parts")
    for letter, (key, value) in zip(LETTERS, pairs, strict=False):
        if not (name := text_of(key)).isidentifier() or name in forms:
            raise fault(key, "each part has a name of its own, which could be a variable's")
        listed = f"They are {', '.join(OF_A_PART)}."
        own = settings.by_name(pairs_of(value, advice), OF_A_PART, "setting of a part", listed)
        forms[name] = replace(
            whole, name=name, letter=letter, **{n: _value(n, own[n]) for n in own}
        )
    return list(forms.values())


def _value(name: str, node: Node) -> Any:
    match name:
        case "title":
            return prose_of(node)
        case "chapter":
            return text_of(node).removesuffix(".md")
        case "reread":
            return text_of(node).removeprefix("#")
        case "choices":
            return tuple(map(text_of, items_of(node)))
        case "units":
            units = ",".join(map(text_of, items_of(node))).lower().split(",")
            return tuple(filter(None, map(str.strip, units)))
        case "figures" | "marks" if text_of(node) in map(str, range(1, MOST[name] + 1)):
            return int(text_of(node))
        case "odds" | "probability" | "sentences" if (text := text_of(node).lower()) in TRUTHS:
            return TRUTHS[text]
    raise fault(node, f"`{name}` needs a value such as `{OF_A_PART[name]}`")
