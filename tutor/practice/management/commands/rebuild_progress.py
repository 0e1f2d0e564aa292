from django.core.management.base import BaseCommand

from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.calibrating import recalibrate_items
from tutor.practice.rebuild import rebuild_learner
from tutor.practice.tallying import recount_class


class Command(BaseCommand):
    help = "Make schedules, difficulties and the classes' tallies again from the answers."

    def handle(self, *args: object, **options: object) -> None:
        for classroom in Classroom.objects.all():
            recount_class(classroom)
        recalibrate_items()  # all that the recount has noted
        for learner in User.objects.filter(practice_sessions__isnull=False).distinct():
            rebuild_learner(learner)
