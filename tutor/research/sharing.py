"""A teacher shares a class with a researcher, and stops."""

from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.research.export.keeping import revoke_outdated


def share(classroom: Classroom, researcher: User, teacher: User) -> None:
    classroom.shares.get_or_create(researcher=researcher, defaults={"shared_by": teacher})


def stop_sharing(classroom: Classroom, researcher: User) -> None:
    classroom.shares.filter(researcher=researcher).delete()
    revoke_outdated()
