"""Work that follows a migration, and that needs today's code."""

from collections.abc import Sequence

from django.db.migrations import Migration

from tutor.practice.rechecks import note_all_counted


def finish_upgrade(plan: Sequence[tuple[Migration, bool]] = (), **_: object) -> None:
    """It receives `post_migrate`, so it runs whichever command migrates."""
    applied = {str(migration) for migration, is_backwards in plan if not is_backwards}
    if "practice.0009_rechecks" in applied:
        note_all_counted()
