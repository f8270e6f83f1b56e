"""Classes as universities' systems export them, their zips, and the gradebooks that go back."""

import csv
import re
from dataclasses import replace
from decimal import Decimal
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from course.class_list import read_class
from course.deliveries import deliveries
from course.sheet import Sheet, Task
from course.text import InputError
from course.upload import Upload

SHEET = Sheet("Homework 1: events", "", "", (Task("share", Decimal(5)),), 1)
EXPORTS = {
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (54),Homework 1 (55101),Current Score\n"
        ",,,,,,Manual Posting,\n    Points Possible,,,,,3.00,10.00,(read only)\n"
        '"Doe, Zoë",31,007,zd@u.edu,A,3,,9\n"Sample, Bo",32,,bs_2,A,1,EX,9\n'
        '"Student, Test",99,,f00,A,,,\n',
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (55101)\n"
        'Points Possible,,,,,10\n"Doe, Zoë",31,007,zd@u.edu,A,9\n"Sample, Bo",32,,bs_2,A,EX\n',
    ),
    "Canvas in Europe, with no column yet": (
        "LastName;FirstName;ID;Section;Homework 10 (7)\n    Points Possible;;;;2,50\n"
        "Doe;Zoë;31;A;1,50\nSample;Bo;32;A;\n",
        "LastName,FirstName,ID,Section,Homework 1: events\n"
        "Points Possible,,,,5\nDoe,Zoë,31,A,4.5\nSample,Bo,32,A,\n",
    ),
    "Moodle's grades": (
        "First name,Surname,ID number,Institution,Department,Email address,"
        "Assignment: Homework 1 (Real)\nZoë,Doe,,,,zd@u.edu,-\nBo,Sample,8,,,bs@u.edu,-\n",
        "First name,Surname,ID number,Email address,Assignment: Homework 1 (Real)\n"
        "Zoë,Doe,,zd@u.edu,4.5\nBo,Sample,8,bs@u.edu,-\n",
    ),
    "Moodle's participants": (
        "First name,Last name,Email address,Groups\nZoë,Doe,zd@u.edu,\nBo,Sample,bs@u.edu,B\n",
        "First name,Last name,Email address,Homework 1: events\n"
        "Zoë,Doe,zd@u.edu,4.5\nBo,Sample,bs@u.edu,\n",
    ),
    "Moodle's worksheet": (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),"
        "Feedback comments\nParticipant 71,Zoë Doe,zd@u.edu,Submitted,,100.00,-,Hello\n"
        "Participant 72,Bo Sample,bs@u.edu,No submission,,100.00,-,\n",
        "Identifier,Full name,Email address,Status,Maximum Grade,Last modified (grade),Grade\n"
        "Participant 71,Zoë Doe,zd@u.edu,Submitted,100.00,-,90\n"
        "Participant 72,Bo Sample,bs@u.edu,No submission,100.00,-,\n",
    ),
    "Blackboard": (
        '\ufeff"Last Name","First Name","Username","Student ID","Last Access","Availability",'
        '"Total [Total Pts: up to 10 Score] |1","Homework 1 [Total Pts: 10 Score] |2730988"\n'
        '"Doe","Zoë","zd","007","","Yes","",""\n"Sample","Bo","bs_2","","","Yes","",""\n',
        "Last Name,First Name,Username,Student ID,Last Access,Availability,"
        "Homework 1 [Total Pts: 10 Score] |2730988\nDoe,Zoë,zd,007,,Yes,9\nSample,Bo,bs_2,,,Yes,\n",
    ),
    "a registrar's": (
        "Student Number,Surname,Forename,Email,Year\n007,Doe,Zoë,zd@u.edu,2\n8,Sample,Bo,,2\n",
        "Student Number,Surname,Forename,Homework 1: events\n007,Doe,Zoë,4.5\n8,Sample,Bo,\n",
    ),
}
IDS = ["31", "31", "zd@u.edu", "zd@u.edu", "zd@u.edu", "zd", "007"]


def exported(folder, system, **options):
    (path := folder / "class.csv").write_text(EXPORTS[system][0], "utf-8")
    return read_class(path, **options)


@pytest.mark.parametrize(("system", "id"), list(zip(EXPORTS, IDS, strict=True)))
def test_an_export_is_read_as_it_comes_and_goes_back_with_one_column(tmp_path, system, id):
    group = exported(tmp_path, system)
    zoe, bo = group.students
    assert (zoe.id, set(re.findall(r"\w+", zoe.name))) == (id, {"Zoë", "Doe"})
    Upload(group, SHEET).write(tmp_path / "up.csv", {zoe: Decimal("4.5"), bo: "missing"})
    assert (tmp_path / "up.csv").read_text("utf-8-sig") == EXPORTS[system][1]


