"""Every teacher's page finds its class here, so none can reach another teacher's."""

from django.shortcuts import get_object_or_404

from itembank.models import Item, Passage
from tutor.accounts.access import SignedInRequest
from tutor.classes.models import Classroom


def own_classroom(request: SignedInRequest, classroom_id: int) -> Classroom:
    return get_object_or_404(Classroom, pk=classroom_id, teachers=request.user)


def passage_of(classroom: Classroom, passage_id: int) -> Passage:
    passages = Passage.objects.select_related("job").defer("text")
    return get_object_or_404(passages, pk=passage_id, bank_id=classroom.own_bank_id)


def item_of(classroom: Classroom, item_id: int) -> Item:
    """An original that the class has forked stands for the fork."""
    items = classroom.items.exclude(status=Item.Status.RETIRED)
    return items.filter(forked_from=item_id).first() or get_object_or_404(items, pk=item_id)
