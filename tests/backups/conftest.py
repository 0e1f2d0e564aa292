"""Installations that this process can switch between, on whichever database the tests use."""

import json
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from django.db import connection

from benchmarks.installation import installation_in
from clozewise import datafolder
from clozewise.cli import main

FIXTURES = sorted(Path(__file__).parent.glob("*.zip"))


def record_of(fixture):
    return json.loads(fixture.with_suffix(".json").read_text())


def clozewise(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


@pytest.fixture
def move_to(tmp_path, settings, monkeypatch, django_db_blocker):
    """Point Django at a new, empty installation, as importing the settings there would."""

    def move(name):
        (tmp_path / name).mkdir()
        installation = stack.enter_context(installation_in(tmp_path / name))
        folder, url = installation.data, installation.environment.get("DATABASE_URL")
        monkeypatch.setenv("CLOZEWISE_DATA", str(folder))
        settings.DATA_FOLDER, settings.SECRET_KEY = folder, datafolder.prepare(folder)
        settings.SHELVES = replace(settings.SHELVES, corpora=folder / "corpora")
        connection.close()
        database = urlsplit(url).path[1:] if url else folder / datafolder.DATABASE
        monkeypatch.setitem(connection.settings_dict, "NAME", database)
        return installation

    with django_db_blocker.unblock(), ExitStack() as stack:
        yield move
        connection.close()


@pytest.fixture
def restore(settings):
    def restore(file, *options):
        result = clozewise("restore", file, *options)
        assert result.exit_code == 0, result.stderr
        settings.SECRET_KEY = datafolder.prepare(settings.DATA_FOLDER)
        return result

    return restore
