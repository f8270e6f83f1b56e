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
CANVAS = re.compile(r"(?:^|/)[^/]*?_(?P<late>LATE_)?(?P<user>\d+)_\d+_", re.I)
MOODLE = re.compile(r"(?:^|/)(?P<name>[^/]+?)_(?P<participant>\d+)_assignsubmission_")
BLACKBOARD = re.compile(r"(?P<user>[^/]*?)_attempt_(?P<time>\d{4}(-\d\d){5})(?P<rest>.*)")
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
    senders, is_empty = _Senders(group), True
    for name, opener in _files(source):
        attempt, canvas = BLACKBOARD.search(name), CANVAS.search(name)
        if HIDDEN.search(name) or (attempt and attempt["rest"] == ".txt"):  # Blackboard's receipt
            continue
        time, is_empty = None, False
        with suppress(ValueError):
            time = datetime.strptime(attempt["time"], "%Y-%m-%d-%H-%M-%S") if attempt else None
        yield Delivery(
            one_line(name), opener, senders.of(name), bool(canvas and canvas["late"]), time
        )
    if is_empty:
        raise InputError(f"{source} has no files to mark.")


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
    return any(pattern.search(name) for pattern in (CANVAS, MOODLE, BLACKBOARD))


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


class _Senders:
    def __init__(self, group: ClassList) -> None:
        self._by_handle: dict[tuple[str, str], set[Student]] = {}
        for student in group.students:
            handles = {
                "canvas": student.cell("id") if group.system is systems.CANVAS else "",
                "participant": re.sub(r"\D", "", student.cell("identifier")),
                "name": _words(student.name),
                "username": (student.cell(systems.USERNAME) or student.id).casefold(),
            }
            for handle in handles.items():
                self._by_handle.setdefault(handle, set()).add(student)

    def of(self, name: str) -> frozenset[Student]:
        handles = []
        if found := CANVAS.search(name):
            handles += [("canvas", found["user"])]
        if found := MOODLE.search(name):
            handles += [("participant", found["participant"]), ("name", _words(found["name"]))]
        if found := BLACKBOARD.search(name):  # the title comes first, and either may have a _
            words = found["user"].casefold().split("_")
            handles += [("username", "_".join(words[n:])) for n in range(1, len(words))]
        return frozenset(next(filter(None, map(self._by_handle.get, handles)), ()))
