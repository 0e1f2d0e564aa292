"""A real installation behind a real Caddy, with the Caddyfile that ships, all on loopback."""

import os
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from benchmarks.installation import free_port, wait_for
from tests.cast import PASSWORD
from tutor.accounts.addresses import qr_picture

pytestmark = pytest.mark.installation

CADDYFILE = Path(__file__).parents[2] / "Caddyfile"
HOME = "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"  # macOS has only the one
FORGED = {"X-Forwarded-For": "192.0.2.66"}


class Visitor:
    """Keeps cookies, sends forms and follows redirects, as a browser does."""

    def __init__(self, origin, authority=None, source="127.0.0.1", headers=()):
        self.origin, self.cookies, self._headers = origin, SimpleCookie(), dict(headers)
        self._options = {"timeout": 60, "source_address": (source, 0)}
        if authority:
            self._options["context"] = ssl.create_default_context(cafile=authority)

    def ask(self, path, form=None):
        headers = {"Cookie": "; ".join(f"{key}={c.value}" for key, c in self.cookies.items())}
        if form:
            headers["Origin"] = self.origin
            headers["X-CSRFToken"] = self.cookies["clozewise_csrf"].value
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        connect = HTTPSConnection if "context" in self._options else HTTPConnection
        with closing(connect(urlsplit(self.origin).netloc, **self._options)) as http:
            body = form and urlencode(form)
            http.request("POST" if form else "GET", path, body, headers | self._headers)
            self.path, self.response = path, http.getresponse()
            for cookie in self.response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return self.response.read().decode()

    def open(self, url, **form):
        page = self.ask(url.removeprefix(self.origin), form or None)
        if self.response.status == 302:
            return self.open(self.response.headers["Location"])
        assert self.response.status == 200, (url, page)
        return page

    def fill_in(self, url, **form):
        self.open(url)
        return self.open(url, **form)


@pytest.fixture
def proxy(installation, tmp_path):
    """Its address and its own certificate authority, which nothing else is told to trust."""
    if not shutil.which("caddy"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Caddy is not on PATH (apt install caddy, or brew install caddy).")
    address, home = f"https://localhost:{free_port()}", tmp_path / "caddy"
    options = [
        "local_certs",
        "skip_install_trust",
        "auto_https disable_redirects",
        "default_bind 127.0.0.1",
        f"storage file_system {home}",
    ]
    variables = {
        "CLOZEWISE_ADDRESS": address,
        "CADDY_UPSTREAM": f"127.0.0.1:{installation.port}",
        "CADDY_OPTIONS": "\n".join(options),
        "HOME": str(home),
    }
    command = [shutil.which("caddy"), "run", "--config", CADDYFILE]
    with subprocess.Popen(command, env=variables) as caddy:
        try:
            wait_for(lambda: list(home.glob("certificates/**/*.crt")) or caddy.poll(), 30)
            assert caddy.poll() is None
            yield address, home / "pki/authorities/local/root.crt"
        finally:
            caddy.terminate()


def test_a_class_works_from_home_behind_an_https_proxy(installation, proxy):
    address, authority = proxy
    installation.environment |= {"CLOZEWISE_ADDRESS": address, "CLOZEWISE_LOG_LEVEL": "debug"}
    installation.start()

    teacher = Visitor(address, authority)
    assert installation.setup_link.startswith(f"{address}/welcome/")
    teacher.fill_in(installation.setup_link, name="Ms Li", username="li", password=PASSWORD)
    assert "max-age=" in teacher.response.headers["Strict-Transport-Security"]
    assert {cookie["secure"] for cookie in teacher.cookies.values()} == {True}

    # Straight to the server, as from its own keyboard or by a proxy that adds no header.
    direct = Visitor(installation.address)
    direct.fill_in("/sign-in/", username="li", password=PASSWORD)
    page = direct.fill_in(
        "/desk/classes/new/", name="Year 8", level=2, time_zone="UTC", uses_starter="on"
    )
    link, code = re.search(rf'href="({address}/join/([\w-]+)/)"', page).groups()
    assert direct.open(f"{direct.path}qr.svg") == qr_picture(link).text

    learner = Visitor(address, authority, HOME, FORGED)
    page = learner.fill_in(link, name="Zoë", password=PASSWORD, first_language="es")
    page = learner.open(re.search(r"/practice/classes/\d+/", page)[0])
    page = learner.open(re.search(r'formaction="([^"]+)"', page)[1], choice=0)
    assert 'class="result' in page
    assert f"/answer/ from {HOME}\n" in installation.output

    plain = Visitor(installation.address, headers={"X-Forwarded-Proto": "http"})
    plain.ask("/join/?code=1")
    assert plain.response.headers["Location"] == f"{address}/join/?code=1"
    assert wait_for(lambda: '"ok"' in plain.open("/health/"))

    if HOME != "127.0.0.1":
        Visitor(installation.address, source=HOME, headers=FORGED).open("/join/")
        assert f"GET /join/ from {HOME}\n" in installation.output
    log = installation.output.replace(installation.setup_link, "", 1)
    token = installation.setup_link.split("/")[-2]
    assert [each for each in (token, code, "Zoë", PASSWORD, "192.0.2.66") if each in log] == []
