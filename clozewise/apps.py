from importlib import import_module

from django.apps import AppConfig
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created


class ClozewiseConfig(AppConfig):
    name = "clozewise"

    def ready(self) -> None:
        # Here and not in the package's __init__, so that `clozewise --help` stays quick.
        import_module("clozewise.celery")
        connection_created.connect(_turn_off_jit)


def _turn_off_jit(connection: BaseDatabaseWrapper, **_: object) -> None:
    """With a large bank, PostgreSQL would spend 400 ms compiling a query that takes 1 ms."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET jit = off")
