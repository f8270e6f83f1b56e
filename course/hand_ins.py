"""Reads handed-in files, any of which may be damaged or forged."""

import json
import lzma
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from .class_list import ClassList, Student
from .deliveries import Delivery, deliveries
from .sheet import Sheet
from .text import InputError, Notice, one_line

FORMAT, VERSION = "bayes-book-homework", 1
MOST_BYTES = 1_000_000
LONGEST_NUMBER = 200
LONGEST_SENTENCES = 3000
OTHER_FILES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "an archive or an office document",
    b"<!DOCTYPE HTML": "a web page",
    b"\xff\xd8\xff": "a picture",
    b"\x89PNG": "a picture",
}
UNREADABLE = OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError


class Entry(NamedTuple):
    fingerprint: str
    typed: str


Answers = dict[str, Entry]


@dataclass(frozen=True)
class HandIn:
    delivery: Delivery
    answers: Answers

    def other_senders(self, owner: Student) -> str:
        """Who handed it in, if that was not the student whose page saved it."""
        senders = self.delivery.senders
        return (
            "" if owner in senders else " or ".join(sorted(f"{s.name} ({s.id})" for s in senders))
        )


class Refused(Exception):
    """Its arguments are a notice's kind and detail."""


def collect(
    source: Path, sheet: Sheet, group: ClassList
) -> tuple[dict[Student, list[HandIn]], list[Notice]]:
    """The files that each student's page saved, and notices of those that are nobody's."""
    by_id = {student.id: student for student in group.students}
    found, notices = defaultdict[Student, list[HandIn]](list), []
    for delivery in deliveries(source, group):
        try:
            content = _read(delivery)
            hand_in = HandIn(delivery, _answers(content))
            found[_owner(content, sheet, by_id)].append(hand_in)
        except Refused as refusal:
            kind, detail = refusal.args
            notices.append(Notice(kind, delivery.name, detail))
    if not found:
        example = notices[0]
        raise InputError(
            f"No file in {source} comes from this class's pages for “{sheet.title}”, so nothing "
            f"is marked. The first is {example.subject}. {example.detail}"
        )
    return dict(found), notices


def _read(delivery: Delivery) -> dict[str, Any]:
    try:
        with delivery.open() as file:
            saved = file.read(MOST_BYTES + 1)
    except UNREADABLE as error:
        raise Refused("damaged", f"It cannot be opened. {one_line(str(error))}.") from None
    for start, kind in OTHER_FILES.items():
        if saved[: len(start)].upper() == start:
            advice = "The file to hand in comes from the sheet's Save button."
            raise Refused("damaged", f"This is {kind}. {advice}")
    if len(saved) > MOST_BYTES:
        raise Refused("damaged", "It is too large to be a sheet's answers.")
    try:
        content = json.loads(saved)
    except (ValueError, RecursionError):
        raise Refused("damaged", "It is cut short, or is not a saved file.") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise Refused("damaged", "It was not saved by a homework sheet.")
    if content.get("version") != VERSION:
        raise Refused("damaged", f"It is not in version {VERSION} of the format.")
    return content


def _texts(record: object, *names: str) -> list[str]:
    if not isinstance(record, dict) or not all(isinstance(record.get(n), str) for n in names):
        raise Refused("damaged", f"One of its fields is missing or not text: {', '.join(names)}.")
    return [record[name] for name in names]


def _answers(content: dict[str, Any]) -> Answers:
    if not isinstance(records := content.get("answers"), dict):
        raise Refused("damaged", "Its answers are missing.")
    answers = {name: Entry(*_texts(each, *Entry._fields)) for name, each in records.items()}
    for box, entry in answers.items():
        if len(entry.typed) > (LONGEST_SENTENCES if "." in box else LONGEST_NUMBER):
            raise Refused("damaged", "An answer is longer than a sheet's boxes allow.")
    return answers


def _owner(content: dict[str, Any], sheet: Sheet, by_id: dict[str, Student]) -> Student:
    title, claimed_id, code = _texts(content, "sheet", "student", "code")
    if title != sheet.title:
        raise Refused("wrong sheet", f"It is for {_quoted(title)}, and not “{sheet.title}”.")
    if not (student := by_id.get(claimed_id)):
        has_lost_zeros = claimed_id.lstrip("0") in by_id
        hint = " Has a spreadsheet dropped the list's leading zeros?" if has_lost_zeros else ""
        raise Refused("unknown id", f"{_quoted(claimed_id)} is not in the class list.{hint}")
    if code != sheet.code_for(student):
        raise Refused(
            "wrong sheet",
            f"It does not come from the page of “{student.id}”. "
            "Its sheet had another seed, or the file has been edited.",
        )
    return student


def _quoted(text: str) -> str:
    return f"“{one_line(text[:200])}”"
