"""Homework that c435b3c set, over its whole bank and with a published seed, is still marked."""

import gzip
import json
import re
from pathlib import Path

import pytest
from openpyxl import load_workbook

from course.__main__ import main
from tests.support.homework import rows_of, soup
from workedout.bank import BANK

RECORDED = Path(__file__).parent / "c435b3c/homework"
SEEN = json.loads((RECORDED / "seen.json").read_text("utf-8"))


def numbers_asked(page):
    """Each section's question lies between its heading and the first box after it."""
    for section in page.select("section"):
        parts = section.select(":scope > :not(h2, .note, .answer, :is(.note, .answer) ~ *)")
        yield " ".join(re.findall(r"\d+(?:\.\d+)?", " ".join(part.text for part in parts)))


@pytest.mark.parametrize(
    "bank", ["today's", pytest.param("unrecognisable", marks=pytest.mark.slow)]
)
def test_each_student_is_marked_against_the_numbers_that_they_saw(tmp_path, bank):
    (tmp_path / "positive-result.md").write_text("Not a problem any more.")
    given = [RECORDED / name for name in ("sheet.yml", "class.csv", "handed-in")]
    out = tmp_path / "out"
    main(["mark", *map(str, [*given, out, "--bank", BANK if bank == "today's" else tmp_path])])

    assert rows_of(out / "gradebook.csv") == rows_of(RECORDED / "gradebook.csv")
    _, *answers = load_workbook(out / "gradebook.xlsx")["Answers"].values
    key = [float(row["answer"]) for row in rows_of(RECORDED / "key.csv")]
    assert [row[4] for row in answers] == pytest.approx(key, rel=1e-9)
    for page, numbers in SEEN.items():
        assert list(numbers_asked(soup(out / "feedback" / page))) == list(numbers.values())


def test_a_latecomer_leaves_the_others_their_questions(tmp_path, monkeypatch):
    # As if the recorded seed had been a secret one.
    monkeypatch.setattr("course.sheet_file._check_for_setting", lambda given: None)
    (page := tmp_path / "out/students/007.html").parent.mkdir(parents=True)
    page.write_bytes(gzip.decompress((RECORDED / "007.html.gz").read_bytes()))
    sheet, students = tmp_path / "sheet.yml", tmp_path / "class.csv"
    sheet.write_text("\n".join((RECORDED / "sheet.yml").read_text().splitlines()[:8]))
    students.write_text("id,name\n8,Late Comer\n007,Ada Example")
    before = soup(page)
    main(["sheets", *map(str, [sheet, students, tmp_path / "out"]), "--replace"])
    assert list(numbers_asked(soup(page))) == list(SEEN["007.html"].values())[:4]
    assert soup(page).button["data-heading"] == before.button["data-heading"]
