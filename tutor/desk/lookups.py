"""Every teacher's page finds its class here, so none can reach another teacher's."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from itembank.models import Item, Passage
from tutor.accounts.access import SignedInRequest
from tutor.classes.models import Assignment, Classroom, Departure, Enrolment


def numbers(texts: Iterable[str]) -> list[int]:
    """The ids in a request. Anything else there is left out."""
    return [int(text) for text in texts if text.isdecimal() and len(text) < 19]


def own_classroom(request: SignedInRequest, classroom_id: int) -> Classroom:
    return get_object_or_404(Classroom, pk=classroom_id, teachers=request.user)


def assignment_of(classroom: Classroom, assignment_id: int) -> Assignment:
    return get_object_or_404(classroom.assignments, pk=assignment_id)


def enrolment_of(classroom: Classroom, learner_id: int) -> Enrolment:
    return get_object_or_404(classroom.enrolments.select_related("learner"), learner__pk=learner_id)


def home_enrolment_of(classroom: Classroom, learner_id: int) -> Enrolment:
    """Else any teacher could take over an account, by getting its learner to follow a link."""
    enrolment = enrolment_of(classroom, learner_id)
    if not enrolment.is_home:
        raise PermissionDenied("This account was made in another class, whose teachers manage it.")
    return enrolment


def learner_of(classroom: Classroom, learner_id: int) -> Enrolment | Departure:
    """Those who have left still have results."""
    left = classroom.departures.filter(learner__pk=learner_id).first()
    return left or enrolment_of(classroom, learner_id)


def passage_of(classroom: Classroom, passage_id: int) -> Passage:
    passages = Passage.objects.select_related("job").defer("text")
    return get_object_or_404(passages, pk=passage_id, bank_id=classroom.own_bank_id)


def item_of(classroom: Classroom, item_id: int) -> Item:
    """An original that the class has forked stands for the fork."""
    fork = Item.objects.filter(bank=classroom.own_bank_id, forked_from__pk=item_id).first()
    items = Item.objects.filter(bank__classrooms=classroom).exclude(status=Item.Status.RETIRED)
    return fork or get_object_or_404(items, pk=item_id)
