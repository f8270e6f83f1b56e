"""The labs, exported and then marked by otter-grader itself."""

import re
import sys
from importlib.util import find_spec
from zipfile import ZipFile

import nbformat
import pytest
from nbclient import NotebookClient

from course.__main__ import main
from course.labs import LABS
from tests.support.prerequisites import require

# A likely slip in each solution, and the marks that are then left for its task.
MISTAKES = {
    "week-02-biopsy": ("row: p / total for", "row: p for", {"task-3": 0}),
    "week-04-classifier": ("offsets / len(points)", "offsets / (len(points) - 1)", {"task-1": 0}),
    "week-06-geyser": ("np.exp(logs - logs.max())", "np.exp(logs)", {"task-1": 1}),
    "week-08-carbon": ("(X.shape[1]) / tau**2", "(X.shape[1]) / tau", {"task-2": 1}),
    "week-10-spam": (" + (1 - has_word) @ if_absent", "", {"task-2": 1}),
    "week-12-pooling": (
        "        path.append(here)",
        "            path.append(here)",
        {"task-2": 0},
    ),
}
FULL_MARKS = {f"task-{n}": 2 for n in range(1, 7)}
SOURCES = {path.stem: path.read_text("utf-8") for path in sorted(LABS.glob("*.md"))}
# The plots and the analyses earn no marks from the grader, and are slow.
UNMARKED = re.compile(r"from bayescore import plot|\nfig, ax = .*|^%%after.*|^# BEGIN SOL.*", re.S)
SECRET = re.compile(r"# BEGIN SOLUTION\n(.*?)# END SOLUTION|# HIDDEN\n(.*?)```", re.S)

pytestmark = pytest.mark.filterwarnings("ignore::Warning:otter")
every_lab = pytest.mark.parametrize("lab", SOURCES)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    require(find_spec("otter"), "otter-grader is missing. Run `make test-slow`.")
    out = tmp_path_factory.mktemp("labs")
    main(["labs", str(out)])
    return out


@pytest.fixture
def mark(out, tmp_path, monkeypatch):
    from otter.api import grade_submission

    monkeypatch.delenv("PYTHONPATH", raising=False)  # which would hide the autograder's library

    def mark(lab, notebook):
        nbformat.write(notebook, tmp_path / "renamed.ipynb")
        autograder = out / "autograders" / f"{lab}.zip"
        results = grade_submission(str(tmp_path / "renamed.ipynb"), str(autograder), quiet=True)
        return {name: results.get_score(name) for name in results.test_files}, results.notebook

    return mark


def read(path):
    return nbformat.read(path, as_version=4)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def printed(notebook):
    return "\n".join(
        each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs(notebook)
    )


def errors(notebook):
    return [each.evalue for each in outputs(notebook) if each.output_type == "error"]


def where_is_the_library():
    return nbformat.v4.new_code_cell("print(bc.__file__)")


def test_without_otter_the_command_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "otter", None)
    with pytest.raises(SystemExit, match=r"pip install -r requirements-labs\.txt"):
        main(["labs", str(tmp_path / "out")])
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
@every_lab
def test_the_solution_gets_full_marks_and_bears_out_its_marking_scheme(lab, out, mark):
    solution = read(out / "solutions" / f"{lab}-solution.ipynb")
    solution.cells.append(where_is_the_library())
    marks, ran = mark(lab, solution)
    assert (marks, errors(ran)) == (FULL_MARKS, [])
    assert "/submission/bayescore/" in printed(ran)  # the autograder's own copy
    assert not re.search("False$|does not pass|Run this cell again", printed(ran), re.M)
    assert any("image/svg+xml" in each.get("data", {}) for each in outputs(ran))
    quoted = set(re.findall(r"\d+\.\d+", SOURCES[lab].partition("**Marking scheme.**")[2]))
    shown = [float(number) for number in re.findall(r"\d+\.\d+", printed(ran))]
    unfounded = [q for q in quoted if q not in {f"{x:.{len(q.split('.')[1])}f}" for x in shown}]
    assert quoted and unfounded == []


@pytest.mark.slow
@every_lab
def test_a_likely_mistake_costs_marks_in_its_own_task_alone(lab, out, mark):
    right, wrong, left = MISTAKES[lab]
    notebook = read(out / "solutions" / f"{lab}-solution.ipynb")
    (cell,) = (cell for cell in notebook.cells if right in cell.source)
    cell.source = cell.source.replace(right, wrong)
    for cell in notebook.cells:
        cell.source = UNMARKED.sub("", cell.source)
    assert mark(lab, notebook)[0] == FULL_MARKS | left


@pytest.mark.slow
@every_lab
def test_a_students_notebook_has_no_solution_and_no_hidden_test(lab, out):
    path = out / "notebooks" / f"{lab}.ipynb"
    shown = "\n".join(cell.source for cell in read(path).cells) + str(read(path).metadata)
    secrets = {
        line for block in SECRET.findall(SOURCES[lab]) for line in "".join(block).split("\n")
    }
    public = SECRET.sub("", SOURCES[lab])
    secrets = {line.strip() for line in secrets if line.strip() not in public}
    assert len(secrets) > 20
    assert [line for line in secrets if line in shown] == []
    with ZipFile(out / "autograders" / f"{lab}.zip") as autograder:
        assert b"hidden=True" in autograder.read("tests/task-6.py")


@pytest.mark.slow
def test_untouched_notebooks_run_to_the_end_on_their_own_library_and_pass_nothing(out, tmp_path):
    """They share a kernel, which is cleared between them, and one run of their set-up."""
    notebooks = [read(out / "notebooks" / f"{lab}.ipynb") for lab in SOURCES]
    cells, set_up = [], None
    for notebook in notebooks:
        first, *rest = (cell for cell in notebook.cells if cell.cell_type == "code")
        set_up = set_up or first
        assert first.source == set_up.source
        cells += [nbformat.v4.new_code_cell("%reset -f"), *rest]
    whole = nbformat.v4.new_notebook()
    whole.cells = [set_up, *cells, where_is_the_library()]
    NotebookClient(whole, resources={"metadata": {"path": tmp_path}}).execute()
    assert errors(whole) == []
    assert re.findall(r"Task (\d) does not pass yet", printed(whole)) == list("123456" * 6)
    assert re.search(r"/bayescore-\w+/bayescore/", printed(whole))
