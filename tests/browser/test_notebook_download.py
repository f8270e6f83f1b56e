"""The notebook that a reader downloads has their edits, and runs with nothing else of the book."""

import json
import os
import sys
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from bayescore.datasets import _ratings_files
from hosting.static import hosted
from tests.support.built import files_in
from tests.support.sources import code_cells
from workedout.live.wheel import zipped


def download(page):
    with page.expect_download() as arriving:
        page.get_by_role("link", name="Download notebook").click()
    assert arriving.value.suggested_filename == Path(urlsplit(page.url).path).stem + ".ipynb"
    notebook = nbformat.read(arriving.value.path(), as_version=4)
    nbformat.validate(notebook)
    return notebook


def test_its_numbers_are_filled_in(sample):
    opening = nbformat.read(sample.site / "book/sample.ipynb", as_version=4).cells[0].source
    assert "A die has 6 sides, so $p = 1/n$. See Figure 1.1 and (1.1)." in opening
    assert "$$\np \\le 1 \\tag{1.1}\n$$" in opening


def test_it_has_the_readers_edits_and_says_so(read, sample, cached_sample, monkeypatch):
    book = nbformat.read(sample.site / "book/sample.ipynb", as_version=4)
    mine = "import pandas\n\nprint('</script> $& é')"
    reader = read(cached_sample)
    note = reader.page.locator(".live-notebook")
    assert download(reader.page) == book
    expect(note).to_contain_text("run all its cells")
    assert reader.page.request.get(note.get_by_role("link").get_attribute("href")).ok

    reader.edit(4, mine)
    cells = download(reader.page).cells
    title, edited = [new for new, old in zip(cells, book.cells, strict=True) if new != old]
    assert "prose gives the book’s numbers" in title.source
    assert (edited.id, edited.source) == (reader.cell(4).get_attribute("id"), mine)

    # The site is rebuilt while the page is open, without that cell or any need of pandas.
    book.cells = [cell for cell in book.cells if cell.id != edited.id]
    book.cells[1].source = book.cells[1].source.replace(' "pandas"', "")
    monkeypatch.setitem(cached_sample.replaced, ".ipynb", nbformat.writes(book).encode())
    _, set_up, *_, last = download(reader.page).cells
    assert last.source == mine
    assert '"pandas"\n' in set_up.source

    monkeypatch.setitem(cached_sample.replaced, ".ipynb", None)
    reader.page.get_by_role("link", name="Download notebook").click()
    expect(note).to_contain_text("could not be downloaded")


def python_without_the_library_or_pooch(folder):
    """A new environment, which borrows this one's other packages."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for path in Path(sysconfig.get_path("purelib")).iterdir():
        if "bayescore" not in path.name and "pooch" not in path.name:
            (packages / path.name).symlink_to(path)
    return folder / "bin/python"


def write_index_of_pooch(folder):
    pooch = distribution("pooch")
    files = {str(file): file.read_binary() for file in pooch.files if file.suffix != ".pyc"}
    (folder / "pooch").mkdir(parents=True)
    (folder / f"pooch/pooch-{pooch.version}-py3-none-any.whl").write_bytes(zipped(files))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="The environment is made of symbolic links.")
def test_run_all_is_the_only_step(read, host, real_ratings, tmp_path, monkeypatch):
    """Chapter 14 needs the most. Servers on loopback stand in for PyPI and GitHub."""
    reader = read(host, "book/14-people")
    first = code_cells("book/14-people")[0].body
    reader.edit(1, f"{first}\nimport bayescore\nprint(bayescore.__file__)")
    notebook = download(reader.page)

    python = python_without_the_library_or_pooch(tmp_path / "environment")
    kernel = {"argv": [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]}
    (tmp_path / "kernels/bare").mkdir(parents=True)
    (tmp_path / "kernels/bare/kernel.json").write_text(json.dumps(kernel))
    write_index_of_pooch(tmp_path / "index")
    ratings = _ratings_files.folder()
    with hosted(tmp_path / "index") as index, hosted(ratings) as github:
        redirect = (
            "from bayescore.datasets import _ratings_files as files\n"
            f"files.TENENBAUM_URL = '{github.root}tenenbaum/'"
        )
        notebook.cells.insert(2, nbformat.v4.new_code_cell(redirect))
        for name in ("BAYESCORE_DATA", "PYTHONPATH", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS"):
            monkeypatch.delenv(name, raising=False)
        for name in ("JUPYTER_PATH", "XDG_CACHE_HOME", "TMPDIR"):
            monkeypatch.setenv(name, str(tmp_path))
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_INDEX_URL", index.root)
        monkeypatch.setenv("OMP_NUM_THREADS", "1")
        where = {"metadata": {"path": tmp_path}}
        NotebookClient(notebook, kernel_name="bare", resources=where).execute()

    [edited] = [cell for cell in notebook.cells if "edited" in cell.metadata.get("tags", [])]
    assert str(tmp_path / "bayescore-") in edited.outputs[-1].text
    assert any(path.endswith(".whl") for path in index.requests)
    assert files_in(tmp_path / "bayescore/number-game").keys() == _ratings_files.SHA256.keys()
