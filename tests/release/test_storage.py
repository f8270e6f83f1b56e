"""What a release stored in a reader's browser opens whole."""

import json

import pytest
from playwright.sync_api import expect

from hosting.static import SUB_PATH
from tests.release.recordings import every_release, every_release_with, recorded

# Each edit is in its cell or, if the book has rewritten that cell, at the top of the page.
EDITS = """() => [
  ...[...document.querySelectorAll('.CodeMirror')].map(editor => editor.CodeMirror.getValue()),
  ...[...document.querySelectorAll('.live-orphans pre')].map(code => code.textContent),
]"""


def of_kind(stored, kind):
    return {key.rpartition(":")[2]: text for key, text in stored.items() if f":{kind}:" in key}


@every_release
def test_answers_edits_and_the_token_come_back(
    cached_site, light_url, open_page, monkeypatch, release
):
    stored = recorded(release, "storage")
    moved = {key.replace(":/:", f":{SUB_PATH}:"): text for key, text in stored.items()}
    monkeypatch.setitem(cached_site.replaced, "kernel.json", b'{"kernel": "jupyter"}')
    script = f"Object.assign(localStorage, {json.dumps(moved)})"
    page = open_page(light_url("book/04-bayes-rule"), script)

    for name, text in of_kind(stored, "answer").items():
        box = page.locator(f"#question-{name}")
        assert box.evaluate("box => box.querySelector('form').answer.value") == text
        assert box.locator("[role=status]").get_attribute("data-verdict") == "right"

    edits = of_kind(stored, "edit").values()
    expect(page.locator(".CodeMirror, .live-orphans pre")).to_have_count(len(edits))
    assert sorted(page.evaluate(EDITS)) == sorted(edits)

    with page.expect_request("**/api/kernels") as asked:
        page.locator(".live-top").get_by_role("button", name="Run all").click()
    assert asked.value.headers["authorization"] == f"token {stored['bayes-book:token:v1']}"


@every_release_with("saved-work.json")
@pytest.mark.parametrize("source", ["storage", "file"])
def test_every_kind_of_work_opens_and_is_saved_again_whole(cached_site, open_page, release, source):
    file = release / "saved-work.json"
    stored = recorded(release, "work") if source == "storage" else {}
    moved = {key.replace(":v1:/", f":v1:{SUB_PATH}"): text for key, text in stored.items()}
    script = f"Object.assign(localStorage, {json.dumps(moved)})"
    page = open_page(cached_site.url("book/progress"), script)
    if source == "file":
        page.locator("input[type=file]").set_input_files(file)
    expect(page.locator("#spare-versions q")).to_contain_text(["0.667"])
    expect(page.get_by_role("row", name="4. Bayes").locator("td")).to_contain_text(
        ["3 of", "1 of 1", "0 of"]
    )
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my work").first.click()
    again = json.loads(download.value.path().read_text("utf-8"))["work"]
    assert [each for each in recorded(release, "saved-work")["work"] if each not in again] == []
