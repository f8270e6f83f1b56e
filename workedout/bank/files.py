"""Reads the files of the problem bank."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from .. import ROOT
from .code import compiled
from .errors import fault
from .markup import pictures_in
from .pictures import from_file
from .problem import VALUE, PartText, Problem
from .settings import Form, read_settings
from .variant import Mistake

BANK = ROOT / "book" / "problems"
SECTIONS = ("question", "mistakes", "solution")
ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]*")
SETTINGS = re.compile(r"\s*---[ \t]*\n(?:.*?\n)??(?=---[ \t]*$)", re.S | re.M)
CODE = re.compile(r"---\s+``` *py(?:thon3?)?[ \t]*\n(?P<code>.*?)^```[ \t]*$", re.S | re.M | re.I)
FENCE = r"^```(?s:.*?)^```"
WRONG_ANSWER = r"`([^`\n]+)`[ \t]*$"
BROKEN_ROLE = re.compile(r"\{val\}(?!`[^`]+`)|\{(?!val\})\w+\}`")


@dataclass(frozen=True)
class Passage:
    """Part of a file, which knows where it came from."""

    path: Path
    line: int
    text: str

    def part(self, start: int, end: int | None = None) -> Passage:
        return Passage(self.path, self.line + self.text.count("\n", 0, start), self.text[start:end])

    def fault(self, message: str) -> Exception:
        """It names the first line that is not blank, if there is one."""
        return fault(self.path, self.part(self.text.find(self.text.strip())).line, message)

    def split(self, opening: str, expected: str) -> Iterator[tuple[str, Passage]]:
        """The parts under lines that start with `opening`, each with that pattern's one group."""
        marks = [m for m in re.finditer(f"{FENCE}|^{opening}", self.text, re.M) if m[1]]
        starts = [mark.start() for mark in marks] + [len(self.text)]
        if self.text[: starts[0]].strip():
            raise self.fault(f"expected {expected}")
        for mark, end in zip(marks, starts[1:], strict=True):
            yield mark[1], self.part(mark.end(), end)


Sections = dict[tuple[str, str], Passage]  # by kind, and by the name of a part or else ""


def read_bank(folder: Path = BANK) -> dict[str, Problem]:
    """The problems by id, in the order of their chapters. Editors' hidden files are passed over."""
    problems = [read_problem(path) for path in sorted(folder.glob("[!.]*.md"))]
    return {p.id: p for p in sorted(problems, key=lambda p: (p.chapter, p.id))}


def read_problem(path: Path) -> Problem:
    file = Passage(path, 1, _text(path))
    settings = SETTINGS.match(file.text)
    if not settings:
        raise file.fault("a problem starts with its settings, between two lines of ---")
    code = CODE.match(file.text, settings.end())
    if not code:
        after_settings = file.part(settings.end() + len("---"))
        raise after_settings.fault("expected code, between a line of ```python and a line of ```")
    heading, forms = read_settings(path, settings[0])
    prose = file.part(code.end())
    sections = _sections(prose, forms)
    return Problem(
        path=path,
        text=file.text,
        **heading,
        code=_checked(file.part(*code.span("code"))),
        question=sections["question", ""].text.strip(),
        parts=tuple(_part(form, sections) for form in forms),
        pictures=_pictures(prose),
    )


def _text(path: Path) -> str:
    if not ID.fullmatch(path.stem):
        raise fault(path, None, "name the file with only letters a to z, digits, - and _")
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise fault(path, None, "it is not UTF-8. Save it again with that encoding.") from None
    except OSError as error:
        raise fault(path, None, f"it cannot be read: {error.strerror}") from None


def _checked(code: Passage) -> str:
    """Blank lines in front make Python's line numbers the file's."""
    source = "\n" * (code.line - 1) + code.text
    try:
        compiled(source, str(code.path))
    except SyntaxError as error:
        raise fault(code.path, error.lineno, error.msg) from None
    return source


def _sections(prose: Passage, forms: list[Form]) -> Sections:
    if role := BROKEN_ROLE.search(prose.text):
        raise prose.part(role.start()).fault("write a computed value as {val}`expression`")
    allowed = {("question", "")} | {
        (kind, _subject(form))
        for form in forms
        for kind in SECTIONS
        if not (form.sentences and kind == "mistakes")
    }
    sections: Sections = {}
    for heading, body in prose.split(r"##(?!#)[ \t]*(.+)", "the heading ## Question"):
        kind, _, subject = (each.strip() for each in heading.rstrip(":# ").partition(":"))
        if (name := (kind.lower(), subject)) not in allowed or name in sections:
            listed = ", ".join(map(_heading, sorted(allowed, key=lambda name: name[::-1])))
            raise fault(body.path, body.line, f"the headings are {listed}, once each")
        sections[name] = body
    for name in sorted(allowed):
        if name[0] != "mistakes" and (name not in sections or not sections[name].text.strip()):
            raise fault(prose.path, None, f"it needs some text under {_heading(name)}")
    return sections


def _subject(form: Form) -> str:
    return form.name if form.letter else ""


def _heading(name: tuple[str, str]) -> str:
    return f"## {name[0].capitalize()}: {name[1]}".removesuffix(": ")


def _part(form: Form, sections: Sections) -> PartText:
    question, mistakes, solution = (sections.get((kind, _subject(form))) for kind in SECTIONS)
    assert question and solution
    asked = question.text.strip() if form.letter else ""
    return PartText(form, asked, _mistakes(mistakes) if mistakes else {}, solution.text.strip())


def _pictures(prose: Passage) -> dict[str, str | None]:
    """Each is a file beside the problem's, or else the name of a function that draws it."""
    pictures = {}
    for name, description in pictures_in(VALUE.sub("0", prose.text)).items():
        place = prose.part(max(prose.text.find(f"]({name}"), 0))
        if not description.strip():
            raise place.fault("between ![ and ], say what the picture shows")
        try:
            file = prose.path.parent / unquote(name)
            pictures[name] = None if name.isidentifier() else from_file(file)
        except ValueError as error:
            raise place.fault(str(error)) from None
    return pictures


def _mistakes(section: Passage) -> dict[str, Mistake]:
    entry = (
        "a wrong answer's `expression` on one line, and on the next a reply that starts with `: `"
    )
    mistakes: dict[str, Mistake] = {}
    for heading, body in section.split(r"###(.*\S.*)", "a ### heading that names a misconception"):
        name = " ".join(heading.split())
        if not body.text.strip():
            raise body.fault(f"expected {entry}")
        for source, rest in body.split(WRONG_ANSWER, entry):
            before, _, reply = rest.text.partition(":")
            if before.strip() or not reply.strip():
                raise fault(rest.path, rest.line, f"expected {entry}")
            if source in mistakes:
                raise fault(rest.path, rest.line, f"`{source}` is listed twice")
            mistakes[source] = Mistake(name[0].upper() + name[1:], reply.strip())
    return mistakes
