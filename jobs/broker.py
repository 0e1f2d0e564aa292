"""Tell the workers of a turn. A message may be lost or repeated, but nobody waits long for one."""

import logging
from typing import Any

from celery import current_app
from django.db import transaction

from jobs.models import Job

# The embedded transport refuses these. Without them, a Redis that has hung would hang a page.
_REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}

logger = logging.getLogger(__name__)


def send_turn(job: Job) -> None:
    transaction.on_commit(lambda: _send(job))


def _send(job: Job) -> None:
    """On a connection of its own, since one that was kept may not have outlived the broker."""
    options: dict[str, Any] = {"max_retries": 0}
    if str(current_app.conf.broker_url).startswith("redis"):
        options |= _REDIS_TIMEOUTS
    try:
        with current_app.connection_for_write(transport_options=options) as broker:
            current_app.send_task(
                job.task, (job.pk, job.turn), queue=job.queue, connection=broker, retry=False
            )
    except Exception as error:  # whatever ails the broker, `recover_jobs` sends it again
        logger.warning("The broker did not take %s: %s", job, error)
