from celery import shared_task


@shared_task(name="clozewise.ping")
def ping() -> None:
    """Gives an idle worker something to take, by which `health` hears from it."""
