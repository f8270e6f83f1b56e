"""The sheet's problems, for the quizzes of Moodle and Canvas."""

from pathlib import Path

from tqdm import tqdm

from ..questions import Questions
from .canvas import write_canvas
from .moodle import write_moodle
from .pools import part_pools, whole_pool


def write_exports(source: Questions, folder: Path) -> None:
    sheet = source.sheet
    wholes = [whole_pool(source, task) for task in sheet.tasks]
    parts = [part_pools(source, each) for each in tqdm(wholes, desc="Exports", unit=" problems")]
    write_moodle(folder / "moodle.xml", sheet.title, wholes, parts)
    write_canvas(folder / "canvas-qti.zip", sheet.title, [pool for each in parts for pool in each])
