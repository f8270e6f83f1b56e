"""Tries out a problem's file, as homework would draw it."""

import re
from collections import Counter
from collections.abc import Iterator

from myst_parser.mdit_to_docutils.base import default_slugify

from workedout.bank import (
    BANK,
    Homework,
    Part,
    Problem,
    Variant,
    accepted_range,
    best_guess,
    follows_from,
)

from .text import InputError

TRIALS = 2000
REPEATED_TRIALS = 100
MOST_FOR_A_GUESS = {"number": 0.05, "choice": 0.7}
HEADING_OR_CODE = re.compile(r"^```(?s:.*?)^```|^(?:\((.+)\)=\n+)?#+ (.+)", re.M)


def report(problem: Problem, seed: str) -> str:
    """One variant in full, and how much the answers of many others vary."""
    check_section(problem)
    homework = Homework(problem)
    trials = [homework.variant(f"trial {n}") for n in range(TRIALS)]
    if any(homework.variant(f"trial {n}") != trials[n] for n in range(REPEATED_TRIALS)):
        raise InputError(f"{problem.path}: one seed gave two variants. Draw only from `rng`.")
    if problem.pictures:
        _check_descriptions(problem, trials)
    variant = homework.variant(seed)
    variant.pictures()
    lines = [variant.question]
    for alike, part in zip(parts_of(trials), variant.parts, strict=True):
        lines += _described(part)
        if sources := follows_from(trials[:REPEATED_TRIALS], part.name):
            lines.append(f"A slip in {' or '.join(sources)} is carried forward to this part.")
        if part.key:
            lines.append(_guessing(problem, alike))
    return "\n\n".join(lines)


def check_section(problem: Problem) -> None:
    chapter = BANK.parent / f"{problem.chapter}.md"
    if not chapter.is_file():
        raise InputError(f"{problem.path}: there is no chapter {problem.chapter}.")
    headings = HEADING_OR_CODE.findall(chapter.read_text(encoding="utf-8"))
    anchors = [default_slugify(name) for heading in headings for name in heading if name]
    if problem.reread not in anchors:
        raise InputError(f"{problem.path}: `reread` must be one of {', '.join(anchors)}.")


def parts_of(variants: list[Variant]) -> Iterator[tuple[Part, ...]]:
    """Each part, as it is in all the variants."""
    return zip(*(each.parts for each in variants), strict=True)


def blind_guess(alike: tuple[Part, ...]) -> tuple[str, float]:
    """The answer that is most often right, and how often."""
    keys = [part.key for part in alike]
    if alike[0].kind == "choice":
        ((choice, count),) = Counter(key["answer"] for key in keys).most_common(1)
        return f"“{choice}”", count / len(keys)
    guess, share = best_guess(accepted_range(key["answer"], key["figures"]) for key in keys)
    return f"{guess:.6g}", share


def _check_descriptions(problem: Problem, trials: list[Variant]) -> None:
    answers: dict[str, list[object]] = {}
    for variant in trials:
        own = [part.key.get("answer") for part in variant.parts]
        if answers.setdefault(variant.asked, own) != own:
            raise InputError(
                f"{problem.path}: two variants have the same words and different answers. For "
                "students who cannot see a picture, its description must give what is read off it."
            )


def _described(part: Part) -> Iterator[str]:
    if part.letter:
        yield f"({part.letter}) {part.question}"
    if part.key:
        yield f"Answer: {part.key['shown']}"
        for wrong, each in zip(part.key["mistakes"], part.mistakes, strict=True):
            if wrong is not None:
                shown = wrong if part.kind == "choice" else f"{wrong:.6g}"
                yield f"{shown} ({each.misconception}): {each.reply}"
    yield part.solution


def _guessing(problem: Problem, alike: tuple[Part, ...]) -> str:
    (guess, share), limit = blind_guess(alike), MOST_FOR_A_GUESS[alike[0].kind]
    guessing = f"A blind guess of {guess} is right in {share:.1%} of {TRIALS:,} variants"
    if share > limit:
        place = f"{problem.path}, part {alike[0].name}" if problem.has_parts else problem.path
        raise InputError(
            f"{place}: {guessing}, and the limit is {limit:.0%}. Draw from more numbers."
        )
    return f"{guessing}. They have {len({part.key['answer'] for part in alike}):,} answers."
