"""A command's results appear whole or not at all, out of Git's sight, and delete nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from workedout import ROOT

from .text import InputError

PUBLISHED = ("book", "_build")


def is_published(path: Path) -> bool:
    return any(path.resolve().is_relative_to(ROOT / folder) for folder in PUBLISHED)


@contextmanager
def staged(
    out: Path, names: Sequence[str], replace: bool, also: Sequence[str] = ()
) -> Iterator[Path]:
    """A hidden folder in which to write any of `names`. They move to `out` if all goes well.

    `also` are the lecturer's own files there, which are only hidden from Git.
    """
    if is_published(out):
        raise InputError(f"{out} could be published with the book. Name a folder outside it.")
    nearest = next(folder for folder in [out, *out.absolute().parents] if folder.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is a file, so the results cannot go inside it.")
    earlier = [out / name for name in names if (out / name).exists()]
    if earlier and not replace:
        raise InputError(f"{earlier[0]} already exists. Name another folder, or add --replace.")
    with TemporaryDirectory(prefix=".unfinished-", dir=nearest) as stage:
        ignore(Path(stage), ["*"])  # a run that is killed leaves this folder behind
        yield Path(stage)
        hide_from_git(out, [*names, *also, "earlier-*"])
        attic = next(folder for n in count(1) if not (folder := out / f"earlier-{n}").exists())
        moves = [(path, attic / path.name) for path in earlier]
        written = [name for name in names if Path(stage, name).exists()]
        _move_all_or_none([*moves, *((Path(stage, name), out / name) for name in written)])
    if earlier:
        print(f"The earlier results are now in {attic}.")


def hide_from_git(folder: Path, names: list[str]) -> None:
    """A folder that is new is hidden whole, from the computer's other users too."""
    is_new = not folder.exists()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    ignore(folder, ["*"] if is_new else [f"/{name}" for name in names])


def ignore(folder: Path, patterns: list[str]) -> None:
    with (folder / ".gitignore").open("a+b") as file:
        file.seek(0)
        lines = file.read().splitlines()
        if b"*" not in lines:
            new = [each for each in map(str.encode, patterns) if each not in lines]
            file.write(b"\n".join([b"", *new, b""]) if new else b"")


def _move_all_or_none(moves: list[tuple[Path, Path]]) -> None:
    """Windows will not move a gradebook that is open in a spreadsheet."""
    done = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise
