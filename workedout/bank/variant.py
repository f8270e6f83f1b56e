"""One draw of a problem's numbers."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from .code import Draw
from .markup import Maths, as_html, pictures_in

LETTERS = "abcdefgh"


@dataclass(frozen=True)
class Mistake:
    misconception: str
    reply: str


@dataclass(frozen=True)
class Part:
    """`key` is an answer box's, and lists `mistakes` in their order. Sentences have an empty one.

    A problem that asks for one number has one part, with no letter and no question of its own.
    """

    name: str
    letter: str
    marks: int
    question: str
    solution: str
    mistakes: tuple[Mistake, ...]
    key: dict[str, Any]

    @property
    def lettered(self) -> str:
        """Its own question, after its letter."""
        return f"**({self.letter})** {self.question}" if self.letter else ""

    @property
    def kind(self) -> str:
        return "choice" if "choices" in self.key else "number" if self.key else "sentences"


@dataclass(frozen=True)
class Variant:
    """Its texts are Markdown. `pictures` are slow to draw, so they wait until they are shown."""

    question: str
    parts: tuple[Part, ...]
    draw: Draw
    names: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    pictures: Callable[[], dict[str, str]] = field(default=dict, compare=False, repr=False)

    @property
    def asked(self) -> str:
        return "\n\n".join(filter(None, [self.question, *(part.question for part in self.parts)]))

    @property
    def picture_names(self) -> set[str]:
        replies = (mistake.reply for part in self.parts for mistake in part.mistakes)
        texts = [self.asked, *(part.solution for part in self.parts), *replies]
        return set(pictures_in("\n\n".join(texts)))

    @property
    def numbers(self) -> list[Part]:
        return [part for part in self.parts if part.kind == "number"]

    def html(self, markdown: str, maths: Maths) -> str:
        return as_html(markdown, maths, self.pictures() if "![" in markdown else {})
