"""Turn a finished page into Markdown, with a mark where each of its cells goes.

In the HTML, every directive, reference and computed number is already resolved. Controls and
hidden elements are left out.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

WEB_ONLY = "web-only"
LEFT_OUT = (
    f".headerlink, .cell_input, details.hide, [hidden], .{WEB_ONLY}, "
    "script, style, template, noscript, form, button, input, select"
)
COLOURED = re.compile(r'<span class="\w{1,3}">([^<]*)</span>')  # one of Pygments' tokens
CELL_MARK = "\ue000"  # a private-use character, which no prose contains
# VS Code typesets nothing whose dollar touches a word, as in $i$th. This has no width.
JOINER = "\N{WORD JOINER}"
NEEDLESS_JOINER = re.compile(rf"(?<![\w$]){JOINER}|{JOINER}(?![\w$])")


class Prose(MarkdownConverter):
    """The Markdown that JupyterLab reads: GitHub's, with maths between dollars."""

    def __init__(self) -> None:
        super().__init__(heading_style="atx", bullets="-")

    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = re.sub(r"([\\*_`])", r"\\\1", text).replace("<", "&lt;").replace("$", r"\\$")
        return text.replace("|", r"\|") if "table" in parent_tags else text

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "math" in el.get_attribute_list("class"):
            latex = " ".join(el.get_text().strip()[2:-2].split())
            if "table" in parent_tags:  # where a bar would end the column
                latex = latex.replace(r"\|", r"\Vert ").replace("|", r"\vert ")
            return f"{JOINER}${latex}${JOINER}"
        if "caption-number" in el.get_attribute_list("class"):
            return f"**{text.strip()}** "
        return text

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags:
            return text
        code = el.get_text()
        return "`" + (code.replace("|", r"\|") if "table" in parent_tags else code) + "`"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """A link into the site would be dead in a downloaded file."""
        address = str(el.get("href", ""))
        return f"[{text}]({address})" if urlsplit(address).scheme else text

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return bold_line(text)

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return block(text)

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if {"admonition-title", "sidebar-title", "rubric"} & set(el.get_attribute_list("class")):
            return bold_line(text)
        return text.strip() if "_inline" in parent_tags else block(text)

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return block(f"<summary>{text.strip()}</summary>")

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return block(text if CELL_MARK in text else f"<details>\n{text.strip()}\n\n</details>")

    def convert_aside(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return block(text if CELL_MARK in text else re.sub(r"(?m)^", "> ", text.strip()))

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        classes = el.get_attribute_list("class")
        if "math" in classes:
            return display_maths(el)
        if "cell" in classes:
            return block(f"{CELL_MARK}{el['id']}{CELL_MARK}{text}")
        if "solution" in classes:
            return "".join(fold_solution(text))
        if "exercise" in classes:
            title, _, rest = text.strip().partition("\n")
            return block(f"### {title.replace('**', '')}\n{rest}")
        if "admonition" in classes:
            return self.convert_aside(el, text, parent_tags)
        return block(text)


def block(text: str) -> str:
    return f"\n\n{text.strip()}\n\n" if text.strip() else ""


def bold_line(text: str) -> str:
    return block(f"**{text.replace('**', '').strip()}**") if text.strip() else ""


def display_maths(element: Tag) -> str:
    number = element.select_one(".eqno")
    tag = rf" \tag{{{number.extract().get_text().strip('()')}}}" if number else ""
    latex = element.get_text().strip()[2:-2].strip()
    # Sphinx wraps any formula with a line break in this.
    latex = re.sub(
        r"(?s)^\\begin\{split\}\s*(\\begin\{aligned\}.*?)\s*\\end\{split\}$", r"\1", latex
    )
    return block(f"$$\n{latex}{tag}\n$$")


def fold_solution(text: str) -> Iterator[str]:
    """A fold cannot span cells, so each stretch of prose gets its own."""
    _, _, body = text.strip().partition("\n")
    for position, part in enumerate(body.split(CELL_MARK)):
        if position % 2:
            yield CELL_MARK + part + CELL_MARK
        elif part.strip():
            title = "Solution, continued" if position else "Solution"
            yield block(f"<details>\n<summary>{title}</summary>\n\n{part.strip()}\n\n</details>")
        elif position == 0:
            yield block("**Solution**")


def read_page(html: str) -> tuple[list[str], set[str]]:
    """Markdown and cells' ids by turns, and the ids of the cells that are in solutions."""
    # The colours of code would be most of the elements, and slow to parse.
    soup = BeautifulSoup(COLOURED.sub(r"\1", html), "html.parser")
    for output in soup.select(".cell_output"):
        output.replace_with(*output.select("figcaption"), "")
    for element in soup.select(LEFT_OUT):
        element.extract()
    solutions = {str(cell["id"]) for cell in soup.select(".solution .cell")}
    markdown = Prose().convert_soup(soup).replace(JOINER * 2, JOINER)
    return NEEDLESS_JOINER.sub("", markdown).split(CELL_MARK), solutions
