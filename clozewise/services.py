"""The four services. `clozewise start` runs each as `python -m clozewise.services NAME`."""

import logging
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from filelock import FileLock, Timeout

from clozewise import logs
from clozewise.cli.console import set_up_django

_LONGEST_FIRST_WAIT = 600  # seconds: hourly tasks must also run on a laptop that serves one lesson

logger = logging.getLogger("clozewise.services")


def run(name: str, *arguments: str) -> None:
    """Until a signal says to stop. Django must be set up already."""
    logs.name_service(name)
    logger.info("Started, as process %d.", os.getpid())
    try:
        _SERVICES[name](*arguments)
    finally:
        logger.info("Ended.")


def web(host: str, port: str) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    Granian(
        "clozewise.wsgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.WSGI,
        workers=settings.WEB_PROCESSES,
        blocking_threads=2,
        backpressure_timeout=10_000,
        websockets=False,
        log_level=LogLevels.error,
        log_dictconfig=settings.LOGGING,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
    ).serve()


def models() -> None:
    _worker("models", "--pool=solo")


def chores() -> None:
    _worker("chores", "--pool=threads", "--concurrency=3")


def scheduler() -> None:
    """Its schedule is in memory, since a kill can leave Celery's file of it unreadable."""
    from celery.signals import after_task_publish

    from clozewise import health
    from clozewise.celery import app

    with _the_schedulers_lock():
        for entry in app.conf.beat_schedule.values():
            head_start = max(0, entry["schedule"] - _LONGEST_FIRST_WAIT)
            entry["last_run_at"] = timezone.now() - timedelta(seconds=head_start)
        health.hear_from("scheduler", after_task_publish)
        _celery("beat", "--scheduler=celery.beat:Scheduler")


def _the_schedulers_lock() -> AbstractContextManager[object]:
    lock = FileLock(settings.DATA_FOLDER / "scheduler.lock")
    try:
        return lock.acquire(timeout=0)
    except Timeout:
        logger.warning("Another scheduler is running. This one stands by until it ends.")
    held = lock.acquire(poll_interval=0.5)
    logger.warning("The other scheduler has ended. This one takes over.")
    return held


def _worker(queue: str, *options: str) -> None:
    from celery.exceptions import CPendingDeprecationWarning, SecurityWarning
    from celery.signals import task_prerun, worker_ready

    from clozewise import health, task_log

    warnings.filterwarnings("ignore", category=SecurityWarning)  # about running as root
    warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)
    health.hear_from(queue, worker_ready, task_prerun)
    task_log.listen()
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    _celery("worker", f"--queues={queue}", f"--hostname={queue}@%h", *alone, *options)


def _celery(*arguments: str) -> None:
    from clozewise.celery import app

    app.start(["--quiet", "--skip-checks", *arguments])  # the checks would import every view


def _stop_with_parent() -> None:
    """Standard input is a pipe from the supervisor, which closes however the supervisor ends."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGKILL)


_SERVICES: dict[str, Callable[..., None]] = {
    service.__name__: service for service in (web, models, chores, scheduler)
}

if __name__ == "__main__":
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    set_up_django()
    run(*sys.argv[1:])
