import sqlite3
from contextlib import closing

from celery import shared_task
from django.conf import settings


@shared_task(name="clozewise.ping")
def ping() -> None:
    """Gives an idle worker something to take, by which `health` hears from it."""


@shared_task(name="clozewise.prune_broker")
def prune_broker() -> None:
    """The embedded broker keeps each delivered message until it is deleted."""
    if settings.EMBEDDED_BROKER:
        with closing(sqlite3.connect(settings.EMBEDDED_BROKER, timeout=30)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
