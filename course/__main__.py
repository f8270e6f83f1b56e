"""The command line."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from workedout.bank import ProblemError

from . import commands
from .cores import collect_seldom
from .text import InputError

PLACES = {
    "sheet": "the sheet's YAML file",
    "class": "the class, as your system exports it, in CSV or .xlsx",
    "handed_in": "your system's zip of handed-in files, or a folder",
    "file": "a problem, as in book/problems",
    "out": "the folder for the results",
}


def parser() -> argparse.ArgumentParser:
    whole = argparse.ArgumentParser(
        "python -m course", description="Set a term's work, and mark it."
    )
    choices = whole.add_subparsers(required=True, dest="command")

    def command(name: str, run: Callable[..., None], *places: str) -> argparse.ArgumentParser:
        own = choices.add_parser(name, help=run.__doc__, description=run.__doc__)
        own.set_defaults(run=run)
        for place in places:
            own.add_argument(place, metavar=place.upper(), type=Path, help=PLACES[place])
        if "sheet" in places or name == "list":
            own.add_argument("--bank", metavar="FOLDER", type=Path, help="problems of your own")
        if "class" in places:
            own.add_argument("--id", metavar="COLUMN", default="", help="the column of ids")
            help = "a student whose id has changed keeps their code and marks"
            own.add_argument(
                "--renamed", metavar=("OLD", "NEW"), nargs=2, action="append", default=[], help=help
            )
        if "out" in places:
            help = "move earlier results to OUT/earlier-N"
            own.add_argument("--replace", action="store_true", help=help)
        return own

    command("list", commands.list_problems)
    checking = command("check", commands.check_problem, "file")
    checking.add_argument("--seed", default="1", help="any text; it chooses the variant to show")
    sheets = command("sheets", commands.make_sheets, "sheet", "class", "out")
    help = "give this student another code, if someone else has seen theirs"
    sheets.add_argument("--new-code", metavar="ID", action="append", default=[], help=help)
    command("mark", commands.mark_work, "sheet", "class", "handed_in", "out")
    exam = command("exam", commands.make_exam, "sheet", "out")
    exam.add_argument("--versions", metavar="N", type=int, default=3, help="3 by default")
    command("labs", commands.make_labs, "out")
    return whole


def main(arguments: list[str] | None = None) -> None:
    given = parser().parse_args(arguments)
    try:
        given.run(given)
    except (InputError, ProblemError) as error:
        sys.exit(str(error))
    except BrokenPipeError:
        sys.exit(1)  # as in `list | head`
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing is lost.")


if __name__ == "__main__":
    # A student's name may have letters that the console's encoding lacks.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    collect_seldom()
    main()
