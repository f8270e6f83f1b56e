"""Class lists and sheets, as people save and mistype them."""

import re
from decimal import Decimal

import pytest

from course.class_list import Student, read_class
from course.sheet import Task
from course.sheet_file import read_sheet
from course.text import InputError
from tests.support.homework import PROBLEMS

SAVED_LISTS = {
    "plain": 'id,name\n007,"Doe, Zoë"\n7,Bo\n',
    "Excel in Europe": "\ufeffID;Name\r\n007;Doe, Zoë\r\n;\r\n7;Bo\r\n;\r\n",
    "tabs and old Macs": "id\tname\r007\tDoe, Zoë\r7\tBo",
    "a title and more columns": 'Stats, "A"\n\n,Name,Year,Id\n,"Doe, Zoë",1,007\n,Bo,2,7,,\n',
    "a hint and quotes": 'sep=;\n"id";"name"\n"=""007""";"Doe,\nZoë"\n"7";"Bo"\n',
    "spaces and loose accents": ' id , name \n 007 , "Doe,\xa0Zoe\u0308" \n7, Bo\n',
    "two lists": "id;name\n007;Doe, Zoë\nid;name\n7;Bo\n",
}


@pytest.mark.parametrize("text", SAVED_LISTS.values(), ids=SAVED_LISTS)
def test_a_class_list_is_read_however_it_was_saved(tmp_path, text):
    (path := tmp_path / "class.csv").write_bytes(text.encode())
    assert read_class(path).students == [Student("007", "Doe, Zoë"), Student("7", "Bo")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'Title\nid,name\nab1,"A\nB"\n\nAB1,C', "line 6: the id “AB1” repeats line 3"),
        (b"id,name\n1,Doe, Jo", "line 2: there are more cells"),
        (b"id,name\n1,A\n,B", "line 3: the id is missing"),
        (b"id,name\n1", "line 2: the name is missing"),
        (b'id,name\n1,"A\n2,B', "line 2: check its quotation marks"),
        (b"id,name\n1.23457E+11,A", "line 2: a spreadsheet has rounded the id"),
        (b"id,name,ID\n1,A,2", "line 1: two columns are called “id”"),
        (b"id,who\n1,A", "an id and a name. It starts “id,who”"),
        (b"year,code,ref,name\n1,x,p,A\n1,y,q,B", "It could use “code” or “ref”. Choose with --id"),
        (b"Student ID,Reg No,Email,Name\n1,2,a@b,A", "It could use “Student ID” or “Reg No”."),
        (b"year,name\n1,A\n1,B", "needs a column of ids"),
        ("Last Name\tFirst Name\tUsername".encode("utf-16"), "Save it again as “CSV UTF-8”"),
        (b"id,name\n", "has no students"),
        (b"id,name\n1,Zo\xeb", "Save it again as “CSV UTF-8”"),
        (b"id,name\n" + b"".join(b"%d,A\n" % n for n in range(10_001)), "limit of 10,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_in_a_class_list_is_named(tmp_path, content, message):
    (path := tmp_path / "class.csv").write_bytes(content)
    with pytest.raises(InputError, match=re.escape(message)):
        read_class(path)


def test_every_id_gives_its_own_file_name_that_windows_allows():
    ids = ["../a", "..\\a", "___a", "CON", "nul.x", "é", "è", "a:b", ".", "-rf", "a.b@c.edu"]
    stems = [Student(each, "Name").file_stem for each in ids]
    assert len({stem.lower() for stem in stems}) == len(ids)
    for stem in stems:
        assert re.fullmatch(r"\w[\w@.+-]*", stem, re.A)
        assert stem.split(".")[0].upper() not in ("CON", "NUL")
    assert stems[-1] == "a.b@c.edu"


def test_a_sheet_keeps_its_text_as_typed_and_allows_dashes_and_comments(course):
    course.sheet.write_text(
        "Title: No  # for now\nSEED: 0000000000000007\ninstructions: 'Skip #2' # why\n"
        "problems:\n- Share: 0.5 #easy\n- count: 2\n"
    )
    sheet = read_sheet(course.sheet, PROBLEMS, kept_seed="", to_set=True)
    assert (sheet.title, sheet.seed, sheet.instructions) == ("No", "0000000000000007", "Skip #2")
    assert sheet.tasks == (Task("share", Decimal("0.5")), Task("count", 2))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("count:", "cuont:", "line 6: there is no problem `cuont`. Did you mean `count`?"),
        ("count:", "share:", "line 6: `share` repeats line 5"),
        ("1.5", "1,500", "line 6: marks are a number above 0"),
        ("1.5", "0", "line 6: marks are a number above 0"),
        ("1.5", "[1]", "line 6: one piece of text belongs here"),
        ("  count", "\tcount", "line 6: found character '\\t'"),
        ("seed:", "sede:", "line 2: there is no setting `sede`"),
        ("title:", "# title:", "needs a line such as `title: Homework 1`"),
        ("Week 1", '" "', "line 1: `title` needs a value"),
        ("a-seed-that-nobody-knows", "change-me", "line 2: this seed has been published"),
        ("a-seed-that-nobody-knows", "A long phrase that you keep to yourself.", "published"),
        ("a-seed-that-nobody-knows", "autumn2027", "line 2: this seed has under 16 characters"),
        ("Week 1", "Homework #1", "line 1: “#1” would be dropped"),
        ("Week 1", "Homework # 1", "line 1: “# 1” would be dropped"),
        ("Week 1", "#1 of 6", "line 1: “#1 of 6” would be dropped"),
        ("variants: 4", "instructions: Skip part #2, and rest", "line 3: “#2, and rest” would"),
        ("variants: 4", "instructions: Skip part\n  #2", "line 3: “#2” would be dropped"),
        ("variants: 4", "instructions: Skip #2\n  and 3", "text that has a colon or a #"),
        ("Week 1", "Week 1: Bayes", "line 1: mapping values are not allowed here"),
        ("variants: 4", "variants: 101", "line 3: `variants` is a whole number from 1 to 100"),
    ],
)
def test_a_fault_in_a_sheet_is_named_with_its_line(course, old, new, message):
    course.edit(course.sheet, old, new)
    with pytest.raises(InputError, match=re.escape(message)):
        read_sheet(course.sheet, PROBLEMS, kept_seed="", to_set=True)
