"""Set up a study and take part in it, through the pages."""

import re
from io import BytesIO
from zipfile import ZipFile

from django.test import Client
from django.urls import reverse

from itembank.starter import starter_bank
from tests.cast import PASSWORD, finish, make_item
from tutor.accounts.models import User
from tutor.practice.models import Showing
from tutor.research.forms.protocols import FORMS
from tutor.research.models import Export
from tutor.studies.models import Participant, Study

SMALL = {"length": 4, "groups": 2, "controls": 1}


def make_families(bank=None, count=14):
    """Three sentences for each usage."""
    return [
        make_item(bank or starter_bank(), f"Case {n} {verb} [on] this.", f"v{n} on n{n}")
        for n in range(count)
        for verb in ("rests", "hangs", "turns")
    ]


def fill_in(lab, kind, **changes):
    """The form as it comes, but for `changes`."""
    url = reverse(f"research:new_{kind}")
    form = FORMS[kind](User.objects.get(pk=lab.session["_auth_user_id"]))
    data = {field.name: field.value() for field in form} | {"title": "Pilot", "seed": 7} | changes
    return lab.post(url, {name: v for name, v in data.items() if v not in (None, False) or v == 0})


def set_up(lab, kind="retention", **changes):
    response = fill_in(lab, kind, **changes)
    assert response.status_code == 302, response.context["form"].errors
    return Study.objects.latest("pk")


def link_of(study):
    return reverse("studies:enrol", args=[study.token])


def enrol(study, username, language="es", client=None):
    client = client or Client()
    details = {"username": username, "password": PASSWORD, "first_language": language}
    response = client.post(link_of(study), details | {"consents": "on"})
    assert response.status_code == 302, response.context["form"].errors
    return client, Participant.objects.latest("pk")


def asked_in(response):
    """The address that the next answer goes to, and its showing."""
    if found := re.search(r'formaction="(\S+/showings/(\d+)/answer/)"', response.text):
        return found[1], Showing.objects.select_related("version").get(pk=found[2])
    return None


def sit(client, study, is_right, most=None):
    """Answer until the session is over, or `most` times. Returns the showings."""
    response, shown = client.get(reverse("studies:session", args=[study.pk])), []
    while len(shown) != most and (asked := asked_in(response)):
        action, showing = asked
        place = [option.is_accepted for option in showing.options].index(is_right(showing))
        response = client.post(action, {"choice": place, "latency_ms": 3000}, HTTP_X_CARD="1")
        shown.append(showing)
    return shown


def results(lab, study, **query):
    page = lab.get(reverse("research:study_results", args=[study.pk]), query)
    assert not re.search(r"\bnan\b|\bNone\b|\binf\b", page.text, re.IGNORECASE)
    return {table.name: {row[0]: row[1:] for row in table.rows} for table in page.context["tables"]}


def export(lab, study, folder, **changes):
    """By the link on the study's page, and the form as it then comes. Returns `folder`."""
    overview = lab.get(reverse("research:study", args=[study.pk]))
    form = lab.get(re.search(r'href="(\S+)">Export<', overview.text)[1]).context["form"]
    chosen = {field.name: field.value() for field in form if field.value()}
    assert chosen["cohorts"] == [f"study-{study.pk}"]
    lab.post(reverse("export:exports"), chosen | changes)
    finish((made := Export.objects.latest("pk")).job)
    archive = b"".join(lab.get(reverse("export:download", args=[made.pk])))
    ZipFile(BytesIO(archive)).extractall(folder)
    return folder
