"""A test that takes over another's tab cannot tell it from a new one, or leave loopback."""

import socket
from select import select

import pytest

from hosting.static import hosted
from tests.support.tabs import Tabs, reload

BLANK = b"<script>document.documentElement.dataset.settled = ''</script>"
TRACES = """[localStorage.length, sessionStorage.length, document.cookie, 'left' in window,
  innerWidth, new Date().getFullYear() === 2001, matchMedia('print').matches]"""
STORE = "localStorage.a = sessionStorage.a = document.cookie = 1"
DEEDS = {
    "storing": lambda page: page.evaluate(STORE),
    "resizing": lambda page: page.set_viewport_size({"width": 300, "height": 300}),
    "printing": lambda page: page.emulate_media(media="print"),
    "setting the clock": lambda page: page.clock.set_fixed_time("2001-06-01"),
}


@pytest.mark.slow
@pytest.mark.parametrize("deed", DEEDS)
def test_nothing_is_left_of_a_script_or_a_deed(browser, tmp_path, deed):
    spares = {}
    with hosted(tmp_path) as host:
        host.replaced["blank.html"] = BLANK
        with Tabs(browser, spares) as tabs:
            DEEDS[deed](first := tabs.open(host.url("blank"), "window.left = 1"))
        with Tabs(browser, spares) as tabs:
            page = tabs.open(host.url("blank"))
            assert (page is first) == (deed != "setting the clock")
            assert page.evaluate(TRACES) == [0, 0, "", False, 1280, False, False]
            page.evaluate("localStorage.kept = 1")
            assert reload(page).evaluate("localStorage.kept") == "1"
            page.close()


@pytest.mark.slow
def test_a_request_to_another_host_is_never_sent(open_page, tmp_path):
    """Our own socket stands in for it, at an address that the browser has not been allowed."""
    with socket.create_server(("127.0.0.2", 0)) as elsewhere, hosted(tmp_path) as host:
        address = f"http://127.0.0.2:{elsewhere.getsockname()[1]}/"
        host.replaced["blank.html"] = BLANK
        page = open_page(host.url("blank"))
        with page.expect_event("requestfailed"):
            page.evaluate("address => { new Image().src = address }", address)
        assert page.blocked == [address]
        assert select([elsewhere], [], [], 0)[0] == []
