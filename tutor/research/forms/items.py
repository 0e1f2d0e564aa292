"""Choose the items that a study is built from."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from itembank.content import GENERATED_KINDS, GRIMM_TOPIC, Kind, Level
from itembank.models import LEVEL_CHOICES, Bank, Item
from itembank.starter import starter_bank
from tutor.accounts.models import User
from tutor.classes.models import Classroom
from tutor.practice.topics import TOPICS
from tutor.research.cohorts import ClassCohort, Filters, classes_shared_with


def banks_open_to(researcher: User) -> QuerySet[Bank]:
    of_classes = Q(pk__in=classes_shared_with(researcher).values("own_bank"))
    shared = Q(is_shared=True, starter_id=None) | Q(pk=starter_bank().pk)
    return Bank.objects.filter(shared | of_classes).order_by("pk")


def public_name(bank: Bank) -> str:
    """For a study's design, which is exported. A class's bank is named after the class."""
    classroom = Classroom.objects.filter(own_bank=bank).first()
    return ClassCohort(Filters(), classroom).name if classroom else bank.name


def bank_label(bank: Bank) -> str:
    return bank.name if (public := public_name(bank)) == bank.name else f"{bank} ({public})"


def _level(label: str, initial: Level) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=LEVEL_CHOICES, coerce=int, initial=initial.value
    )


class ItemsForm(forms.Form):
    banks = forms.ModelMultipleChoiceField(Bank.objects.none(), widget=forms.CheckboxSelectMultiple)
    kinds = forms.MultipleChoiceField(
        choices=[(kind.value, kind.capitalize()) for kind in GENERATED_KINDS],
        initial=[Kind.PREPOSITION.value],
        widget=forms.CheckboxSelectMultiple,
    )
    lowest = _level("From level", Level.A1)
    highest = _level("To level", Level.C2)
    topic = forms.ChoiceField(
        choices=[("", "Any"), *((code, n) for code, n in TOPICS.items() if code != GRIMM_TOPIC)],
        required=False,
    )

    def __init__(self, researcher: User, data: Any = None) -> None:
        super().__init__(data, initial={"banks": [starter_bank()]})
        self.researcher, self.open_banks = researcher, banks_open_to(researcher)
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = self.open_banks
                field.label_from_instance = bank_label  # type: ignore[method-assign,assignment]

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["highest"] < self.cleaned_data["lowest"]:
            self.add_error("highest", "This is below the first level.")

    @property
    def items(self) -> QuerySet[Item]:
        data = self.cleaned_data
        items = Item.objects.filter(bank__in=data["banks"], kind__in=data["kinds"])
        # What a class has mended or rejected is not taken from its original.
        forked = Item.objects.filter(bank__in=data["banks"], forked_from__isnull=False)
        items = items.exclude(pk__in=forked.values("forked_from"))
        if (data["lowest"], data["highest"]) != (Level.A1, Level.C2):
            items = items.filter(level__range=(data["lowest"], data["highest"]))
        return items.filter(topic=data["topic"]) if data["topic"] else items

    @property
    def drawn_from(self) -> str:
        data = self.cleaned_data
        banks = ", ".join(map(public_name, data["banks"]))
        levels = f"{Level(data['lowest']).name} to {Level(data['highest']).name}"
        return "; ".join(filter(None, (banks, ", ".join(data["kinds"]), levels, data["topic"])))
