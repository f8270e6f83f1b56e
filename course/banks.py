"""The problems that a sheet may name: the book's, and the lecturer's own."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from workedout import ROOT
from workedout.bank import BANK, read_problem

from .output import ignore, is_published
from .text import InputError, counted

CHAPTER_IN_CONTENTS = re.compile(r"^[ -]*file: *(book/[\w-]+)", re.M)


def problem_files(own: Path | None) -> dict[str, Path]:
    """By id. One of the lecturer's own takes the place of the book's of the same name."""
    files = _files_in(BANK)
    if own and own.resolve() != BANK:
        if not _files_in(own):
            raise InputError(f"{own} has no problems.")
        if is_published(own):
            raise InputError(f"{own} could be published with the book. Move it to `homework`.")
        if own.resolve().is_relative_to(ROOT) and own.resolve() != ROOT:
            ignore(own, ["*"])
        files |= _files_in(own)
    return files


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob("[!.]*.md")}


def listing(files: dict[str, Path]) -> Iterator[str]:
    """The book's problems are those of the edition's chapters."""
    chapters = _chapters_of_edition()
    problems = sorted(map(read_problem, files.values()), key=lambda p: (p.chapter, p.id))
    shown = [p for p in problems if p.path.parent != BANK or f"book/{p.chapter}" in chapters]
    width = max(len(problem.id) for problem in problems)
    for chapter, group in groupby(shown, lambda problem: problem.chapter):
        yield chapter
        for problem in group:
            size = f"{counted(len(problem.parts), 'part')}, {counted(problem.marks, 'mark')}"
            notes = [size] * problem.has_parts + ["yours"] * (problem.path.parent != BANK)
            noted = f" ({'; '.join(notes)})" if notes else ""
            yield f"  {problem.id:{width}}  {problem.title}{noted}"


def _chapters_of_edition() -> frozenset[str]:
    from workedout.edition.settings import FaultyEdition, read_settings  # Sphinx is slow to load

    pages = CHAPTER_IN_CONTENTS.findall((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    try:
        return read_settings(ROOT, pages).chapters or frozenset(pages)
    except FaultyEdition as error:
        raise InputError(str(error)) from None
