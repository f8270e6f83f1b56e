"""The commands `list` and `sheets`."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from course import handouts
from tests.support.homework import Course, answers_to, rows_of, urns
from tests.support.prerequisites import require
from tests.support.sources import ROOT


@pytest.mark.slow
def test_the_example_runs_from_the_command_line(tmp_path):
    example = ["course/example/sheet.yml", "course/example/class.csv"]
    command = [sys.executable, "-m", "course", "sheets", *example, tmp_path / "new" / "out"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    assert "5/5" in run.stderr
    assert len(list(tmp_path.glob("new/out/students/*.html"))) == 5


def test_list_has_the_editions_problems_and_the_lecturers_own(course, capsys, monkeypatch):
    shutil.copy(ROOT / "_toc.yml", course.folder)
    (course.folder / "edition.yml").write_text("chapters: 4, 21")
    monkeypatch.setattr("course.banks.ROOT", course.folder)
    course.run("list")
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[:5] == [
        "01-events",
        "count The count (yours)",
        "rare The rare (yours)",
        "share The share (yours)",
        "04-bayes-rule",
    ]
    assert "two-positives Two alarms (5 parts, 8 marks)" in lines
    assert [line for line in lines[5:] if line[0].isdigit()] == ["21-sampling"]


def test_the_key_and_solutions_fit_each_page_which_gives_nothing_away(course):
    course.sheets()
    key = rows_of(course.out / "private/key.csv")
    for stem in "007", "8", "9":
        page = course.page(stem)
        listed = [float(row["answer"]) for row in key if row["id"] == stem]
        assert listed == pytest.approx([float(each) for each in answers_to(page.text)])
        assert urns(course.page(stem, "private/solutions").text) == urns(page.text)
        assert not page.select("[src], [href]:not([href='data:,'])")
        for secret in ["nobody-knows", "Count them all", "Look again", f"{listed[0]:.3g}"]:
            assert secret not in str(page)


@pytest.mark.slow
def test_a_class_that_is_shared_between_cores_gets_the_same_pages(issued, monkeypatch):
    before = files_in(issued.out / "students"), rows_of(issued.out / "private/key.csv")
    issued.edit(issued.bank / "count.md", "randrange(51, 400)", "randrange(401, 800)")
    monkeypatch.setattr("course.cores.WORTH_SHARING", 2)
    monkeypatch.setattr("course.cores.CHUNK", 1)
    issued.sheets("--replace")
    assert (files_in(issued.out / "students"), rows_of(issued.out / "private/key.csv")) == before
    issued.edit(issued.bank / "rare.md", "/ 1000\n", "/ 0\n")
    with pytest.raises(SystemExit, match=r"rare\.md, line 12: ZeroDivisionError"):
        issued.sheets("--replace")


def test_a_page_is_the_same_whatever_the_answers_are(course):
    """Halving makes some answers whole, and adding 1 makes the others whole instead."""
    course.enrol(*(f"{n},Student" for n in range(8)))
    course.edit(course.bank / "count.md", "answer = red + blue", "answer = Fraction(blue + 0, 2)")
    course.edit(course.bank / "count.md", "`blue - red`", "`-1`")
    course.sheets()
    before = [course.page(n) for n in range(8)]
    assert {urns(page.text)[1][1] % 2 for page in before} == {0, 1}
    course.edit(course.bank / "count.md", "blue + 0", "blue + 1")
    course.out = course.folder / "other"
    course.sheets()
    assert [course.page(n) for n in range(8)] == before


def test_numbers_depend_only_on_the_seed_the_title_the_id_and_the_problem(course):
    def numbers(folder):
        course.out = course.folder / folder
        course.sheets()
        return urns(course.page("007").text)

    first = numbers("first")
    assert first != urns(course.page("8").text)
    course.enrol("7,New Comer", "007,Ada Renamed")
    course.edit(course.sheet, "  share: 2\n", "")
    assert numbers("shorter") == first[1:] != urns(course.page("7").text)
    course.edit(course.sheet, "nobody", "anybody")
    assert not set(numbers("reseeded")) & set(first)
    course.edit(course.sheet, "1\nseed: a-seed-that-anybody", "1, resit\nseed: a-seed-that-nobody")
    assert not set(numbers("resit")) & set(first)


def test_a_seed_is_made_and_kept_and_a_latecomer_changes_no_page(course, capsys):
    course.edit(course.sheet, "seed: a-seed-that-nobody-knows\n", "")
    course.sheets()
    before = course.page("007")
    course.hand_in("007")
    shutil.rmtree(course.out / "students")  # as when they have been sent out
    course.enrol("7,New Comer", "007,Ada Example")
    course.edit(course.bank / "count.md", "randrange(51, 400)", "randrange(401, 800)")
    course.sheets("--replace")
    assert course.page("007") == before
    assert "count would now be set differently" in capsys.readouterr().out
    course.hand_in("7")
    assert [row["total"] for row in course.mark().values()] == ["4.5", "4.5"]

    course.out = course.folder / "other"
    with pytest.raises(SystemExit, match="Name the folder that `sheets` wrote"):
        course.mark()
    course.sheets()
    assert urns(course.page("007").text)[0::2] != urns(before.text)[0::2]


def test_a_sheet_that_another_has_replaced_can_still_be_marked(course):
    course.edit(course.sheet, "seed: a-seed-that-nobody-knows\n", "")
    course.sheets()
    course.hand_in("007")
    course.edit(course.sheet, "Week 1", "Resit")
    course.edit(course.bank / "count.md", "randrange(51, 400)", "randrange(401, 800)")
    course.sheets("--replace")
    course.edit(course.sheet, "Resit", "Week 1")
    assert course.mark()["007"]["total"] == "4.5"


def staged_by_git(folder):
    git = [require(shutil.which("git"), "Git is not installed."), "-C", folder]
    subprocess.run([*git, "init", "-q"], check=True)
    listed = subprocess.check_output([*git, "add", "--dry-run", "."], text=True)
    return set(re.findall(r"'(.+)'", listed))


@pytest.mark.parametrize("out", ["new/out", "."])
def test_git_sees_no_result_even_in_the_middle_of_a_run(tmp_path, monkeypatch, out):
    (tmp_path / "class").mkdir()
    course = Course(tmp_path / "class")
    course.out = course.folder / out
    before, midway = staged_by_git(tmp_path), []
    course.sheets()
    course.hand_in("007")
    course.mark()
    monkeypatch.setattr(handouts, "keep_sheet", lambda *_: midway.append(staged_by_git(tmp_path)))
    course.sheets("--replace")
    for seen in midway[0], staged_by_git(tmp_path):
        assert seen - {"class/.gitignore"} == before | {"class/in/007.json"}


def test_git_sees_no_file_that_a_guide_names(tmp_path):
    guides = [(ROOT / name).read_text("utf-8") for name in ("book/teaching.md", "docs/homework.md")]
    commands = re.findall(
        r"(?m)^python -m course (?:sheets|mark|exam|labs) (.+)", "\n".join(guides)
    )
    words = re.sub(r"--replace|--versions \d|course/\S+", "", " ".join(commands)).split()
    named = {*words, "sheet.yml", "class.csv", "handed-in", "week-1"} - {"--bank"}
    assert len(commands) >= 4
    shutil.copy(ROOT / ".gitignore", tmp_path)
    for name in named:
        path = tmp_path / (name if "." in name else f"{name}/007.json")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert staged_by_git(tmp_path) == {".gitignore"}


def test_git_sees_no_private_problem_in_the_books_repository(course, monkeypatch):
    monkeypatch.setattr("course.banks.ROOT", course.folder)
    assert "bank/share.md" in staged_by_git(course.folder)
    course.run("exam", course.sheet, course.out)
    assert staged_by_git(course.folder) == {"class.csv", "sheet.yml"}


@pytest.mark.parametrize("private", ["out", "bank"])
def test_results_and_private_problems_stay_out_of_the_site(course, monkeypatch, private):
    monkeypatch.setattr("course.output.ROOT", course.folder)
    setattr(course, private, shutil.copytree(course.bank, course.folder / "book/mine"))
    with pytest.raises(SystemExit, match="could be published"):
        course.sheets()


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_earlier_results_are_replaced_only_on_request_and_never_lost(course):
    course.sheets()
    (course.out / "private/notes.txt").write_text("mine")
    before = files_in(course.out)
    with pytest.raises(SystemExit, match=r"already exists.*--replace"):
        course.sheets()
    assert files_in(course.out) == before
    course.sheets("--replace")
    assert (course.out / "earlier-1/private/notes.txt").read_text() == "mine"


def test_a_run_that_fails_leaves_nothing(course):
    course.edit(course.bank / "rare.md", "/ 1000\n", "/ 0\n")
    before = files_in(course.folder)
    with pytest.raises(SystemExit, match=r"rare\.md, line 12: ZeroDivisionError"):
        course.sheets()
    assert files_in(course.folder) == before


def test_a_result_that_cannot_be_moved_leaves_the_others_in_place(course, monkeypatch):
    course.sheets()
    before, rename = files_in(course.out / "students"), Path.rename

    def locked(path, target):
        if path.name == "private":
            raise PermissionError(13, "In use", str(path))
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", locked)
    with pytest.raises(SystemExit, match="private: In use"):
        course.sheets("--replace")
    assert files_in(course.out / "students") == before
