"""Pages that are whole in one file, with their styles and scripts."""

from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from workedout import script
from workedout.bank import as_html

from ..judge import NUMBER_READERS
from ..sheet import Question
from ..text import counted

HERE = Path(__file__).parent
FORMULA = '<div class="math block"'
SHEET_SCRIPTS = (script("theme/settled.js"), *NUMBER_READERS, HERE / "sheet.js")
SCRIPTS = {"sheet": SHEET_SCRIPTS, "sealed": (*SHEET_SCRIPTS, HERE / "unlock.js")}


def write_page(path: Path, template: str, title: str, **values: object) -> str:
    """Gives the page's content, without the styles and scripts that every student's has."""
    content = _templates().get_template(f"{template}.html").render(values, title=title)
    page = (
        _templates()
        .get_template("layout.html")
        .render(title=title, content=Markup(content), script=_joined(SCRIPTS.get(template, ())))
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8")
    return content


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(HERE),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"markdown": _markdown, "counted": counted}
    templates.globals |= {"style": _joined((HERE / "page.css",))}
    return templates


def _markdown(text: str, question: Question) -> Markup:
    return _html(text, tuple(question.variant.pictures().items()))


@lru_cache(maxsize=512)  # a question is on the student's sheet, and again in its solutions
def _html(text: str, pictures: tuple[tuple[str, str], ...]) -> Markup:
    # A wide formula scrolls, which must be possible from the keyboard.
    html = as_html(text, "mathml", dict(pictures))
    return Markup(html.replace(FORMULA, f'{FORMULA} tabindex="0"'))


@cache
def _joined(files: tuple[Path, ...]) -> Markup:
    return Markup("\n".join(file.read_text(encoding="utf-8") for file in files))
