"""“Teaching with this book”, followed to the letter, and the term that it promises."""

import json
import re
import shlex
import shutil
from zipfile import ZipFile

from openpyxl import load_workbook

from course.__main__ import main
from course.banks import problem_files
from course.sheet_file import read_sheet
from tests.support.homework import rows_of, saved_by, unsealed
from tests.support.sources import ROOT, source
from workedout.bank import read_problem

GUIDE = source("book/teaching")
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (55100),Homework 1 (55101),Final Score
    Points Possible,,,,,5.00,10.00,(read only)
"Example, Ada",31,007,ada@example.edu,A,4.00,,80
"Sample, Bo",32,012,bo@example.edu,A,5.00,,100
"Student, Test",99,,f00,A,,,
"""


def test_a_week_goes_from_canvass_export_to_the_file_that_goes_back(tmp_path, monkeypatch):
    commands = re.findall(r"^python -m course ((?:sheets|mark) .+)", GUIDE, re.M)
    sheets, mark, mark_again = map(shlex.split, commands)
    named = {path.rpartition("/")[2]: path for path in re.findall(r"`(homework/\S+)`", GUIDE)}
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "course/weeks", "course/weeks")
    (tmp_path / "homework").mkdir()
    (tmp_path / named["class.csv"]).write_text(CANVAS, "utf-8")
    main(sheets)

    ada, bo = rows_of(tmp_path / named["codes.csv"])
    assert ada["email"] == "ada@example.edu"
    (posted,) = tmp_path.glob("homework/hw1/*.html")
    page = unsealed(posted, ada["code"])
    a, b, neither = map(int, re.findall(r"(\d+)%", page.section.p.text))
    boxes = page.select("[data-problem]")
    typed = [
        f"{a + b + neither - 100}%",
        *("My reasons" * (box.name == "textarea") for box in boxes[1:]),
    ]
    with ZipFile(named["hw1.zip"], "w") as archive:
        archive.writestr("exampleada_LATE_31_900_hw.json", json.dumps(saved_by(page, typed)))
        archive.writestr("samplebo_32_901_essay.pdf", "%PDF-1.7")
    main(mark)

    book = load_workbook(named["sentences.xlsx"])
    book.active["B2"] = 2
    book.save(named["sentences.xlsx"])
    rules = tmp_path / named["adjustments.yml"]
    rules.write_text(rules.read_text("utf-8").replace("# late penalty", "late penalty"), "utf-8")
    main(mark_again)

    # 4 of 20, less a fifth, in a column that is out of 10.
    assert (tmp_path / named["upload.csv"]).read_text("utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (55101)",
        "Points Possible,,,,,10",
        '"Example, Ada",31,007,ada@example.edu,A,1.6',
        '"Sample, Bo",32,012,bo@example.edu,A,',
    ]
    (feedback,) = tmp_path.glob("homework/hw1/*-feedback.html")
    assert "You have 3.2 of 20 marks" in unsealed(feedback, ada["code"]).text
    assert "No usable file" in unsealed(feedback, bo["code"]).text
    assert load_workbook(named["totals.xlsx"]).active["C2"].value == 3.2


def test_each_week_of_the_plan_has_a_sheet_on_its_chapters_and_the_exam_repeats_none():
    files, set_in_term = problem_files(None), set()

    def problems(name):
        sheet = read_sheet(ROOT / f"course/weeks/{name}.yml", files, "", to_set=True)
        return [read_problem(files[task.problem]) for task in sheet.tasks]

    plan = re.findall(r"^\| (\d+) \| (.+?) \|", GUIDE.partition("### A second")[0], re.M)
    assert [int(week) for week, _ in plan] == list(range(1, 13))
    for week, reading in plan:
        on_sheet = problems(week.zfill(2))
        chapters = sorted({each.chapter for each in on_sheet})
        labels = [re.search(r"\((ch-.+)\)=", source(f"book/{each}"))[1] for each in chapters]
        ends = [labels[0], labels[-1]] if " to " in reading else labels
        assert ends == re.findall(r"<(ch-.+?)>", reading)
        assert any(each.has_parts for each in on_sheet)
        set_in_term |= {each.id for each in on_sheet}
    assert set_in_term.isdisjoint(each.id for each in problems("exam"))
