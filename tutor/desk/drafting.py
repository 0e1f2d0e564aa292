"""Ask for a text's items on behalf of a class."""

from collections.abc import Iterable, Sequence

from generation.marked import Mark, kind_for
from generation.orders import Order
from generation.passages import start_drafting
from itembank.content import GENERATED_KINDS, Kind
from itembank.models import Passage
from tutor.classes.classrooms import first_languages, main_language
from tutor.classes.models import Classroom


def draft_for(
    classroom: Classroom,
    passage: Passage,
    kinds: Iterable[str] = (),
    words: Sequence[str] = (),
    marks: Sequence[Mark] = (),
) -> None:
    """Words that the teacher chose decide the kinds themselves."""
    chosen = [*words, *(mark.word for mark in marks)]
    order = Order(
        kinds=sorted({*map(kind_for, chosen)} or {*map(Kind, kinds)}),
        language=main_language(classroom),
        other_languages=first_languages(classroom),
        level=classroom.level,
        words=words,
    )
    banks = list(classroom.banks.values_list("pk", flat=True))
    start_drafting(passage, order, banks=banks, marks=marks)


def last_choice(classroom: Classroom) -> list[str]:
    """The kinds that were ticked for the class's latest text. At first, all of them."""
    drafted = classroom.own_bank.passages.exclude(job=None).order_by("-pk")
    state = drafted.values_list("job__state", flat=True).first() or {}
    went_by_words = state.get("marks") or state.get("words")
    return list(GENERATED_KINDS if went_by_words else state.get("kinds", GENERATED_KINDS))
