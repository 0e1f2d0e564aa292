import os
import sqlite3
from contextlib import closing

from celery import Celery
from django.conf import settings
from kombu.transport import sqlalchemy

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clozewise.settings")

# The embedded broker is polled. Its transport takes no option for the interval.
sqlalchemy.Transport.polling_interval = 0.1

app = Celery("clozewise")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


def declare_queues(*names: str) -> None:
    """Processes that publish at the same moment would race to create the embedded tables."""
    with app.connection_for_write() as connection:
        for name in names:
            connection.SimpleQueue(name).close()


@app.task(name="clozewise.prune_broker")
def prune_broker() -> None:
    """The embedded broker keeps each delivered message until it is deleted."""
    if settings.EMBEDDED_BROKER:
        with closing(sqlite3.connect(settings.EMBEDDED_BROKER, timeout=30)) as broker, broker:
            broker.execute("DELETE FROM kombu_message WHERE NOT visible")
