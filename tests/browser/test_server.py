"""`make serve` runs code for the holder of its token, and for no one else."""

import json
import os
import signal
import sys
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import zmq
from jupyter_client.manager import KernelManager
from playwright.sync_api import expect

from hosting import serve
from tests.support.local_server import local_server, wait_until
from tests.support.reader import Reader
from tests.support.sources import ROOT
from tests.support.tabs import Tabs, go

PAGE = "book/light-sample"
SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


def ask(server, method, path, headers):
    connection = HTTPConnection(urlsplit(server.root).netloc)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_without_the_token_nothing_runs(sample_server):
    server, right = sample_server, {"Authorization": f"token {sample_server.token}"}
    kernel = "/api/kernels/" + json.loads(ask(server, "POST", "/api/kernels", right).body)["id"]
    origins = [{}, *({"Origin": o} for o in [server.root[:-1], "null", "http://127.0.0.1:1"])]
    tokens = [{}, {"Authorization": "token "}, {"Authorization": "token wrong"}]
    for headers in (origin | token for origin in origins for token in tokens):
        # Jupyter refuses a foreign origin with 404.
        assert ask(server, "POST", "/api/kernels", headers).status in (403, 404)
        assert ask(server, "GET", f"{kernel}/channels", headers | SOCKET).status == 403
        assert ask(server, "GET", "/api/contents/README.md", headers).status == 403
    assert ask(server, "GET", kernel, right).status == 200
    assert ask(server, "DELETE", kernel, right).status == 204


def test_a_page_without_the_token_reads_and_says_what_to_open(read, sample_server):
    reader = read(SimpleNamespace(url=lambda name: f"{sample_server.root}{name}.html"), PAGE)
    assert reader.run(8, "print('mine')") == "6"
    expect(reader.status).to_contain_text("lacks the server’s token")
    go(reader.page, sample_server.url("book/light-index"))
    assert "token" not in reader.page.url
    go(reader.page, f"{sample_server.root}{PAGE}.html")
    assert reader.run(8) == "mine"
    assert "username" not in str(reader.page.profile.cookies())


@pytest.mark.slow
def test_it_is_private_whatever_jupyters_settings_and_ctrl_c_ends_it_all(
    read, sample, sample_server, tmp_path
):
    settings = {"ServerApp": {"allow_origin": "*"}, "IdentityProvider": {"token": ""}}
    (tmp_path / "jupyter_server_config.json").write_text(json.dumps(settings))
    with local_server(sample.site, JUPYTER_CONFIG_DIR=str(tmp_path), JUPYTER_TOKEN="old") as server:
        assert server.token not in ("old", sample_server.token)
        refusal = ask(server, "GET", "/api/kernels", {})
        assert (refusal.status, refusal.getheader("Access-Control-Allow-Origin")) == (403, None)

        reader = read(server)
        reader.edit(8, "print('started')\nwhile True: pass")
        reader.press(8, "Run")
        expect(reader.output(8)).to_have_text("started")
        parent = psutil.Process(server.process.pid)
        family = [parent, *parent.children(recursive=True)]
        assert len(family) > 1
        sockets = [socket for process in family for socket in process.net_connections()]
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}

        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait() == 0
        assert server.printed().count("http") == 1
        wait_until(lambda: all(map(has_ended, family)), "the kernel to end")
        reader.wait()


@pytest.fixture(scope="module")
def arrived(browser, sample_server):
    """The address that the server gave a browser, and a reader who has followed it."""
    opened = sample_server.opened
    address = wait_until(lambda: opened.exists() and opened.read_text(), "the browser")
    with Tabs(browser) as tabs:
        page = tabs.open(address)
        page.wait_for_url(f"{sample_server.root}book/index.html")
        yield address, Reader(go(page, f"{sample_server.root}{PAGE}.html"))
        assert page.blocked == page.thrown == []


def test_it_opens_a_page_that_has_the_token_and_keeps_that_off_the_command(arrived, sample_server):
    address, reader = arrived
    assert sample_server.token not in address
    assert reader.run(8, "print('mine')") == "mine"


def test_it_names_a_missing_book(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["serve", str(tmp_path)])
    with pytest.raises(SystemExit, match="2"):
        serve.main()
    assert "holds no built book" in capsys.readouterr().err


def test_kernels_are_encrypted_if_pyzmq_can(arrived, monkeypatch):
    _, reader = arrived
    socket = "__import__('IPython').get_ipython().kernel.parent.shell_socket"
    assert reader.run(8, f"bool({socket}.curve_server)") == "True"
    monkeypatch.setattr(zmq, "has", lambda capability: False)
    assert KernelManager(**serve.encryption()).transport_encryption == "disabled"


def test_the_checkout_comes_before_the_readers_own_path(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "mine")
    first, *_, last = serve.import_path().split(os.pathsep)
    assert (first, last) == (str(ROOT), "mine")
