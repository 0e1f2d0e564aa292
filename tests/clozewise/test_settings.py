import ast
import re
from dataclasses import fields
from pathlib import Path

import pytest

from clozewise import environment
from generation.limits import Limits
from jobs.errors import ReadableError

ROOT = Path(__file__).parents[2]
PACKAGES = ("clozewise", "tutor", "generation", "itembank", "jobs")


def variables_read():
    """Each name of ours in the source, and any other that is looked up in the environment."""
    names = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        names.update(re.findall(r"""(?:environ\.get\(|environ\[|getenv\()\s*["'](\w+)""", source))
        if "CLOZEWISE_" in source:
            texts = (n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Constant))
            names.update(text for text in texts if re.fullmatch(r"CLOZEWISE_\w+", str(text)))
    families = {
        "CLOZEWISE_MAX_": [limit.name.upper() for limit in fields(Limits)],
        "CLOZEWISE_MT_": ["EN_DE", "DE_EN"],
    }
    return {name + ending for name in names for ending in families.get(name, [""])}


def test_the_table_of_settings_has_exactly_the_variables_that_are_read():
    table = (ROOT / "docs/operators.md").read_text(encoding="utf-8").split("## Settings")[1]
    first_cells = re.findall(r"^\|([^|]+)", table, re.MULTILINE)

    assert set(re.findall(r"`(\w+)`", "".join(first_cells))) == variables_read()


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("", ""),
        (" HTTPS://English.School.example:443/ ", "https://english.school.example"),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("https://[fd00::1]:8443", "https://[fd00::1]:8443"),
        ("https://inglés.example", "https://xn--ingls-esa.example"),
    ],
)
def test_the_address_is_written_as_a_browser_would(given, origin, monkeypatch):
    monkeypatch.setenv("CLOZEWISE_ADDRESS", given)

    assert environment.public_address() == origin


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CLOZEWISE_ADDRESS", "school.example"),
        ("CLOZEWISE_ADDRESS", "ftp://school.example"),
        ("CLOZEWISE_ADDRESS", "https://school.example/english"),
        ("CLOZEWISE_ADDRESS", "https://me:secret@school.example"),
        ("CLOZEWISE_ADDRESS", "https://school.example:99999"),
        ("CLOZEWISE_ADDRESS", "https://[1]"),
        ("CLOZEWISE_PROXIES", "*"),
        ("CLOZEWISE_PROXIES", "proxy.example"),
        ("CLOZEWISE_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_value_is_refused_by_its_name(name, value, monkeypatch):
    monkeypatch.setenv(name, value)

    with pytest.raises(ReadableError, match=f"{name} must"):
        environment.proxies(), environment.log_level()


@pytest.mark.parametrize(
    ("address", "named", "trusted"),
    [
        ("http://192.168.1.5:8000", "", []),
        ("https://school.example", "", ["127.0.0.1", "::1"]),
        ("https://school.example", "10.0.0.2, 172.16.0.0/12", ["10.0.0.2/32", "172.16.0.0/12"]),
    ],
)
def test_no_proxy_is_trusted_unless_there_must_be_one(address, named, trusted, monkeypatch):
    monkeypatch.setenv("CLOZEWISE_ADDRESS", address)
    monkeypatch.setenv("CLOZEWISE_PROXIES", named)

    assert environment.proxies() == trusted


def test_a_bad_database_address_is_named_and_not_quoted(installation):
    installation.environment["DATABASE_URL"] = "postgres://me:hun#ter2@localhost/clozewise"

    result = installation.run("prepare")

    assert "DATABASE_URL must look like" in result.stderr
    assert "ter2" not in result.stderr


def test_behind_https_no_cookie_is_sent_in_clear_or_shown_to_a_script(installation):
    installation.environment["CLOZEWISE_ADDRESS"] = "https://english.school.example"

    lines = installation.run("manage", "diffsettings", "--all").stdout

    for cookie in ("SESSION", "CSRF", "LANGUAGE"):
        assert f"{cookie}_COOKIE_SECURE = True" in lines
        assert f"{cookie}_COOKIE_HTTPONLY = True" in lines


def test_djangos_deployment_checks_pass_behind_https(installation):
    installation.environment["CLOZEWISE_ADDRESS"] = "https://english.school.example"

    result = installation.run("manage", "check", "--deploy")

    assert result.stdout == "System check identified no issues (1 silenced).\n"
