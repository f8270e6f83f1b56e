"""What each command does, and what it tells the lecturer. The docstrings are its help."""

from argparse import Namespace
from functools import partial

from workedout.bank import read_problem

from . import adjustments, exam, handouts, labs, results, sentences
from .banks import listing, problem_files
from .class_list import ClassList, read_class
from .judge import Judge
from .marking import Marker
from .output import staged
from .questions import Questions, released_files
from .records import Records
from .sheet_file import read_sheet
from .term import Term, term_of
from .text import InputError, counted
from .totals import check_replaced, keep_totals
from .upload import Upload

MOST_NOTICES_PRINTED = 20


def list_problems(given: Namespace) -> None:
    """show the problems of the edition's chapters, and your own"""
    print(*listing(problem_files(given.bank)), sep="\n")


def check_problem(given: Namespace) -> None:
    """try out a problem's file"""
    from .check import report  # it loads the book's parser, which no other command needs

    print(report(read_problem(given.file), given.seed))


def _to_set(given: Namespace, records: Records) -> Questions:
    files = problem_files(given.bank)
    return Questions(read_sheet(given.sheet, files, records.seed, to_set=True), files, records)


def _enrolled(given: Namespace, records: Records) -> tuple[Term, ClassList]:
    term, group = term_of(
        given.out, records.term, partial(read_class, vars(given)["class"], given.id)
    )
    return term, term.enrol(group, given.renamed)


def make_sheets(given: Namespace) -> None:
    """make one file for the class, with each student's page, and the key and the exports"""
    out, records = given.out, Records(given.out)
    source, (term, group) = _to_set(given, records), _enrolled(given, records)
    sheet = source.sheet
    check_replaced(term.folder, sheet)
    for id in given.new_code:
        term.change_code(id)
    with staged(out, handouts.names(sheet), given.replace, also=[adjustments.NAME]) as folder:
        outdated = handouts.write_handouts(source, group.students, term, folder)
        term.keep()
    adjustments.offer_template(out)
    print(f"Made {counted(len(group.students), 'page')}, with the ids in “{group.id_column}”.")
    print(f"Post {out / handouts.sealed_name(sheet)} for the whole class.")
    print(term.announce_codes())
    print(f"Keep the rest to yourself, and back up {out / 'private'} and {term.folder}.")
    if outdated:
        print(
            f"Students who had a page keep their questions, though {', '.join(sorted(outdated))} "
            "would now be set differently. To set those afresh, name another folder."
        )


def mark_work(given: Namespace) -> None:
    """mark what was handed in, and write the feedback and the gradebook to upload"""
    out, records, files = given.out, Records(given.out), problem_files(given.bank)
    problems = {*files, *records.problems, *released_files()}
    sheet = read_sheet(given.sheet, problems, records.seed, to_set=False)
    if not sheet.seed:
        raise InputError(
            f"{out} has no record of this sheet's seed. Name the folder that `sheets` wrote."
        )
    term, group = _enrolled(given, records)
    check_replaced(term.folder, sheet)
    rules = adjustments.read_adjustments(out, sheet, group.students)
    upload = Upload(group, sheet, rules.column, rules.out_of)
    for student in upload.excused:
        rules.of(student).is_excused = True
    marker = Marker(Questions(sheet, files, records), Judge(), sentences.Sentences(records.folders))
    with staged(out, results.names(sheet), given.replace, also=[adjustments.NAME]) as folder:
        marked = results.write_results(marker, group, given.handed_in, rules, term, folder)
        upload.write(folder / results.UPLOAD, marked.marks)
        term.keep()
    keep_totals(term.folder, sheet, marked.marks)
    adjustments.offer_template(out)
    for notice in marked.notices[:MOST_NOTICES_PRINTED]:
        print(f"{notice.kind}: {notice.subject}: {notice.detail}")
    if unprinted := marked.notices[MOST_NOTICES_PRINTED:]:
        print(f"The report lists {len(unprinted)} more.")
    size = counted(len(group.students), "student")
    print(f"Marked {len(marked.totals)} of {size}. See {out / 'report.html'}.")
    print(term.announce_codes())
    if marked.waiting:
        print(
            f"Mark the sentences of {counted(marked.waiting, 'student')} "
            f"in {out / sentences.NAME}. Then save it, close it, and run this again with --replace."
        )
        return
    print(f"Upload {out / results.UPLOAD} to your system's gradebook. {upload.description}")
    print(f"Post {out / results.sealed_name(sheet)} for the whole class.")
    print(f"The term's totals are in {term.folder / 'totals.xlsx'}.")


def make_exam(given: Namespace) -> None:
    """make a printable paper in several versions, each with its marking scheme"""
    source = _to_set(given, Records(given.out))
    with staged(given.out, exam.NAMES, given.replace) as folder:
        exam.write_exam(source, given.versions, folder)
    print(f"Print the papers in {given.out / 'papers'} from your browser.")
    print(f"The marking schemes are in {given.out / 'private'}.")


def make_labs(given: Namespace) -> None:
    """export the labs' notebooks, solutions and autograders"""
    labs.export_labs(given.out, given.replace)
