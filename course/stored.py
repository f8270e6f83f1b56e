"""The JSON files in which the commands remember things. Each names its format and version."""

import json
from pathlib import Path
from typing import Any

from .text import InputError

VERSIONS = {"homework-record": 2, "term": 1}


def _heading(kind: str) -> dict[str, object]:
    return {"format": f"bayes-book-{kind}", "version": VERSIONS[kind]}


def store(path: Path, kind: str, **content: object) -> None:
    """The file is replaced whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}")
    unfinished.write_text(json.dumps(_heading(kind) | content), encoding="utf-8")
    unfinished.replace(path)


def load(path: Path, kind: str) -> dict[str, Any]:
    try:
        record = json.loads(path.read_bytes())
    except ValueError:
        raise InputError(f"{path} is damaged. Restore it from a copy.") from None
    if not isinstance(record, dict) or not _heading(kind).items() <= record.items():
        raise InputError(f"{path} is not a record that this version of the book can read.")
    return record
