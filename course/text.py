"""Text from other people: reading it from a file, and making it safe to show."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

# Control characters, halves of surrogate pairs, and the marks that reverse the text after them.
UNSHOWABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


class InputError(ValueError):
    """A fault in what a command was given. The message is for the lecturer."""


@dataclass(frozen=True)
class Notice:
    """Something for the lecturer to look at, which stops nobody else's marking."""

    kind: str
    subject: str
    detail: str


def read_bytes(path: Path, most_bytes: int) -> bytes:
    with path.open("rb") as file:
        content = file.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise InputError(f"{path} is larger than the limit of {most_bytes:,} bytes.")
    return content


def read_text(path: Path, most_bytes: int) -> str:
    try:
        return read_bytes(path, most_bytes).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it again as “UTF-8”.") from None


def as_marks(text: str) -> Decimal | None:
    """With a point or a comma. Since there are at most two decimals, neither marks thousands."""
    is_number = re.fullmatch(r"[0-9]{1,4}([.,][0-9]{1,2})?|[.,][0-9]{1,2}", text.strip())
    return Decimal(text.replace(",", ".")) if is_number else None


def one_line(text: str) -> str:
    """Single spaces, one spelling of each accent, and nothing that a terminal or XML would mind."""
    return UNSHOWABLE.sub("\ufffd", " ".join(unicodedata.normalize("NFC", text).split()))


def counted(number: object, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: list[str], most: int = 6) -> str:
    return " or ".join(f"“{name}”" for name in names[:most]) + " or another" * (len(names) > most)
