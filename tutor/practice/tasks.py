from celery import shared_task

from tutor.practice import guests
from tutor.practice.alerts import find_suspect_items
from tutor.practice.changes import when_answers_change
from tutor.practice.rebuild import recalibrate_items
from tutor.practice.regrading import rebuild_learners
from tutor.practice.tallying import count_waiting_answers

__all__ = ["rebuild_learners"]

suspect = shared_task(name="practice.find_suspect_items")(when_answers_change(find_suspect_items))
recalibrate = shared_task(name="practice.recalibrate_items")(when_answers_change(recalibrate_items))
count_answers = shared_task(name="practice.count_answers")(count_waiting_answers)
expire = shared_task(name="accounts.expire")(guests.expire)
