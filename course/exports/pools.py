"""What a quiz asks: for each problem or part, a pool of variants from which it picks one."""

import hashlib
import re
from base64 import b64decode
from dataclasses import dataclass
from decimal import Decimal

from workedout.bank import Part, as_html
from workedout.bank.markup import Maths

from ..questions import Questions
from ..sheet import Question, Task
from ..text import InputError, counted

# The bank's questions end by offering forms that only the book's own boxes can read.
OTHER_FORMS = re.compile(r"a fraction, or (?=a decimal)|in the form \$a\$ to \$b\$, or (?=as one)")
# A quiz has no style sheet of ours, and keeps these attributes.
TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse">'
PICTURE = re.compile(r"data:image/(?P<kind>[a-z]+)[^;]*;base64,(?P<content>.*)")


@dataclass(frozen=True)
class Item:
    """One of a question's parts, asked by itself."""

    question: Question
    part: Part

    @property
    def title(self) -> str:
        return self.question.title + (f" ({self.part.letter})" if self.part.letter else "")

    @property
    def marks(self) -> Decimal:
        return self.question.marks_of(self.part)

    def prompt(self, scale: int = 1) -> str:
        """It comes after the earlier parts and their answers, since it may build on them."""
        parts = self.question.variant.parts
        given = [
            f"{each.lettered}\n\n*This part is done for you: {_answer(each)}.*"
            for each in parts[: parts.index(self.part)]
            if each.key
        ]
        asked = [self.question.variant.question, *given, self.part.lettered]
        return OTHER_FORMS.sub("", "\n\n".join([*asked, advice(self.part, scale)]))


def _answer(part: Part) -> str:
    answer = part.key["answer"]
    return answer if part.kind == "choice" else f"{Decimal(f'{answer:.6g}'):f}"


def advice(part: Part, scale: int = 1) -> str:
    """A quiz reads no fractions, percentages or units, so the question asks for none."""
    if part.kind != "number":
        return ""
    figures = part.key["figures"]
    precision = counted(figures, "significant figure")
    form = f"a decimal, to at least {precision}" if figures else "the exact number"
    start = "Type" if scale == 1 else f"Multiply your answer by {scale:,}. Type the result as"
    return f"*{start} {form}, with no fraction bar, % sign or units.*"


def pools_of(source: Questions, task: Task) -> tuple[list[Question], list[list[Item]]]:
    """Variants to ask whole, and to ask part by part.

    Each pool has variants of its own, or one part's prompt could give away another's answer.
    """
    wanted = source.sheet.exported_variants
    first = source.draw(task, "export", "0")
    if not first.has_parts:
        whole = source.different(task, wanted, "export")
        return whole, [[Item(each, each.variant.parts[0]) for each in whole]]
    count = len(first.variant.parts)
    found = source.different(task, wanted * (count + 1), "export")
    size = len(found) // (count + 1)
    if not size:
        raise InputError(
            f"{task.problem} has only {counted(len(found), 'variant')}. A quiz needs {count + 1}, "
            "or one part would give away another's answer. Draw from more numbers."
        )
    parts = [
        [Item(each, each.variant.parts[n]) for each in found[size + n :: count]]
        for n in range(count)
    ]
    return found[:size], parts


def quiz_html(
    question: Question, markdown: str, maths: Maths, folder: str
) -> tuple[str, dict[str, bytes]]:
    """With its pictures, by the names that it gives them in `folder`."""
    addresses, files = {}, {}
    for name, address in question.variant.pictures().items() if "![" in markdown else ():
        found = PICTURE.fullmatch(address)
        assert found
        file = f"{hashlib.sha256(address.encode()).hexdigest()[:16]}.{found['kind']}"
        addresses[name], files[file] = f"{folder}/{file}", b64decode(found["content"])
    html = as_html(markdown, maths, addresses).replace("<table>", TABLE)
    return html, {file: content for file, content in files.items() if file in html}
