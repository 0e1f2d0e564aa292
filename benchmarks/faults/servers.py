"""A PostgreSQL and a Redis of the benchmark's own, on loopback."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from benchmarks.faults.children import Child

# PostgreSQL refuses to run as root.
_USER: dict[str, Any] = {"user": "postgres"} if os.getuid() == 0 else {}


def new_postgres(folder: Path, port: int) -> Child:
    home = folder / "postgres"
    home.mkdir(mode=0o700)
    if _USER:
        folder.chmod(0o755)
        shutil.chown(home, **_USER)
    initdb = [_program("initdb"), "-D", str(home), "-U", "clozewise", "-A", "trust"]
    initdb += ["-E", "UTF8", "--no-locale"]
    subprocess.run(initdb, cwd=folder, stdout=subprocess.DEVNULL, check=True, **_USER)
    command = [_program("postgres"), "-D", home, "-h", "127.0.0.1", "-p", port, "-k", home]
    return Child(command, folder / "postgres.log", **_USER)


def new_redis(folder: Path, port: int) -> Child:
    """It saves nothing, so each kill loses every message that was waiting."""
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    return Child(command, folder / "redis.log")


def _program(name: str) -> str:
    """Debian keeps PostgreSQL's programs off the path."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default="")
    if not found:
        raise SystemExit(f"This benchmark needs PostgreSQL, and {name} was not found.")
    return str(found)
