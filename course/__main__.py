"""The command line."""

import argparse
import sys
from itertools import groupby
from pathlib import Path

from workedout.bank import BANK, ProblemError, read_bank, read_problem

from . import check, handouts, labs, results
from .class_list import read_class
from .output import staged
from .questions import Questions, released_files
from .records import Records
from .sheet_file import read_sheet
from .text import InputError, counted

MOST_NOTICES_PRINTED = 20


def list_problems(given: argparse.Namespace) -> None:
    problems = read_bank(given.bank)
    width = max(map(len, problems))
    for chapter, group in groupby(problems.values(), lambda problem: problem.chapter):
        print(chapter)
        for problem in group:
            print(f"  {problem.id:{width}}  {problem.title}")


def check_problem(given: argparse.Namespace) -> None:
    print(check.report(read_problem(given.file), given.seed))


def _problems_in(bank: Path) -> set[str]:
    return {path.stem for path in bank.glob("[!.]*.md")}


def make_sheets(given: argparse.Namespace) -> None:
    records, students = Records(given.out), read_class(given.students)
    sheet = read_sheet(given.sheet, _problems_in(given.bank), records.seed, to_set=True)
    with staged(given.out, handouts.NAMES, given.replace) as folder:
        outdated = handouts.write_handouts(Questions(sheet, given.bank, records), students, folder)
    print(f"Made {counted(len(students), 'sheet')} in {given.out / 'students'}.")
    print(f"Keep {given.out / 'private'}: it has the key, the exports and what `mark` needs.")
    if outdated:
        print(
            f"Students who had a page keep their questions, though {', '.join(sorted(outdated))} "
            "would now be set differently. To set those afresh, name another folder."
        )


def mark_work(given: argparse.Namespace) -> None:
    records, students = Records(given.out), read_class(given.students)
    problems = {*_problems_in(given.bank), *records.problems, *released_files()}
    sheet = read_sheet(given.sheet, problems, records.seed, to_set=False)
    if not sheet.seed:
        raise InputError(
            f"{given.out} has no record of this sheet's seed. Name the folder that `sheets` wrote."
        )
    with staged(given.out, results.NAMES, given.replace) as folder:
        questions = Questions(sheet, given.bank, records)
        marked = results.write_results(questions, students, given.handed_in, folder)
    for notice in marked.notices[:MOST_NOTICES_PRINTED]:
        print(f"{notice.kind}: {notice.subject}: {notice.detail}")
    if unprinted := marked.notices[MOST_NOTICES_PRINTED:]:
        print(f"The report lists {len(unprinted)} more.")
    print(f"Marked {len(marked.totals)} of {counted(len(students), 'student')}.")
    print(f"See {given.out / 'gradebook.csv'} and {given.out / 'report.html'}.")


def parser() -> argparse.ArgumentParser:
    whole = argparse.ArgumentParser("python -m course", description="Set homework, and mark it.")
    commands = whole.add_subparsers(required=True, dest="command")
    listing = commands.add_parser("list", help="show the problems that a sheet may name")
    checking = commands.add_parser("check", help="try out a problem's file")
    checking.add_argument("file", metavar="FILE", type=Path, help="a problem, as in book/problems")
    checking.add_argument("--seed", default="1", help="any text; it chooses the variant to show")
    checking.set_defaults(run=check_problem)
    sheets = commands.add_parser("sheets", help="make each student's page, the key and the exports")
    mark = commands.add_parser("mark", help="mark a folder of handed-in files")
    for command in sheets, mark:
        command.add_argument("sheet", metavar="SHEET", type=Path, help="the sheet's YAML file")
        command.add_argument("students", metavar="CLASS", type=Path, help="a CSV of id and name")
        if command is mark:
            mark.add_argument("handed_in", metavar="HANDED_IN", type=Path, help="a folder of files")
        command.add_argument("out", metavar="OUT", type=Path, help="the folder for the results")
        command.add_argument(
            "--replace", action="store_true", help="move earlier results to OUT/earlier-N"
        )
    for command, run in (listing, list_problems), (sheets, make_sheets), (mark, mark_work):
        command.add_argument(
            "--bank", metavar="FOLDER", type=Path, default=BANK, help="problems of your own"
        )
        command.set_defaults(run=run)
    lab = commands.add_parser("labs", help="export the labs", description=labs.HELP)
    lab.add_argument("out", metavar="OUT", type=Path, help="the folder for the results")
    lab.add_argument("--replace", action="store_true", help="move earlier results to OUT/earlier-N")
    lab.set_defaults(run=lambda given: labs.export_labs(given.out, given.replace))
    return whole


def main(arguments: list[str] | None = None) -> None:
    given = parser().parse_args(arguments)
    try:
        if "bank" in given and not _problems_in(given.bank):
            raise InputError(f"{given.bank} has no problems.")
        given.run(given)
    except (InputError, ProblemError) as error:
        sys.exit(str(error))
    except BrokenPipeError:
        sys.exit(1)  # as in `list | head`
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing was written.")


if __name__ == "__main__":
    # A student's name may have letters that the console's encoding lacks.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    main()
