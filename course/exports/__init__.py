"""The sheet's problems, for the quizzes of Moodle and Canvas."""

from pathlib import Path

from tqdm import tqdm

from ..questions import Questions
from .canvas import write_canvas
from .moodle import write_moodle
from .pools import pools_of


def write_exports(source: Questions, folder: Path) -> None:
    sheet = source.sheet
    pools = [pools_of(source, task) for task in tqdm(sheet.tasks, "Exports", unit=" problems")]
    wholes, parts = [whole for whole, _ in pools], [by_part for _, by_part in pools]
    write_moodle(folder / "moodle.xml", sheet.title, wholes, parts)
    write_canvas(folder / "canvas-qti.zip", sheet.title, [pool for each in parts for pool in each])
