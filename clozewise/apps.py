from importlib import import_module

from django.apps import AppConfig


class ClozewiseConfig(AppConfig):
    name = "clozewise"

    def ready(self) -> None:
        # Here and not in the package's __init__, so that `clozewise --help` stays quick.
        import_module("clozewise.celery")
