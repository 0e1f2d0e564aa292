from datetime import timedelta

import pytest
from django.utils import timezone

from tests.cast import MONDAY
from tests.studies.cast import SMALL, make_families, make_researcher, set_up


class Clock:
    now = MONDAY

    def go(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock(monkeypatch, settings):
    settings.SESSION_COOKIE_AGE = 10**8
    moved = Clock()
    monkeypatch.setattr(timezone, "now", lambda: moved.now)
    return moved


@pytest.fixture
def researcher(db):
    return make_researcher()


@pytest.fixture
def lab(researcher, client_of, clock, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    return client_of(researcher)


@pytest.fixture
def study(lab):
    """A retention protocol with four items in a session."""
    make_families()
    return set_up(lab, **SMALL)
