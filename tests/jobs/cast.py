"""A job that counts, and ways to disturb its turns."""

from itembank.models import Bank
from jobs.turns import job_task

during_turn = []


@job_task("tests.count", "tests")
def count(turn):
    """Stores one bank in each turn."""
    number = turn.state["done"] = turn.state.get("done", 0) + 1
    while during_turn:
        during_turn.pop()(turn)
    with turn.go_on() if number < turn.state["to"] else turn.finish("Counted."):
        Bank.objects.create(name=str(number))


def stored():
    return sorted(Bank.objects.values_list("name", flat=True))


def fail_with(error):
    def fail(turn):
        raise error

    return fail
