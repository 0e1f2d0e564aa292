"""Every URL, tried by everybody, against the rules in `access_rules.py`."""

from copy import deepcopy

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from tests.tutor.access_rules import (
    ANY,
    EVERYBODY,
    RULES,
    STATED,
    UNUSED,
    routes,
    set_the_scene,
    url_of,
)

TOO_LARGE = str(2**64)
FIELDS = """
after also answer blank choice classroom classrooms code cohorts former item kept kind language last
latency_ms level listed_at name option page period problem researcher search shown size source text
topic typed undo username version word""".split()


def clients_in(scene, **options):
    clients = {role: Client(**options) for role in scene.people}
    for role, user in scene.people.items():
        if user:
            clients[role].force_login(user)
    return clients


def visit(client, method, url, *data):
    """The response, and the SQL that changed anything. The change is then undone."""
    writes, cookies = [], deepcopy(client.cookies)

    def note(execute, sql, *rest):
        if sql.split()[0] not in ("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK"):
            writes.append(sql)
        return execute(sql, *rest)

    with transaction.atomic():
        with connection.execute_wrapper(note):
            response = getattr(client, method)(url, *data)
            response.getvalue()  # a download does its work as it is read
        transaction.set_rollback(True)
    client.cookies = cookies
    return response, writes


def fault_in(client, method, url, is_allowed, rule):
    response, writes = visit(client, method, url)
    status = response.status_code
    is_sent_to_sign_in = response.get("Location", "").startswith(reverse("accounts:sign_in"))
    if "Content-Security-Policy" not in response:
        return "has no Content-Security-Policy"
    if is_allowed and method in rule.methods:
        # The form is empty, so a 400 comes from a view that has let them in.
        is_in = status in (200, 204, 302) or (status, method) == (400, "post")
        if not is_in or is_sent_to_sign_in:
            return f"is refused with {status}"
        if "anonymous" not in rule.who and "no-store" not in response.get("Cache-Control", ""):
            return "may be cached"
        return None
    if is_allowed and method in UNUSED and status != 405:
        # A view may take it for a GET, and must then do no more than a GET would.
        is_harmless = status < 500 and len(writes) <= len(visit(client, "get", url)[1])
        return None if is_harmless else f"gives {status} and runs {writes}"
    refusals = (403, 404) if method in rule.methods else (403, 404, 405)
    if not (status in refusals or is_sent_to_sign_in):
        return f"is let in with {status}"
    return f"is refused, but runs {writes}" if writes else None


def test_every_url_has_one_rule_and_every_rule_has_a_url():
    assert sorted(name for name, _ in routes()) == sorted(name for name, _ in STATED)
    assert all(rule.who <= EVERYBODY for rule in RULES)


@pytest.mark.parametrize("role", sorted(EVERYBODY))
def test_every_url_lets_in_those_whom_its_rule_names_and_nobody_else(db, client, role):
    scene, rules, faults = set_the_scene(), dict(STATED), []
    if scene.people[role]:
        client.force_login(scene.people[role])
    own = scene.own.get(role, {})

    for name, parameters in routes():
        rule = rules[name]
        tries = {url_of(name, parameters, scene.arguments): role in rule.who}
        if own.keys() & parameters and parameters - own.keys():
            # Another's text or item, through a class of one's own.
            tries[url_of(name, parameters, scene.arguments | own)] = False
        faults += [
            f"{method} {url} ({name}) {fault}"
            for url, is_allowed in tries.items()
            for method in (*ANY, *UNUSED)
            if (fault := fault_in(client, method, url, is_allowed, rule))
        ]

    assert not faults, "\n".join(faults)


def test_no_url_takes_a_form_from_another_site(db):
    scene, taken = set_the_scene(), []
    clients = clients_in(scene, enforce_csrf_checks=True)

    for name, parameters, _, role in scene.visitors():
        response, writes = visit(clients[role], "post", url_of(name, parameters, scene.arguments))
        if writes or "The page was out of date" not in response.text:
            taken.append(name)

    assert taken == []


def test_an_id_too_large_for_the_database_finds_nothing(db):
    scene, found = set_the_scene(), {}
    clients = clients_in(scene, raise_request_exception=False)

    for name, parameters, rule, role in scene.visitors():
        for parameter in (each for each in parameters if each.endswith("_id")):
            url = url_of(name, parameters, scene.arguments | {f"{name}.{parameter}": TOO_LARGE})
            found[url] = visit(clients[role], rule.methods[0], url)[0].status_code

    faults = [f"{url} {status}" for url, status in found.items() if status not in (302, 404, 410)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("value", [TOO_LARGE, "²", "a\0"])
def test_no_odd_value_in_a_query_or_a_form_breaks_a_page(db, value):
    scene, broken = set_the_scene(), []
    clients, fields = clients_in(scene, raise_request_exception=False), dict.fromkeys(FIELDS, value)
    fields |= {"was": "approved", "status": "approved", "selected": f"{value} {value} draft"}

    for name, parameters, rule, role in scene.visitors():
        url = url_of(name, parameters, scene.arguments)
        for method in {*rule.methods} - {"head"}:
            if visit(clients[role], method, url, fields)[0].status_code >= 500:
                broken.append(f"{method} {name}")

    assert broken == []


def test_an_expired_sign_in_takes_the_whole_page_to_the_form(db, client):
    url = reverse("desk:item_status", args=[1, 1])

    response = client.post(url, headers={"HX-Current-URL": "http://localhost/desk/classes/1/"})

    assert response["HX-Redirect"] == "/sign-in/?next=/desk/classes/1/"
    assert client.post(url, headers={"HX-Current-URL": "http://["}).url.startswith("/sign-in/")
