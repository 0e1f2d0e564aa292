"""Run the real `clozewise start`, from a folder of its own, as a user would."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2

# CI points this at the command from an installed wheel.
COMMAND = os.environ.get("TEST_COMMAND") or str(Path(sys.executable).with_name("clozewise"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return result


class Installation:
    def __init__(self, folder, **variables):
        self.folder, self.data, self.port = folder, folder / "data", free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"CLOZEWISE_DATA": str(self.data)} | variables
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        self.process = None

    def run(self, *arguments, **options):
        return subprocess.run(
            [COMMAND, *map(str, arguments)],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=300,
            **options,
        )

    def start(self, *options):
        with (self.folder / "output").open("w") as output:
            self.process = subprocess.Popen(
                [COMMAND, "start", "--port", str(self.port), *options],
                cwd=self.folder,
                env=self.environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(30)

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def setup_link(self):
        return re.search(r"http\S+/welcome/\S+", self.output)[0]


@contextmanager
def installation_in(folder, **variables):
    with _own_database() as database:
        installation = Installation(folder, **database, **variables)
        try:
            yield installation
        finally:
            if installation.process and installation.process.poll() is None:
                installation.stop()


@contextmanager
def _own_database():
    if not (url := os.environ.get("TEST_DATABASE_URL")):
        yield {}
        return
    name = f"clozewise_{uuid.uuid4().hex}"
    with closing(psycopg2.connect(url)) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=name).geturl()}
        finally:
            connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
