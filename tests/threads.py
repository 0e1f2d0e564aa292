from contextlib import closing

from django.db import connection


def in_thread(work, *arguments):
    """A connection that a thread leaves open would keep the test database from being dropped."""
    with closing(connection):
        return work(*arguments)
