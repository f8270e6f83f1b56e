"""The layouts in which universities' systems export a class. Columns are named in small letters."""

import re
from collections.abc import Collection
from dataclasses import dataclass

FIRST_NAME = r"(first|given|fore) ?names?"
LAST_NAME = r"(last|family|sur) ?name"
WHOLE_NAME = r"(full |student |student'?s )?name|student"
EMAIL = r".*e-?mail( address)?"
USERNAME = r"user ?name|(sis )?log-?in( id)?|net ?id"
NUMBER = r"(student|matric\w*|reg\w*|candidate|roll|id)\.?[ _-]?(id|number|no\.?|#)|sid"


@dataclass(frozen=True)
class System:
    """Each of these is a pattern for a column's name.

    `signs` show that a file is this system's. The first of `ids` that it has is the student's id.
    `kept` go back with the marks. `marks` finds a column of marks, its `title` and what it is
    `out_of`.
    """

    name: str
    signs: tuple[str, ...]
    ids: tuple[str, ...]
    kept: str
    marks: str


CANVAS = System(
    "Canvas",
    signs=("student|lastname", "id", "section"),
    ids=("id",),
    kept="student|lastname|firstname|id|sis (user|login) id|integration id|root account|section",
    marks=r"(?P<title>.+) \(\d+\)",
)
WORKSHEET = System(
    "Moodle's grading worksheet",
    signs=("identifier", "full name", "grade"),
    ids=("email address", "id number", "identifier"),
    kept="identifier|full name|email address|id number|status|maximum grade|last modified .+",
    marks="grade",
)
BLACKBOARD = System(
    "Blackboard",
    signs=("last name", "first name", "username", "last access|availability|.+ \\|\\d+"),
    ids=("username",),
    kept="last name|first name|username|student id|last access|availability",
    marks=r"(?P<title>.+?) ?(\[total pts: (up to )?(?P<out_of>[\d.,]+).*\])? ?\|\d+",
)
# Only the address is in all of Moodle's exports, and never blank.
MOODLE = System(
    "Moodle",
    signs=("first name", "last name|surname", "email address", "groups|institution|department"),
    ids=("email address",),
    kept="first name|last name|surname|id number|email address",
    marks=r"\w+: (?P<title>.+) \(real\)",
)
PLAIN = System("", signs=(), ids=("id", NUMBER, USERNAME, EMAIL), kept="", marks="")


def matching(pattern: str, columns: Collection[str]) -> list[str]:
    return [column for column in columns if re.fullmatch(pattern, column, re.I)]


def system_of(columns: Collection[str]) -> System:
    if matching("id", columns):  # of the systems, only Canvas has that, and it has no "name"
        systems = [PLAIN] if matching("name", columns) else [CANVAS, PLAIN]
    else:
        systems = [WORKSHEET, BLACKBOARD, MOODLE, PLAIN]
    return next(each for each in systems if all(matching(sign, columns) for sign in each.signs))


def name_columns(columns: Collection[str]) -> list[str]:
    """Those whose cells, put together, give a student's name."""
    first, last, whole = (matching(each, columns) for each in (FIRST_NAME, LAST_NAME, WHOLE_NAME))
    whole.sort(key=lambda column: column.lower() != "name")
    return first[:1] + last[:1] if first and last and not matching("name", whole) else whole[:1]
