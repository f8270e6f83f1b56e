"""The labs of `book/labs`, exported by otter-grader. No notebook is run."""

import io
import zipfile
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from workedout import ROOT

from .output import staged
from .text import InputError, counted

LABS = ROOT / "book" / "labs"
NAMES = ("notebooks", "autograders", "solutions")


def export_labs(out: Path, replace: bool) -> None:
    if not find_spec("otter"):
        raise InputError("The labs need otter-grader. Run: pip install -r requirements-labs.txt")
    sources = sorted(LABS.glob("[!.]*.md"))
    with staged(out, NAMES, replace) as folder:
        for name in NAMES:
            (folder / name).mkdir()
        for number, source in enumerate(sources, 1):
            print(f"Lab {number} of {len(sources)}: {source.stem}", flush=True)
            _export(source, folder)
    print(f"Made {counted(len(sources), 'lab')}. Give students {out / 'notebooks'}.")
    print(f"Keep {out / 'autograders'} and {out / 'solutions'} to yourself.")


def _export(source: Path, folder: Path) -> None:
    # Late, since these are optional, or too slow for the other commands to wait for.
    import nbformat
    from otter.assign import main as assign
    from otter.assign.utils import AssignNotebookFormatException

    from workedout.live.wheel import library_wheel

    from . import lab_master

    wheel = library_wheel(ROOT)
    with TemporaryDirectory() as scratch:
        work = Path(scratch).resolve()
        master = work / f"{source.stem}.ipynb"
        nbformat.write(lab_master.master(source, wheel), master)
        # Otter puts this folder beside the notebook that it marks, so nothing need install it.
        with zipfile.ZipFile(io.BytesIO(wheel.content)) as library:
            library.extractall(work)
        try:
            assign(str(master), str(work), no_pdfs=True, no_run_tests=True)
        except (AssignNotebookFormatException, AssertionError, ValueError) as error:
            raise InputError(f"{source}: {error}") from None
        (autograder,) = work.glob("autograder/*.zip")
        for made, kept in [
            (work / "student" / master.name, f"notebooks/{master.name}"),
            (work / "autograder" / master.name, f"solutions/{source.stem}-solution.ipynb"),
            (autograder, f"autograders/{source.stem}.zip"),
        ]:
            (folder / kept).write_bytes(made.read_bytes())
