"""Every URL, tried by everybody, against the rules in `access_rules.py`."""

from copy import deepcopy

import pytest
from django.db import connection, transaction
from django.urls import get_resolver, reverse

from tests.tutor.access_rules import ANY, EVERYBODY, RULES, set_the_scene

STATED = [(f"{r.namespace}:{name}".lstrip(":"), r) for r in RULES for name in r.names.split()]


def routes(resolver, prefix="", parameters=()):
    for each in resolver.url_patterns:
        so_far = (*parameters, *each.pattern.regex.groupindex)
        if hasattr(each, "url_patterns"):
            yield from routes(
                each, f"{prefix}{each.namespace}:" if each.namespace else prefix, so_far
            )
        else:
            yield f"{prefix}{each.name or each.pattern}", so_far


def url_of(name, parameters, arguments):
    def value(parameter):
        keys = (f"{name}.{parameter}", f"{name.partition(':')[0]}.{parameter}")
        return arguments[next((key for key in keys if key in arguments), parameter)]

    return reverse(name, kwargs={each: value(each) for each in parameters})


def visit(client, method, url):
    """The response, and the SQL that changed anything. The change is then undone."""
    writes, cookies = [], deepcopy(client.cookies)

    def note(execute, sql, *rest):
        if sql.split()[0] not in ("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK"):
            writes.append(sql)
        return execute(sql, *rest)

    with transaction.atomic():
        with connection.execute_wrapper(note):
            response = getattr(client, method)(url)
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
    refusals = (403, 404) if method in rule.methods else (403, 404, 405)
    if not (status in refusals or is_sent_to_sign_in):
        return f"is let in with {status}"
    return f"is refused, but runs {writes}" if writes else None


def test_every_url_has_one_rule_and_every_rule_has_a_url():
    assert sorted(name for name, _ in routes(get_resolver())) == sorted(name for name, _ in STATED)
    assert all(rule.who <= EVERYBODY for rule in RULES)


@pytest.mark.parametrize("role", sorted(EVERYBODY))
def test_every_url_lets_in_those_whom_its_rule_names_and_nobody_else(db, client, role):
    scene, rules, faults = set_the_scene(), dict(STATED), []
    if scene.people[role]:
        client.force_login(scene.people[role])
    own = scene.own.get(role, {})

    for name, parameters in routes(get_resolver()):
        rule = rules[name]
        tries = {url_of(name, parameters, scene.arguments): role in rule.who}
        if own.keys() & parameters and parameters - own.keys():
            # Another's text or item, through a class of one's own.
            tries[url_of(name, parameters, scene.arguments | own)] = False
        faults += [
            f"{method} {url} ({name}) {fault}"
            for url, is_allowed in tries.items()
            for method in ANY
            if (fault := fault_in(client, method, url, is_allowed, rule))
        ]

    assert not faults, "\n".join(faults)


def test_an_expired_sign_in_takes_the_whole_page_to_the_form(db, client):
    url = reverse("desk:item_status", args=[1, 1])

    response = client.post(url, headers={"HX-Current-URL": "http://localhost/desk/classes/1/"})

    assert response["HX-Redirect"] == "/sign-in/?next=/desk/classes/1/"
    assert client.post(url, headers={"HX-Current-URL": "http://["}).url.startswith("/sign-in/")
