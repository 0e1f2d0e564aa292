import pytest

from tests.cast import make_researcher
from tests.studies.cast import SMALL, make_families, set_up


@pytest.fixture
def clock(clock, settings):
    settings.SESSION_COOKIE_AGE = 10**8
    return clock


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
