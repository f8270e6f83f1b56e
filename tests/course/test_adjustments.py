"""Late work, repeated files and overrides, as adjustments.yml settles them."""

import re
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from course.adjustments import TEMPLATE, read_adjustments
from course.class_list import Student
from course.sheet_file import read_sheet
from course.text import InputError
from tests.support.homework import PROBLEMS, notices, totals

WRONG = ["1/2", "2", "1/3"]


def attempt(id, time, name="hw.json"):
    return f"Week 1_{id}_attempt_2021-01-{time}-00_{name}"


def test_late_work_is_reported_and_loses_marks_only_by_a_rule(issued):
    issued.hand_in("007", file="ada_LATE_1_2_x_attempt_2020-01-01-00-00-00.json")
    issued.hand_in("8", file="bo_LATE_3_4_hw.json")
    issued.hand_in("9")
    assert totals(issued.mark()) == [("marked", "4.5")] * 3
    assert len(notices(issued)["Late (2)"]) == 2
    issued.adjust(rules := "Late penalty: 10 %\nextensions: [8]\nlate: 9\ndue: 2021-01-15")
    assert [total for _, total in totals(issued.mark("--replace"))] == ["4.05", "4.5", "4.05"]
    assert "late, so it loses 10% of its marks" in issued.page("007", "feedback").text
    assert (issued.out / "adjustments.yml").read_text() == rules


def test_times_decide_where_the_system_gives_them(issued):
    issued.hand_in("007", WRONG, file=attempt("007", "14-09-00"))
    issued.hand_in("007", file=attempt("007", "15-17-00"))
    issued.hand_in("8", file=attempt(8, "18-23-30"))
    issued.hand_in("9", file=attempt(9, "19-00-01"))
    issued.adjust(
        "late penalty: 100%\ndue: 2021-01-15 17:00\nrepeated: last\n"
        "extensions:\n  8: 2021-01-18\n  9: 2021-01-18"
    )
    assert [total for _, total in totals(issued.mark())] == ["4.5", "4.5", "0"]


def test_nobody_sees_answers_before_their_deadline_and_an_idle_rule_is_reported(issued):
    issued.hand_in("007")
    issued.adjust("late penalty: 50%\nextensions: {007: 2999-01-01}")
    assert totals(issued.mark())[0] == ("extended", "")
    assert "red balls" not in issued.page("007", "feedback").text
    assert "Nothing says who was late" in notices(issued)["Adjustment (1)"][0]


def test_moodles_worksheet_says_who_was_late(issued):
    issued.students.write_text(
        "Identifier,Full name,ID number,Status,Grade\n"
        "Participant 1,Ada,007,Submitted for grading - 2 hours late,\nParticipant 2,Bo,8,Submitted,"
    )
    issued.hand_in("007")
    issued.hand_in("8")
    issued.adjust("late penalty: 50%")
    assert totals(issued.mark()) == [("marked", "2.25"), ("marked", "4.5")]


def test_the_lecturer_can_choose_between_files_or_set_a_rule(issued):
    for id in "007", "8", "9":
        issued.hand_in(id, WRONG, file=f"{id}/hw.json")
        issued.hand_in(id, file=f"{id}/hw (1).json" if id != "9" else "9/other.json")
    issued.adjust("repeated: last\nfiles: {8: hw.json}")
    assert totals(issued.mark()) == [("marked", "4.5"), ("marked", "0"), ("repeated", "")]


def test_a_file_that_another_student_sent_counts_for_neither_until_it_is_accepted(issued):
    issued.hand_in("8", file=attempt("007", "14-09-00"))
    issued.hand_in("9", file=attempt("9", "14-09-00"))
    with ZipFile(issued.folder / "all.zip", "w", ZIP_DEFLATED) as archive:
        for path in issued.handed_in.iterdir():
            archive.write(path, path.name)
        archive.writestr("bomb.json", b" " * 5_000_000)
        archive.writestr("spoilt.json", "x" * 99)
        archive.filelist[-1].CRC = 0
    issued.handed_in = issued.folder / "all.zip"
    assert totals(issued.mark()) == [("missing", ""), ("missing", ""), ("marked", "4.5")]
    assert "Bo Sample (8). Their file was handed in by Ada" in notices(issued)["Mismatch (1)"][0]
    assert len(notices(issued)["Damaged (2)"]) == 2
    issued.adjust("files: {8: 09-00-00_hw.json}")
    assert issued.mark("--replace")["8"]["total"] == "4.5"


def test_marks_can_be_set_and_a_faulty_entry_holds_back_only_its_student(issued):
    for id in "007", "9":
        issued.hand_in(id, WRONG)
    issued.adjust("marks:\n  007: {Count: 1}\n  8: 3,5\n  9: excused\n")
    assert totals(issued.mark()) == [("marked", "1"), ("marked", "3.5"), ("excused", "")]
    issued.adjust("marks:\n  007: {count.a: 1}\n  8: 3\n  9: 5\n  7: 1\n")
    assert totals(issued.mark("--replace")) == [("held", ""), ("marked", "3"), ("held", "")]
    too_many, stranger = notices(issued)["Adjustment (2)"]
    assert "line 4. the marks are a number from 0 to 4.5" in too_many and "“7”" in stranger


def read(course, text):
    course.out.mkdir()
    course.adjust(text)
    sheet = read_sheet(course.sheet, [*PROBLEMS, "positive-result", "two-positives"], "", False)
    return read_adjustments(course.out, sheet, [Student(str(n), "") for n in range(9)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("late penalty: 0.2", "with the % sign"),
        ("due: 15/1/2027", "write a time as"),
        ("repeated: best", "can only be `last`"),
        ("extension: [1]", "Did you mean `extensions`?"),
    ],
)
def test_a_faulty_rule_is_named(course, text, cause):
    with pytest.raises(InputError, match=f"line 2: .*{re.escape(cause)}"):
        read(course, f"# Mine\n{text}")


def test_every_example_in_the_template_works(course):
    course.edit(course.sheet, "share: 2", "positive-result: 2\n  two-positives: 8")
    ids = map(str, range(9))
    text = re.sub(r"(?m)^# (?=[a-z ]+:( |$))", "", TEMPLATE)
    rules = read(course, re.sub(r"\bid\b", lambda _: next(ids), text))
    assert (rules.notices, len(rules.personal), rules.column) == ([], 7, "Homework 1")
