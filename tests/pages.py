"""The addresses of pages, what their forms send, and what comes back."""

import csv
import re
from io import StringIO

from django.urls import reverse

from itembank.models import Passage
from tests.cast import DAY, PASSWORD
from tutor.accounts.models import User

CARD = {"X-Card": "1"}
NEW_TEACHER = {"name": "Head", "username": "Head", "password": PASSWORD}


def answer_url(showing):
    return reverse("practice:answer", args=[showing.pk])


def class_url(classroom):
    return reverse("practice:class", args=[classroom.pk])


def url(name, *objects):
    return reverse(f"desk:{name}", args=[each.pk for each in objects])


def seen(item):
    item.refresh_from_db()
    return {"version": item.current_id, "was": item.status}


def edit_form(item, **changes):
    fields = {"stem": "It depends ___ you.", "accepted": ["on"], "wrong": ["of", "at"]}
    return fields | seen(item) | changes


def download(desk, classroom, table):
    data = b"".join(desk.get(url(f"{table}_csv", classroom)))
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig"))))


def undo(desk, classroom, response):
    (token,) = re.findall('data-undo="([^"]+)"', response.text)
    return desk.post(url("undo", classroom), {"undo": token})


def signed_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def post_assignment(desk, source, *classrooms, **fields):
    form = {
        "source": f"text-{source.pk}" if isinstance(source, Passage) else source,
        "classrooms": [each.pk for each in classrooms],
        "due_on": classrooms[0].today + DAY,
    }
    return desk.post(url("new_assignment", classrooms[0]), form | fields)


def assigned(desk, source, *classrooms, **fields):
    assert post_assignment(desk, source, *classrooms, **fields).status_code == 302
    return classrooms[-1].assignments.latest("pk")
