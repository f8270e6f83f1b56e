"""Moodle XML, with a category of variants for each problem.

A problem's numbers and choices are the gaps of one cloze question. That cannot hold sentences, so
they are essay questions in a category of their own.
"""

import re
from base64 import b64encode
from decimal import Decimal
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element

from workedout.bank import Part, accepted_range

from ..sheet import Question, in_hundredths
from ..text import counted
from .elements import document, element
from .pools import Item, advice, quiz_html

FILES = "@@PLUGINFILE@@"
Range = tuple[Decimal, Decimal, int, str]  # its centre, tolerance, percentage and reply


def write_moodle(
    path: Path, title: str, wholes: list[list[Question]], parts: list[list[list[Item]]]
) -> None:
    quiz = element("quiz")
    for position, (whole, pools) in enumerate(zip(wholes, parts, strict=True), 1):
        first = whole[0]
        if first.has_parts:
            judged = [first.marks_of(part) for part in first.variant.parts if part.key]
            if judged:  # a cloze question's own marks must be whole, so the quiz has to set them
                marks = counted(in_hundredths(sum(judged, Decimal(0))), "mark")
                quiz.append(_category(title, f"{position}. {first.title}, for {marks}"))
                quiz.extend(_cloze(question, n) for n, question in enumerate(whole, 1))
            pools = [pool for pool in pools if not pool[0].part.key]
        for pool in pools:
            quiz.append(_category(title, f"{position}. {pool[0].title}"))
            quiz.extend(_alone(item, number) for number, item in enumerate(pool, 1))
    path.write_bytes(document(quiz))


def _category(*names: str) -> Element:
    # A slash within a name is doubled, and kept apart from those between the names.
    escaped = (name.replace("/", "//") for name in names)
    path = "/".join(f" {name} " if "/" in name else name for name in escaped)
    category = element("category", element("text", f"$course$/top/{path}"))
    return element("question", category, type="category")


def _alone(item: Item, number: int) -> Element:
    question, part = item.question, item.part
    if part.key:
        rest = [_answer(question, *each) for each in _ranges(part)]
    else:
        box = {"responseformat": "plain", "responsefieldlines": "6", "attachments": "0"}
        rest = [
            *(element(*each) for each in box.items()),
            _html("graderinfo", question, part.solution),
        ]
    return element(
        "question",
        element("name", element("text", f"{item.title}, variant {number}")),
        _html("questiontext", question, item.prompt()),
        _html("generalfeedback", question, part.solution),
        element("defaultgrade", str(item.marks)),
        *rest,
        type="numerical" if part.key else "essay",
    )


def _ranges(part: Part) -> list[Range]:
    """Moodle shows the first answer as the right one, and scores by the first that fits."""

    def around(value: float) -> tuple[Decimal, Decimal]:
        low, high = accepted_range(value, part.key["figures"])
        return (low + high) / 2, (high - low) / 2

    answer, wrong = part.key["answer"], zip(part.key["mistakes"], part.mistakes, strict=True)
    return [
        (Decimal(f"{answer:.12g}"), Decimal(0), 100, ""),
        (*around(answer), 100, ""),
        *((*around(value), 0, mistake.reply) for value, mistake in wrong),
    ]


def _answer(
    question: Question, centre: Decimal, tolerance: Decimal, percent: int, reply: str
) -> Element:
    return element(
        "answer",
        element("text", f"{centre:f}"),
        _html("feedback", question, reply),
        element("tolerance", f"{tolerance:f}"),
        fraction=str(percent),
    )


def _cloze(question: Question, number: int) -> Element:
    parts = [part for part in question.variant.parts if part.key]
    asked = [f"{part.lettered}\n\nGAP{part.letter}GAP {advice(part)}" for part in parts]
    text = _html("questiontext", question, "\n\n".join([question.variant.question, *asked]))
    gaps = {part.letter: _gap(question, part) for part in parts}
    text[0].text = re.sub("GAP(.)GAP", lambda found: gaps[found[1]], text[0].text or "")
    solutions = "\n\n".join(f"**({part.letter})**\n\n{part.solution}" for part in parts)
    return element(
        "question",
        element("name", element("text", f"{question.title}, variant {number}")),
        text,
        _html("generalfeedback", question, solutions),
        type="cloze",
    )


def _gap(question: Question, part: Part) -> str:
    if part.kind == "choice":
        replies = dict(zip(part.key["mistakes"], (m.reply for m in part.mistakes), strict=True))
        options = [
            (100 * (each == part.key["answer"]), escape(each, quote=False), replies.get(each, ""))
            for each in part.key["choices"]
        ]
    else:
        options = [
            (percent, f"{mid:f}:{gap:f}", reply) for mid, gap, percent, reply in _ranges(part)
        ]
    written = (
        f"%{percent}%{_inert(text)}#{_inert(quiz_html(question, reply, 'tex', FILES)[0])}"
        for percent, text, reply in options
    )
    kind = "MULTICHOICE_V" if part.kind == "choice" else "NUMERICAL"
    return f"{{{part.marks}:{kind}:{'~'.join(each.removesuffix('#') for each in written)}}}"


def _inert(html: str) -> str:
    """Without the characters that would end an option."""
    return re.sub(r"[{}~#\\]", lambda found: f"&#{ord(found[0])};", " ".join(html.split()))


def _html(tag: str, question: Question, markdown: str) -> Element:
    html, pictures = quiz_html(question, markdown, "tex", FILES)
    files = (
        element("file", b64encode(content).decode(), name=name, path="/", encoding="base64")
        for name, content in pictures.items()
    )
    return element(tag, element("text", html), *files, format="html")
