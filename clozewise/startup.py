"""Make the data folder and the database ready to serve. Django must be set up already."""

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from clozewise import datafolder
from clozewise.celery import declare_queues
from generation.corpora.table import upgrade_table
from generation.downloads import start_download
from itembank.grimm import load_grimm
from itembank.grimm_files import read_grimm
from itembank.starter import load_starter
from itembank.starter_files import read_starter, read_starter_questions
from jobs.disks import disk_trouble
from jobs.errors import ReadableError
from jobs.turns import CHORES_QUEUE, MODELS_QUEUE

_UNUSED_SCRIPTS = ["ext", "htmax*", "htmx-4*", "htmx-2.js", "django-htmx.js"]


def prepare_database() -> None:
    with datafolder.changing_schema(settings.DATA_FOLDER):
        if _needs_migrating():
            call_command("migrate", verbosity=0)
        for table in settings.SHELVES.imported_tables():
            upgrade_table(table)
    if settings.EMBEDDED_BROKER:
        declare_queues(MODELS_QUEUE, CHORES_QUEUE)


def prepare_installation() -> None:
    prepare_database()
    call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=_UNUSED_SCRIPTS)
    starter = settings.SHELVES.fixtures / "starter"
    load_starter(read_starter(starter), read_starter_questions(starter))
    load_grimm(read_grimm(settings.SHELVES.fixtures / "grimm"))
    start_download()


def check_prepared() -> None:
    is_behind = _needs_migrating()
    connection.close()  # the web server's processes must not inherit it
    if is_behind:
        raise ReadableError("The database is not ready. Run `clozewise prepare` first.")


def _needs_migrating() -> bool:
    """It refuses a database that cannot be used at all."""
    datafolder.check_whole(settings.DATA_FOLDER)
    try:
        migrations = MigrationExecutor(connection)
    except DatabaseError as error:
        trouble = disk_trouble(error, settings.DATA_FOLDER)
        raise ReadableError(trouble or f"The database cannot be opened: {error}".strip()) from error
    known = migrations.loader.graph.nodes
    apps = {app for app, _ in known}
    if any(app in apps for app, _ in migrations.loader.applied_migrations.keys() - known.keys()):
        raise ReadableError(
            "A newer Clozewise has upgraded this database, and this one could damage it. "
            "Install the newer one, or restore a backup from before the upgrade."
        )
    return bool(migrations.migration_plan(migrations.loader.graph.leaf_nodes()))
