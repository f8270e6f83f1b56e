"""The files that students handed in, from a zip or a folder, and what their names reveal."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from . import systems
from .class_list import ClassList, Student
from .text import InputError, one_line

MOST_FILES = 50_000
MOST_ZIP_BYTES = 2_000_000_000
HIDDEN = re.compile(r"(^|/)(\.(?!\.?/)|__MACOSX/|thumbs\.db$|desktop\.ini$)", re.I)
# Each system puts its part before the student's own name for the file, so the first match counts.
CANVAS = re.compile(r"(?:^|/)[^/]*?_(?P<late>LATE_)?(?P<canvas_id>\d+)_\d+_", re.I)
MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<participant>\d+)_assignsubmission_")
BLACKBOARD = re.compile(r"(?P<title_and_user>[^/]*?)_attempt_(?P<time>\d{4}(-\d\d){5})(?P<rest>.*)")
PATTERNS = {
    systems.CANVAS: CANVAS,
    systems.MOODLE: MOODLE,
    systems.WORKSHEET: MOODLE,
    systems.BLACKBOARD: BLACKBOARD,
}
Found = dict[str, str]
COPY = re.compile(r"\((\d+)\)[^()]*$")  # as a browser names a second download


@dataclass(frozen=True)
class Delivery:
    """`senders` are the students whom the name could mean, if it means any."""

    name: str
    open: Callable[[], IO[bytes]]
    senders: frozenset[Student]
    is_flagged_late: bool
    time: datetime | None

    @property
    def order(self) -> tuple[datetime, int]:
        copy = COPY.search(self.name)
        return self.time or datetime.min, int(copy[1][:9]) if copy else 0


def deliveries(source: Path, group: ClassList) -> Iterator[Delivery]:
    """Only the pattern of the class's own system is trusted, if that is known."""
    trusted = [PATTERNS[group.system]] if group.system in PATTERNS else [CANVAS, MOODLE, BLACKBOARD]
    senders, is_empty, participants = _Senders(group), True, set[str]()
    for name, opener in _files(source):
        found: Found = {}
        for pattern in trusted:
            found |= match.groupdict() if (match := pattern.search(name)) else {}
        if HIDDEN.search(name) or found.get("rest") == ".txt":  # Blackboard's receipt
            continue
        time, is_empty = None, False
        with suppress(ValueError):
            time = datetime.strptime(found.get("time", ""), "%Y-%m-%d-%H-%M-%S")
        participants |= {found["participant"]} if "participant" in found else set()
        yield Delivery(one_line(name), opener, senders.of(found), bool(found.get("late")), time)
    if is_empty:
        raise InputError(f"{source} has no files to mark.")
    is_other = participants and participants.isdisjoint(map(_participant, group.students))
    if group.system is systems.WORKSHEET and is_other:
        raise InputError(f"The grading worksheet is for another assignment than {source}.")


Files = Iterator[tuple[str, Callable[[], IO[bytes]]]]


def _files(source: Path) -> Files:
    """A zip at the top of a folder is read too, as when late work is downloaded apart."""
    if not source.is_dir():
        yield from _in_zip(source, "")
        return
    paths = list(islice((each for each in source.rglob("*") if not each.is_dir()), MOST_FILES + 1))
    _check_count(source, len(paths))
    for path in sorted(paths, key=lambda each: each.as_posix()):
        name = path.relative_to(source).as_posix()
        is_download = path.parent == source and path.suffix.lower() == ".zip"
        if is_download and not _is_a_students(name) and zipfile.is_zipfile(path):
            yield from _in_zip(path, f"{name}/")
        else:
            yield name, partial(_opened, path)


def _is_a_students(name: str) -> bool:
    return any(pattern.search(name) for pattern in PATTERNS.values())


def _opened(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():
        raise OSError("It is a link, or some other special file")
    return path.open("rb")


def _in_zip(path: Path, prefix: str) -> Files:
    """Nothing is unpacked to the disk, and each file is read only up to the limit on answers."""
    if path.stat().st_size > MOST_ZIP_BYTES:
        raise InputError(f"{path} is larger than the limit of {MOST_ZIP_BYTES:,} bytes.")
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(f"{path} is not a folder or a whole zip. Download it again.") from None
    with archive:
        _check_count(path, len(archive.filelist))
        for each in sorted(archive.filelist, key=lambda each: each.filename):
            if not each.filename.endswith("/"):
                yield prefix + each.filename.replace("\\", "/"), partial(archive.open, each)


def _check_count(source: Path, count: int) -> None:
    if count > MOST_FILES:
        raise InputError(f"{source} has more than the limit of {MOST_FILES:,} files.")


def _words(name: str) -> str:
    """A system may put the surname first, and drop punctuation from a file's name."""
    return " ".join(sorted(re.sub(r"[^\w\s]", "", one_line(name)).casefold().split()))


def _participant(student: Student) -> str:
    return re.sub(r"\D", "", student.cell("identifier"))


class _Senders:
    def __init__(self, group: ClassList) -> None:
        self._by_handle: dict[tuple[str, str], set[Student]] = {}
        for student in group.students:
            handles = {
                "canvas_id": student.cell("id") if group.system is systems.CANVAS else "",
                "participant": _participant(student),
                "name": _words(student.name),
                "username": (student.cell(systems.USERNAME) or student.id).casefold(),
            }
            for kind, handle in handles.items():
                if handle:
                    self._by_handle.setdefault((kind, handle), set()).add(student)

    def of(self, found: Found) -> frozenset[Student]:
        words = found.get("title_and_user", "").casefold().split("_")  # either may have a _
        handles = [
            *((kind, found.get(kind, "")) for kind in ("canvas_id", "participant")),
            ("name", _words(found.get("name", ""))),
            *(("username", "_".join(words[n:])) for n in range(1, len(words))),
        ]
        return frozenset(next(filter(None, map(self._by_handle.get, handles)), ()))
