from importlib import import_module

from django.apps import AppConfig, apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate

from clozewise.backups.copies import copy_before_migrating


class ClozewiseConfig(AppConfig):
    name = "clozewise"

    def ready(self) -> None:
        # Here and not in the package's __init__, so that `clozewise --help` stays quick.
        import_module("clozewise.celery")
        connection_created.connect(_turn_off_jit)
        # It is sent once for each app with models, and any one of them will do.
        pre_migrate.connect(copy_before_migrating, sender=apps.get_app_config("jobs"))


def _turn_off_jit(connection: BaseDatabaseWrapper, **_: object) -> None:
    """With a large bank, PostgreSQL would spend 400 ms compiling a query that takes 1 ms."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET jit = off")
