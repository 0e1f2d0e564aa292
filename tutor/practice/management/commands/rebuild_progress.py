from django.core.management.base import BaseCommand

from tutor.accounts.models import User
from tutor.practice.rebuild import rebuild_learner, recalibrate_items


class Command(BaseCommand):
    help = "Make every learner's schedule and every item's difficulty again from the answers."

    def handle(self, *args: object, **options: object) -> None:
        recalibrate_items()
        for learner in User.objects.filter(practice_sessions__isnull=False).distinct():
            rebuild_learner(learner)
