from celery import shared_task

from tutor.practice import guests
from tutor.practice.calibrating import recalibrate_items
from tutor.practice.regrading import rebuild_learners
from tutor.practice.suspects import find_suspect_items
from tutor.practice.tallying import count_waiting_answers

__all__ = ["rebuild_learners"]

suspect = shared_task(name="practice.find_suspect_items")(find_suspect_items)
recalibrate = shared_task(name="practice.recalibrate_items")(recalibrate_items)
count_answers = shared_task(name="practice.count_answers")(count_waiting_answers)
expire = shared_task(name="accounts.expire")(guests.expire)
