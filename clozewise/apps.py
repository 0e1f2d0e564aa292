from importlib import import_module

from django.apps import AppConfig, apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate

from clozewise.backups.copies import copy_before_migrating


class ClozewiseConfig(AppConfig):
    name = "clozewise"

    def ready(self) -> None:
        from clozewise.upgrades import finish_upgrade  # it needs the models

        # Here and not in the package's __init__, so that `clozewise --help` stays quick.
        import_module("clozewise.celery")
        connection_created.connect(_turn_off_jit)
        # They are sent once for each app with models, and any one of those will do.
        pre_migrate.connect(copy_before_migrating, sender=apps.get_app_config("jobs"))
        post_migrate.connect(finish_upgrade, sender=apps.get_app_config("jobs"))


def _turn_off_jit(connection: BaseDatabaseWrapper, **_: object) -> None:
    """With a large bank, PostgreSQL would spend 400 ms compiling a query that takes 1 ms."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET jit = off")
