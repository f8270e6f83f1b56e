"""A reader's own file, in the forms that people save."""

import io

import pytest
from openpyxl import Workbook

from workedout.runtime.inputs import Refusal
from workedout.runtime.sheets import read_sheet

CLEAN = "kind,mass\nNone,1.5\nAdélie,\nNA,-1200.25\n"
TABLE = [["kind", "mass"], ["None", "1.5"], ["Adélie", ""], ["NA", "-1200.25"]]


def workbook(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", ").replace("é", "e\u0301"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";").replace(".", ",").replace("-1200", "−1.200"),
        CLEAN.replace("-1200.25", '"-1,200.25"').replace("Adélie,", "Adélie,n/a"),
        "Birds of 2020\n\n" + CLEAN.replace("\nNA", "\n,\n\nNA") + ",\n",
        "Birds,,\n,,\n" + CLEAN.replace("\n", ",\n"),
        ",kind,mass\n0,None,1.5\n1,Adélie,\n2,NA,-1200.25\n",
        workbook(["Birds"], [], [None, "kind", "mass"], [None, "None", 1.5], [None, "Adélie"],
                 [None, "NA", -1200.25]),
    ],
    # A workbook holds the time, and each worker must give a test the same name.
    ids=lambda saved: "workbook" if saved[:2] == b"PK" else ascii(saved[:24]),
)  # fmt: skip
def test_every_form_gives_the_same_table(saved):
    sheet = read_sheet(saved if isinstance(saved, bytes) else saved.encode())
    assert ([sheet.names, *sheet.rows], sheet.numbers, sheet.notes) == (TABLE, {"mass"}, [])


def test_one_column_may_have_decimal_commas():
    assert read_sheet(b"height\n1,5\n1,75\n").rows == [["1.5"], ["1.75"]]


def test_a_word_among_numbers_is_named():
    sheet = read_sheet(b"mass\n12\n13 kg\n14\n")
    assert (sheet.numbers, "“13 kg”" in sheet.notes[0]) == (set(), True)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"", "needs a row of column names"),
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16-le"), "CSV UTF-8"),
        (b"1,2\n3,4\n5,6\n", "Add a row of column names"),
        (b"a;b\nx;1,250\ny;2,500\n", "decimal mark or a thousands mark"),
        (b"a,a\n1,2\n", "Two columns"),
        (b"a,,c\n1,x,3\n", "Column 2 has no name"),
        (b"a,b\nx,1\ny,2\nTotal,3\n", "Delete that row"),
        (b'a,b\n"x,1\ny,2\n', "quotation marks"),
        (b"PK\x03\x04 and no more", "not an .xlsx"),
        (b"a,b\n" + b"1,2\n" * 500_001, "limit of 1,000,000"),
    ],
    ids=lambda each: ascii(each[:24]),
)
def test_what_is_unclear_is_named(saved, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(saved)
