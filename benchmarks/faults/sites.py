"""The two ways to run Clozewise, and how each of their parts is killed and brought back."""

import socket
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any, Protocol

import psutil
import psycopg2

from benchmarks.faults.children import Child, kill_family
from benchmarks.faults.servers import new_postgres, new_redis
from benchmarks.installation import COMMAND, Installation, free_port, wait_for

_TWICE = ("web", "models", "chores", "scheduler")

# The database itself notes who does what. Each process connects under a name of its own.
_WITNESS = """
CREATE TABLE witnessed (what text, job bigint, turn bigint, who text);
CREATE FUNCTION witness() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO witnessed SELECT TG_ARGV[0], (to_jsonb(NEW) ->> 'id')::bigint,
        (to_jsonb(NEW) ->> 'turn')::bigint, current_setting('application_name');
    RETURN NULL;
END $$;
CREATE TRIGGER witness AFTER UPDATE OF status ON jobs_job
    FOR EACH ROW WHEN (NEW.status = 'running') EXECUTE FUNCTION witness('turns');
CREATE TRIGGER witness AFTER INSERT ON practice_answer
    FOR EACH ROW EXECUTE FUNCTION witness('answers');
CREATE TRIGGER witness AFTER INSERT ON practice_learnertally
    FOR EACH STATEMENT EXECUTE FUNCTION witness('tallyings')"""
_HOLDERS = "SELECT job, who FROM witnessed w JOIN jobs_job j ON j.id = w.job AND j.turn = w.turn"


class Site(Protocol):
    installation: Installation
    ports: list[int]
    parts: tuple[str, ...]

    def query(self, sql: str) -> list[Any]: ...

    def outage(self, part: str, running: Collection[int]) -> AbstractContextManager[None]:
        """Kill the part, and start it again after the block. `running` are the jobs in a turn."""


class Embedded:
    """`clozewise start` with SQLite and the embedded broker. It restarts its own children."""

    parts: tuple[str, ...] = ("web", "workers", "everything")

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.installation = Installation(folder, DATABASE_URL="", CELERY_BROKER_URL="")
        self.ports = [self.installation.port]
        stack.callback(self.installation.stop)
        self.installation.start()

    def query(self, sql: str) -> list[Any]:
        uri = f"{(self.installation.data / 'clozewise.sqlite3').as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=30)) as database:
            return database.execute(sql).fetchall()

    @contextmanager
    def outage(self, part: str, running: Collection[int]) -> Iterator[None]:
        assert self.installation.process
        start = psutil.Process(self.installation.process.pid)
        children = [c for c in start.children() if ("web" in c.cmdline()) == (part == "web")]
        for victim in [start] if part == "everything" else children:
            kill_family(victim)
        yield
        if part == "everything":
            self.installation.process.wait()
            self.installation.start()
        wait_for(lambda: _listens(self.installation.port))


class OnServers:
    """PostgreSQL and Redis, with two of each of Clozewise's services."""

    parts: tuple[str, ...] = ("web", "workers", "redis", "postgres")

    def __init__(self, folder: Path, stack: ExitStack) -> None:
        postgres, self._redis, self.ports = free_port(), free_port(), [free_port(), free_port()]
        self._url = f"postgres://clozewise@127.0.0.1:{postgres}/postgres"
        self._numbers = {name: cycle((0, 1)) for name in _TWICE}
        self._stack, self._children = stack, dict[str, Child]()
        self.installation = Installation(
            folder,
            DATABASE_URL=self._url,
            CELERY_BROKER_URL=f"redis://127.0.0.1:{self._redis}/0",
            CLOZEWISE_WEB_PROCESSES="1",
        )
        self._add("postgres", new_postgres(folder, postgres))
        self._add("redis", new_redis(folder, self._redis))
        wait_for(self._has_database)
        self.installation.run("prepare").check_returncode()
        self.query(_WITNESS)
        for name, number in ((name, number) for name in _TWICE for number in (0, 1)):
            self._add(f"{name} {number}", self._service(name, number))
        wait_for(self._is_up)

    def query(self, sql: str) -> list[Any]:
        with closing(psycopg2.connect(self._url)) as database, database, database.cursor() as rows:
            rows.execute(sql)
            return rows.fetchall() if rows.description else []

    @contextmanager
    def outage(self, part: str, running: Collection[int]) -> Iterator[None]:
        victims = [self._children[name] for name in self._victims(part, running)]
        for victim in victims:
            victim.kill()
        yield
        for victim in victims:
            victim.start()
        wait_for(self._is_up)

    def _service(self, name: str, number: int) -> Child:
        arguments = ["--port", self.ports[number]] if name == "web" else []
        return Child(
            [COMMAND, "serve", name, *arguments],
            self.installation.folder / f"{name}-{number}.log",
            env=self.installation.environment | {"PGAPPNAME": f"{name} {number}"},
        )

    def _victims(self, part: str, running: Collection[int]) -> list[str]:
        """Of a pair, each in turn; but of those that make items, one that is at work."""
        if part == "web":
            return [self._next("web")]
        if part != "workers":
            return [part]
        busy = [who for job, who in self.query(_HOLDERS) if job in running]
        models = self._next("models")
        at_work = models if models in busy or not busy else busy[0]
        return [at_work, self._next("chores"), self._next("scheduler")]

    def _next(self, name: str) -> str:
        return f"{name} {next(self._numbers[name])}"

    def _add(self, name: str, child: Child) -> None:
        self._children[name] = child
        self._stack.callback(child.stop)
        child.start()

    def _is_up(self) -> bool:
        return all(map(_listens, [*self.ports, self._redis])) and self._has_database()

    def _has_database(self) -> bool:
        try:
            return bool(self.query("SELECT 1"))
        except psycopg2.OperationalError:
            return False


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
