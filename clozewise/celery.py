import os
from contextlib import closing, suppress

from celery import Celery, bootsteps
from django.db import connection as database
from kombu.transport import sqlalchemy

from jobs.outages import OUTAGES

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clozewise.settings")

# The embedded broker is polled. Its transport takes no option for the interval.
sqlalchemy.Transport.polling_interval = 0.1

app = Celery("clozewise")
app.config_from_object("django.conf:settings", namespace="CELERY")
# It concerns only tasks that are acknowledged late. Left off, it is warned of at every outage.
app.conf.worker_cancel_long_running_tasks_on_connection_loss = True
app.autodiscover_tasks()
app.set_default()


class ResendOnConnecting(bootsteps.StartStopStep):
    """A worker takes this step when it starts, and each time that its broker comes back."""

    requires = ("celery.worker.consumer.tasks:Tasks",)

    def start(self, parent: object) -> None:
        from jobs.control import resend_waiting  # Django's models are not loaded at import

        with suppress(*OUTAGES), closing(database):
            resend_waiting()


app.steps["consumer"].add(ResendOnConnecting)


def declare_queues(*names: str) -> None:
    """Processes that publish at the same moment would race to create the embedded tables."""
    with app.connection_for_write() as connection:
        for name in names:
            connection.SimpleQueue(name).close()
