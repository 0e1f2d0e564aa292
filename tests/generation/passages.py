"""Texts, and a way to have one drafted for a class."""

from generation.orders import Order
from generation.passages import save_passage, start_drafting
from itembank.models import Passage
from tests.cast import finish

LEAD = "Our picnic depends on the weather."


def drafted(classroom, text, **order):
    passage = Passage(bank=classroom.own_bank, title="A text", text=text)
    save_passage(passage)
    banks = [bank.pk for bank in classroom.banks.all()]
    start_drafting(passage, Order(language="es", **order), banks=banks)
    finish(passage.job)
    return passage


FERRY = """The town of Selby bought a new ferry in 2019. The boat was built in Norway. It carries \
sixty passengers across the river. Ana Lopez, the captain, learned to sail on a lake.

On Mondays the ferry takes vegetables to the market. A ticket costs £4. The crew keeps the life \
jackets in a wooden box. Last winter, a storm damaged the roof of the ticket office."""
