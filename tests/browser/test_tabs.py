"""A test that takes over another's tab cannot tell it from a new one."""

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
