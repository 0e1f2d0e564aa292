from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import Q

from itembank.models import Bank, Passage
from tutor.accounts.models import User
from tutor.classes.assigning import MOST_QUESTIONS, Source
from tutor.classes.models import Assignment, Classroom
from tutor.desk.forms.widgets import LongSelect, date_input
from tutor.desk.lookups import numbers
from tutor.practice.topics import TOPICS

USUAL_SIZE = 10
_TEXTS_LISTED = 100  # an older one is assigned from its own page


def _size_field(help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label="Number of questions",
        help_text=help_text,
        min_value=1,
        max_value=MOST_QUESTIONS,
        required=False,
    )


def _due_field() -> forms.DateField:
    return forms.DateField(
        label="Due on",
        help_text="To the end of that day, in the class’s time zone.",
        widget=date_input(),
    )


def _check_not_past(due_on: date, classrooms: Iterable[Classroom]) -> None:
    for classroom in classrooms:
        if due_on < classroom.today:
            raise forms.ValidationError(
                f"That day is over for {classroom}, whose time zone is {classroom.time_zone}."
            )


class NewAssignmentForm(forms.Form):
    """Its cleaned data are the arguments of `assigning.assign`."""

    source = forms.TypedChoiceField()
    size = _size_field(
        "From a text, the best are taken. If you leave this empty, a text gives all of its "
        f"approved items, and anything else gives {USUAL_SIZE}."
    )
    is_adaptive = forms.BooleanField(
        label="Adaptive: choose each learner’s questions to suit them", required=False
    )
    is_typed = forms.BooleanField(
        label="Harder: learners type the missing word, and see no options", required=False
    )
    classrooms = forms.TypedMultipleChoiceField()
    due_on = _due_field()

    def __init__(self, data: Any, teacher: User, classroom: Classroom, text: str) -> None:
        initial = {
            "source": f"text-{text}",
            "classrooms": [classroom.pk],
            "due_on": classroom.today + timedelta(days=7),
        }
        super().__init__(data, initial=initial)
        taught = list(teacher.classes_taught.order_by("name"))
        classes = {str(each.pk): each for each in taught if not each.is_archived}
        groups = {
            "Texts": _texts(taught, classroom, text),
            "Banks": _banks(taught),
            "Topics": {f"topic-{t}": (str(n), Source(str(n), topic=t)) for t, n in TOPICS.items()},
        }
        sources = {key: source for group in groups.values() for key, (_, source) in group.items()}
        choices = [
            (name, [(key, label) for key, (label, _) in group.items()])
            for name, group in groups.items()
            if group
        ]
        self.fields["source"] = forms.TypedChoiceField(
            label="Questions from",
            choices=[("", "Choose…"), *choices],
            coerce=sources.get,
            widget=LongSelect,
        )
        self.fields["classrooms"] = forms.TypedMultipleChoiceField(
            label="Classes",
            choices=[(id_, each.name) for id_, each in classes.items()],
            coerce=classes.get,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Choose at least one class."},
        )

    def clean_due_on(self) -> date:
        due_on: date = self.cleaned_data["due_on"]
        _check_not_past(due_on, self.cleaned_data.get("classrooms", []))
        return due_on

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and (data["is_adaptive"] or not data["source"].passage_id):
            data["size"] = data["size"] or USUAL_SIZE


class ChangeAssignmentForm(forms.Form):
    title = forms.CharField(max_length=200)
    size = _size_field("Leave it empty for all of the text’s approved items.")
    due_on = _due_field()

    def __init__(self, data: Any, assignment: Assignment) -> None:
        super().__init__(
            data, initial={name: getattr(assignment, name) for name in self.base_fields}
        )
        self._assignment = assignment
        if assignment.is_adaptive or not assignment.passage_id:
            self.fields["size"].required, self.fields["size"].help_text = True, ""

    def clean_due_on(self) -> date:
        due_on: date = self.cleaned_data["due_on"]
        if due_on != self._assignment.due_on:
            _check_not_past(due_on, [self._assignment.classroom])
        return due_on


type _Labelled = dict[str, tuple[str, Source]]


def _texts(taught: list[Classroom], here: Classroom, wanted: str) -> _Labelled:
    """The latest of all the teacher's classes, and the one that was asked for."""
    classes = {each.own_bank_id: each for each in taught}
    texts = Passage.objects.filter(bank__in=classes).order_by("-pk")
    rows = texts.values_list("pk", "title", "bank")
    asked_for = rows.filter(pk__in=numbers([wanted]))
    return {
        f"text-{id_}": (
            title if classes[bank] == here else f"{title} ({classes[bank]})",
            Source(title, bank, id_),
        )
        for id_, title, bank in (*asked_for, *rows[:_TEXTS_LISTED])
    }


def _banks(taught: list[Classroom]) -> _Labelled:
    """Not another teacher's shared bank, whose owner could then change these classes' grades."""
    used = Classroom.banks.through.objects.filter(classroom__in=taught).values("bank")
    banks = Bank.objects.filter(Q(starter_id__isnull=False) | Q(pk__in=used)).order_by("name")
    own = {each.own_bank_id: f"Items of {each}" for each in taught}
    titles = {id_: own.get(id_, name) for id_, name in banks.values_list("pk", "name")}
    return {f"bank-{id_}": (title, Source(title, id_)) for id_, title in titles.items()}