def test_the_lecturer_is_told_of_a_new_column_and_can_name_another(tmp_path):
    group, sheet = exported(tmp_path, "Canvas"), replace(SHEET, title="Week 1")
    marks = dict(zip(group.students, [Decimal(1), "excused"], strict=True))
    assert "new: to fill “Quiz (54)” or “Homework 1 (55101)”" in Upload(group, sheet).description
    assert Upload(group, SHEET).excused == group.students[1:]
    (upload := Upload(group, sheet, "quiz")).write(path := tmp_path / "up.csv", marks)
    assert "out of 3, scaled from 5" in upload.description
    column = [row[-1] for row in csv.reader(path.read_text("utf-8-sig").splitlines())]
    assert column == ["Quiz (54)", "3", "0.6", "EX"]


def test_a_maximum_that_the_export_lacks_is_asked_for(tmp_path):
    group = exported(tmp_path, "Moodle's grades")
    assert "set `out of`" in Upload(group, SHEET).description
    assert Upload(group, SHEET, out_of=Decimal(100)).description.endswith("100, scaled from 5.")


def test_another_assignments_worksheet_is_refused(tmp_path):
    (tmp_path / "in/Bo Sample_5_assignsubmission_file").mkdir(parents=True)
    (tmp_path / "in/Bo Sample_5_assignsubmission_file/hw.json").touch()
    with pytest.raises(InputError, match="for another assignment"):
        list(deliveries(tmp_path / "in", exported(tmp_path, "Moodle's worksheet")))


def test_the_id_can_be_chosen(tmp_path):
    assert exported(tmp_path, "Canvas", id_column="sis login id").students[1].id == "bs_2"
    with pytest.raises(InputError, match=r"could use “ID” or “SIS Login ID”"):
        exported(tmp_path, "Canvas", id_column="Login")


def test_a_registrars_workbook_is_read(tmp_path):
    book = Workbook()
    for row in (
        ["Stats 201"],
        [],
        [None, "ID", "Name"],
        [None, "007", "Zoë"],
        [None, 20260008, "Bo"],
    ):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    students = read_class(tmp_path / "class.xlsx").students
    assert [(each.id, each.name) for each in students] == [("007", "Zoë"), ("20260008", "Bo")]


@pytest.mark.parametrize(
    ("system", "name", "is_late"),
    [
        ("Canvas", "samplebo_32_9001_hw_31_1_.json", False),
        ("Canvas", "samplebo_LATE_32_9001_hw.json", True),
        ("Canvas", "samplebo_32_9001_x_LATE_31_1_.json", False),
        ("Moodle's worksheet", "Zoë Doe_72_assignsubmission_file/hw.json", False),
        ("Moodle's grades", "Sample Bo_5_assignsubmission_file_/hw.json", False),
        ("Moodle's grades", "Bo Sample_5_assignsubmission_file_hw.json", False),
        (
            "Blackboard",
            "HW_1_bs_2_attempt_2027-01-15-16-59-01_a_zd_attempt_2020-01-01-01-01-01",
            False,
        ),
    ],
)
def test_a_files_name_says_who_sent_it_whatever_they_called_it(tmp_path, system, name, is_late):
    group = exported(tmp_path, system)
    with ZipFile(tmp_path / "in.zip", "w") as archive:
        receipts = ["HW_1_zd_attempt_2027-01-15-16-59-01.txt"] * (system == "Blackboard")
        for each in name, *receipts, "__MACOSX/x", "folder/":
            archive.writestr(each, "")
    (found,) = deliveries(tmp_path / "in.zip", group)
    assert (found.senders, found.is_flagged_late) == ({group.students[1]}, is_late)


def test_a_zip_that_cannot_be_read_is_refused_at_once(tmp_path, monkeypatch):
    group, path = exported(tmp_path, "Canvas"), tmp_path / "in.zip"
    with ZipFile(path, "w") as archive:
        archive.writestr("a", "")
        archive.writestr("b", "")
    for limit in "MOST_FILES", "MOST_ZIP_BYTES":
        with monkeypatch.context() as patch, pytest.raises(InputError, match="the limit of 1 "):
            patch.setattr(f"course.deliveries.{limit}", 1)
            next(deliveries(path, group))
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="Download it again"):
        next(deliveries(path, group))
