"""A QTI 1.2 package, as Canvas writes them: one quiz, which picks a variant of each question.

Canvas has no question with several numbers to give, so each part of a problem stands alone.
"""

import hashlib
from decimal import Decimal
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile

from .elements import document, element
from .pools import Item, quiz_html

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
FILES = "$IMS-CC-FILEBASE$/images"
DECIMALS_KEPT = 4  # Canvas rounds what a student types
TYPES = {"number": "numerical", "choice": "multiple_choice", "sentences": "essay"}
Pictures = dict[str, bytes]


def write_canvas(path: Path, title: str, pools: list[list[Item]]) -> None:
    # Another sheet's quiz has other identifiers, so that importing it replaces nothing.
    contents = " ".join([title, *(item.question.fingerprint for pool in pools for item in pool)])
    quiz, pictures = f"quiz_{hashlib.sha256(contents.encode()).hexdigest()[:16]}", Pictures()
    groups = (_group(pool, f"{quiz}_{number}", pictures) for number, pool in enumerate(pools, 1))
    section = element("section", *groups, ident="root_section")
    assessment = element("assessment", section, ident=quiz, title=title)
    file = f"{quiz}/{quiz}.xml"
    with ZipFile(path, "w", ZIP_DEFLATED) as package:
        package.writestr("imsmanifest.xml", document(_manifest(quiz, file, pictures)))
        package.writestr(file, document(element("questestinterop", assessment, xmlns=QTI)))
        for name, content in pictures.items():
            package.writestr(f"images/{name}", content)


def _manifest(quiz: str, file: str, pictures: Pictures) -> Element:
    listed = element("file", href=file)
    resources = element(
        "resources", element("resource", listed, identifier=quiz, type="imsqti_xmlv1p2")
    )
    for number, href in enumerate(f"images/{name}" for name in pictures):
        about = {"identifier": f"{quiz}_image_{number}", "type": "webcontent", "href": href}
        resources.append(element("resource", element("file", href=href), **about))
    return element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        resources,
        identifier=f"{quiz}_manifest",
        xmlns=PACKAGE,
    )


def _group(pool: list[Item], ident: str, pictures: Pictures) -> Element:
    scale = max(map(_scale, pool))  # one for all, or it would hint at the size of each answer
    points = element("selection_extension", element("points_per_item", str(pool[0].marks)))
    pick_one = element("selection", element("selection_number", "1"), points)
    return element(
        "section",
        element("selection_ordering", pick_one),
        *(_item(each, f"{ident}_{n}", scale, pictures) for n, each in enumerate(pool, 1)),
        ident=ident,
        title=pool[0].title,
    )


def _item(item: Item, ident: str, scale: int, pictures: Pictures) -> Element:
    def material(markdown: str) -> Element:
        html, files = quiz_html(item.question, markdown, "mathml", FILES)
        pictures.update(files)
        return element("material", element("mattext", html, texttype="text/html"))

    kind = f"{TYPES[item.part.kind]}_question"
    metadata = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in {"question_type": kind, "points_possible": str(item.marks)}.items()
    )
    solution = element("flow_mat", material(item.part.solution))
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *metadata)),
        element("presentation", material(item.prompt(scale)), _response(item)),
        _scoring(item, scale),
        element("itemfeedback", solution, ident="general_fb"),
        ident=ident,
        title=item.title,
    )


def _response(item: Item) -> Element:
    attributes = {"ident": "response1", "rcardinality": "Single"}
    if item.part.kind == "choice":
        labels = (
            element(
                "response_label",
                element("material", element("mattext", choice, texttype="text/plain")),
                ident=str(number),
            )
            for number, choice in enumerate(item.part.key["choices"], 1)
        )
        return element("response_lid", element("render_choice", *labels), **attributes)
    form = {"fibtype": "Decimal"} if item.part.key else {}
    box = element("render_fib", element("response_label", ident="answer1"), **form)
    return element("response_str", box, **attributes)


def _scale(item: Item) -> int:
    """A power of ten that brings the last figure asked for within the decimals that are kept."""
    if item.part.kind != "number":
        return 1
    key = item.part.key
    decimals = key["figures"] - 1 - Decimal(repr(key["answer"])).adjusted()
    return int(10 ** max(0, decimals - DECIMALS_KEPT))


def _scoring(item: Item, scale: int) -> Element:
    """Mistakes are left out: Canvas's importer gives full marks to every range that it finds."""
    score = element("decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    show_solution = element(
        "respcondition",
        element("conditionvar", element("other")),
        element("displayfeedback", feedbacktype="Response", linkrefid="general_fb"),
        **{"continue": "Yes"},
    )
    scoring = element("resprocessing", element("outcomes", score), show_solution)
    if key := item.part.key:
        if item.part.kind == "choice":
            tests = {"varequal": str(key["choices"].index(key["answer"]) + 1)}
        else:
            low, high = item.question.accepted(item.part)
            tests = {"vargte": f"{low * scale:f}", "varlte": f"{high * scale:f}"}
        is_right = (element(*test, respident="response1") for test in tests.items())
        full_marks = element("setvar", "100", action="Set", varname="SCORE")
        condition = element("conditionvar", *is_right)
        scoring.append(element("respcondition", condition, full_marks, **{"continue": "No"}))
    return scoring
