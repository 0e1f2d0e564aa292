"""The processes that `clozewise start` runs, each as `python -m clozewise.services NAME`."""

import os
import signal
import sys
import threading
import warnings

from clozewise import environment


def web(host: str, port: str) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    Granian(
        "clozewise.wsgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.WSGI,
        workers=environment.number("CLOZEWISE_WEB_PROCESSES", 2),
        blocking_threads=2,
        backpressure_timeout=10_000,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
    ).serve()


def models() -> None:
    _worker("models", "--pool=solo")


def chores() -> None:
    schedule = environment.data_folder() / "schedule"
    for stale in schedule.parent.glob("schedule*"):  # a kill can leave it unreadable
        stale.unlink()
    _worker("chores", "--pool=threads", "--concurrency=3", "--beat", f"--schedule={schedule}")


def _worker(queue: str, *options: str) -> None:
    from celery.exceptions import SecurityWarning

    from clozewise.celery import app

    warnings.filterwarnings("ignore", category=SecurityWarning)  # root, as in any container
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(
        ["--quiet", "worker", f"--queues={queue}", f"--hostname={queue}@%h", *alone, *options]
    )


def _stop_with_parent() -> None:
    """Standard input is a pipe from the supervisor, which closes however the supervisor ends."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    name, *arguments = sys.argv[1:]
    {"web": web, "models": models, "chores": chores}[name](*arguments)  # type: ignore[operator]
