"""The form of the log: a line with the time, level and service, and nothing private."""

import logging
import textwrap
import traceback
from datetime import UTC, datetime
from typing import Any

_OUR_PACKAGES = ("clozewise", "tutor", "generation", "itembank", "jobs")
# These speak of the code or the machine. Others quote data: "Key (name)=(Ana) already exists".
_QUOTABLE_ERRORS = {
    "AttributeError",
    "ImportError",
    "InterfaceError",
    "MemoryError",
    "NameError",
    "OperationalError",
    "OSError",
    "OutOfMemoryError",
    "TypeError",
}


def configuration(level: str, quotes_errors: bool) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"()": Line, "quotes_errors": quotes_errors}},
        "filters": {
            "paths": {"()": "clozewise.request_log.WithoutPaths"},
            "stacks": {"()": WithoutStacks},
        },
        "handlers": {
            "stderr": {
                "class": "logging.StreamHandler",
                "level": level,
                "formatter": "line",
                "filters": ["paths"],
            }
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "ERROR"},
            "celery.app.trace": {"level": "CRITICAL"},  # it quotes errors; see `task_log`
            "celery.beat": {"filters": ["stacks"]},
            **{package: {"level": level} for package in _OUR_PACKAGES},
        },
    }


def name_service(name: str) -> None:
    Line.service = name


class WithoutStacks(logging.Filter):
    """While the broker is down, the scheduler would write 200 lines for each task it misses."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno == logging.ERROR and record.exc_info:
            record.msg, record.args, record.exc_info = str(record.exc_info[1]), (), None
        return True


class Line(logging.Formatter):
    """A traceback follows its line, indented."""

    service = "command"

    def __init__(self, quotes_errors: bool = False) -> None:
        super().__init__()
        self._quotes_errors = quotes_errors

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC)
        message = " ".join(record.getMessage().split())
        line = f"{time:%Y-%m-%dT%H:%M:%SZ} {record.levelname} {self.service}: {message}"
        if not (record.exc_info and record.exc_info[1]):
            return line
        stories = map(self._story, reversed(_with_causes(record.exc_info[1])))
        return line + "\n" + textwrap.indent("\n".join(stories), "  ")

    def _story(self, error: BaseException) -> str:
        kinds = {kind.__name__ for kind in type(error).__mro__}
        said = f": {str(error).strip()}" if self._quotes_errors or kinds & _QUOTABLE_ERRORS else ""
        return "".join(
            [
                "Traceback (most recent call last):\n",
                *traceback.format_tb(error.__traceback__),
                type(error).__name__ + said,
            ]
        )


def _with_causes(error: BaseException | None) -> list[BaseException]:
    errors: list[BaseException] = []
    while error is not None and error not in errors:
        errors.append(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return errors
