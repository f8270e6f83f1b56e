"""Reading the pages that a build wrote."""

import json
import re
from collections import defaultdict
from functools import cache

from bs4 import BeautifulSoup

CODE = re.compile(r'<div class="highlight"><pre>.*?</pre>', re.S)
COLOURED = re.compile(r'<span class="\w{1,3}">([^<]*)</span>')


def read_html(path):
    """Code keeps its text but not its colours, which would be most of the page's elements."""
    html = CODE.sub(lambda code: COLOURED.sub(r"\1", code[0]), path.read_text("utf-8"))
    return BeautifulSoup(html, "html.parser")


@cache
def parse(site, name):
    """A page of a site that no test changes. Tests share the result, so they only read it."""
    return read_html(site / f"{name}.html")


@cache
def index_of(site, name):
    """A page's elements under each "#id" and ".class", since a search walks the whole page."""
    found = defaultdict(list)
    for element in parse(site, name).find_all():
        if element.has_attr("id"):
            found[f"#{element['id']}"].append(element)
        for class_name in element.get("class", []):
            found[f".{class_name}"].append(element)
    return found


def without_scripts(html, pattern):
    return re.sub(rf"<script [^>]*(?:{pattern}).*?</script>", "", html)


def without_maths(path):
    """A page for a test that reads no formula. Typesetting is half of a page's cost."""
    return without_scripts(path.read_text("utf-8"), "mathjax/").encode()


def text_without(element, selector, separator=""):
    left_out = {id(text) for part in element.select(selector) for text in part.strings}
    return separator.join(text for text in element.strings if id(text) not in left_out)


def json_in(element, selector):
    return json.loads(element.select_one(selector).string)


def answer_keys(element):
    return [json.loads(holder["data-key"]) for holder in element.select("[data-key]")]


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def built_outputs(site, name, cell_id):
    """What the page shows under a cell, as (kind, data) in the runtime's terms."""
    for output in index_of(site, name)[f"#{cell_id}"][0].select(".cell_output :is(.output, img)"):
        if output.name == "img":
            yield "svg", ((site / name).parent / output["src"]).read_text("utf-8")
        elif "text_html" in output["class"]:
            yield "html", output.decode_contents()
        else:
            yield "text", output.get_text()


def comparable(outputs):
    """Text, tables and figures apart, each joined, as kernels cut them into different pieces."""
    joined = {"text": "", "html": "", "svg": ""}
    for kind, data in outputs:
        if kind == "html":
            data = str(BeautifulSoup(data.strip(), "html.parser"))
        joined["text" if kind == "stdout" else kind] += data
    return {kind: data.strip() for kind, data in joined.items()}
