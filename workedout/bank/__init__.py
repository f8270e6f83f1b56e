"""The problem bank, for practice, homework and export. It has no Sphinx. See docs/problems.md."""

from .carrying import follows_from, is_a_slip, key_after
from .code import Draw
from .draws import Homework, practice_variants
from .errors import ProblemError
from .files import BANK, read_bank, read_problem
from .markup import as_html
from .problem import Problem
from .tolerance import accepted_range, best_guess
from .variant import Mistake, Part, Variant

__all__ = [
    "BANK",
    "Draw",
    "Homework",
    "Mistake",
    "Part",
    "Problem",
    "ProblemError",
    "Variant",
    "accepted_range",
    "as_html",
    "best_guess",
    "follows_from",
    "is_a_slip",
    "key_after",
    "practice_variants",
    "read_bank",
    "read_problem",
]
