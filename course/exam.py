"""What `exam` writes: a paper in several versions, and a marking scheme for each."""

from pathlib import Path
from string import ascii_uppercase

from tqdm import tqdm

from workedout.bank import follows_from

from .pages import write_page
from .questions import Questions
from .records import keep_sheet
from .text import InputError

NAMES = ("papers", "private")
MOST_VERSIONS = len(ascii_uppercase)


def write_exam(source: Questions, versions: int, out: Path) -> None:
    sheet = source.sheet
    if not 0 < versions <= MOST_VERSIONS:
        raise InputError(f"An exam has from 1 to {MOST_VERSIONS} versions, and not {versions}.")
    pools = [source.different(task, versions, "exam") for task in sheet.tasks]
    sources = {}
    for pool in pools:
        if len(pool) < versions:
            raise InputError(f"{pool[0].task.problem} has only {len(pool)} different variants.")
        for part in pool[0].variant.parts:
            sources[pool[0].box_of(part)] = follows_from([q.variant for q in pool], part.name)
    for number, version in enumerate(tqdm(ascii_uppercase[:versions], "Papers", unit=" versions")):
        shown = {"sheet": sheet, "version": version, "questions": [each[number] for each in pools]}
        title = f"{sheet.title}, version {version}"
        write_page(out / "papers" / f"version-{version}.html", "paper", title, **shown)
        scheme = out / "private" / f"scheme-{version}.html"
        write_page(scheme, "scheme", f"Marking scheme for {title}", sources=sources, **shown)
    keep_sheet(out, sheet)
