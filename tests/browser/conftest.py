import sys

import pytest

from hosting.static import CACHED, hosted
from tests.browser.sample import build_sample
from tests.support.explorables import PAGE_OF, Explorable, figure_alone
from tests.support.local_server import local_server
from tests.support.reader import Reader


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    return build_sample(tmp_path_factory.mktemp("sample"))


@pytest.fixture(scope="session")
def sample_tex(sample):
    sample.build("--builder", "latex")
    return (sample.folder / "_build/latex/book.tex").read_text("utf-8")


@pytest.fixture(scope="session")
def sample_server(sample):
    """The browser that it opens only writes the address to the file `opened`."""
    opened = sample.folder / "address"
    browser = f"""{sys.executable} -c 'import sys; open("{opened}", "w").write(sys.argv[1])' %s"""
    with local_server(sample.site, BROWSER=browser) as server:
        server.opened = opened
        yield server


@pytest.fixture(scope="session")
def cached_sample(sample):
    """The same files are also at `second/`, as another book on this host would be."""
    with hosted(sample.site, {"second": sample.site}, CACHED) as host:
        yield host


@pytest.fixture
def sample_host(sample, pyodide):
    with hosted(sample.site, {"pyodide": pyodide}) as host:
        yield host


@pytest.fixture
def host(site):
    with hosted(site) as host:
        yield host


@pytest.fixture
def read(open_page):
    """Opens a page, and afterwards checks that it threw nothing and asked no other host."""
    pages = []

    def read(host, name="book/sample", **options):
        pages.append(open_page(host.url(name), **options))
        return Reader(pages[-1])

    yield read
    for page in pages:
        assert page.blocked == page.thrown == []


@pytest.fixture
def local(read, sample_server):
    return read(sample_server, "book/light-sample")


@pytest.fixture
def explore(site, cached_site, open_page):
    """Opens a chapter's explorable alone on its page, and afterwards checks for errors.

    Only with `menus` does the page keep its sidebar, and the theme's scripts and keys.
    """
    pages = []

    def explore(kind, query="", driver=Explorable, menus=False, **options):
        name = f"{PAGE_OF[kind]}-{kind}-{'with-menus' if menus else 'alone'}"
        cached_site.replaced[f"{name}.html"] = figure_alone(site, kind, menus)
        pages.append(open_page(cached_site.url(name) + query, **options))
        return driver(pages[-1])

    yield explore
    assert [page.errors + page.blocked for page in pages] == [[]] * len(pages)
