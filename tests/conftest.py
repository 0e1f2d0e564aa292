"""The recurring cast: a teacher, their class, a learner in it, and an outsider."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from benchmarks.installation import installation_in
from clozewise import environment
from tests.cast import MONDAY, make_classroom, make_learner, make_teacher


def pytest_collection_modifyitems(items):
    """Let `make test-servers` find every test that uses the database."""
    for item in items:
        if "db" in item.fixturenames and not item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.django_db)


@pytest.fixture
def teacher(db):
    return make_teacher("teacher", is_administrator=True)


@pytest.fixture
def outsider(db):
    return make_teacher("outsider")


@pytest.fixture
def classroom(teacher):
    return make_classroom(teacher)


@pytest.fixture
def learner(classroom):
    return make_learner(classroom, "Ana")


@pytest.fixture
def client_of():
    def signed_in(user):
        client = Client()
        client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def desk(teacher, client_of):
    return client_of(teacher)


@pytest.fixture
def phone(learner, client_of):
    return client_of(learner)


@pytest.fixture(autouse=True)
def shelves(settings, tmp_path):
    """The real models and shipped tables, and no imported corpora."""
    settings.SHELVES = replace(environment.shelves(), corpora=tmp_path / "corpora")
    return settings.SHELVES


@pytest.fixture
def parse(shelves):
    return lambda text: next(shelves.parser().parse([text]))[0]


@pytest.fixture
def installation(tmp_path):
    with installation_in(tmp_path) as made:
        yield made


class Clock:
    now = MONDAY

    def go(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch):
    """It stands still until it is told to go."""
    moved = Clock()
    monkeypatch.setattr(timezone, "now", lambda: moved.now)
    return moved
