from celery import shared_task

from tutor.practice.rebuild import recalibrate_items

recalibrate = shared_task(name="practice.recalibrate_items")(recalibrate_items)
