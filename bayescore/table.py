"""Tables that render as text, HTML and LaTeX."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ._formatting import cell
from ._frozen import Frozen

_HTML_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {character: "{" + character + "}" for character in "[*"}  # or they would modify a \\
)


class Table(Frozen):
    """Rows of values under a header, with an optional note below.

    The first column names the rows. Floats get four significant figures; format a value
    as text yourself to show it another way.

    >>> Table(["coin", "P(heads)"], [("fair", 0.5), ("bent", 2 / 3)])
    coin  P(heads)
    fair       0.5
    bent    0.6667
    """

    def __init__(
        self, header: Iterable[Any], rows: Iterable[Iterable[Any]], note: str = ""
    ) -> None:
        self._header = [cell(title) for title in header]
        self._rows = [[cell(value) for value in row] for row in rows]
        self._note = note
        if not self._header:
            raise ValueError("A table needs at least one column")
        for number, row in enumerate(self._rows, 1):
            if len(row) != len(self._header):
                raise ValueError(
                    f"Row {number} has {len(row)} values, but the header has {len(self._header)}"
                )

    def __repr__(self) -> str:
        rows = [self._header, *self._rows]
        first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], others)]) for row in rows]
        return "\n".join(line.rstrip() for line in [*lines, self._note]).rstrip()

    def _repr_html_(self) -> str:
        def tag(name: str, text: str, attributes: str = "") -> str:
            return f"<{name}{attributes}>{text.translate(_HTML_ESCAPES)}</{name}>"

        head = "".join(
            tag("th", title, ' scope="col"') if title else "<td></td>" for title in self._header
        )
        body = "".join(
            "<tr>" + tag("th", name, ' scope="row"') + "".join(tag("td", v) for v in rest) + "</tr>"
            for name, *rest in self._rows
        )
        note = tag("p", self._note) if self._note else ""
        return (
            '<div class="bayescore-table tex2jax_ignore mathjax_ignore">'
            f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{note}</div>"
        )

    def _repr_latex_(self) -> str:
        head, *body = (
            " & ".join(value.translate(_LATEX_ESCAPES) for value in row) + r" \\"
            for row in [self._header, *self._rows]
        )
        begin = r"\begin{tabular}{l" + "r" * (len(self._header) - 1) + "}"
        note = ["", self._note.translate(_LATEX_ESCAPES)] if self._note else []
        lines = [begin, r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}", *note]
        return "\n".join(lines)


class ShownAsTable(Frozen):
    """In a notebook, such an object appears as its table."""

    def table(self) -> Table:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

    def _repr_latex_(self) -> str:
        return self.table()._repr_latex_()
