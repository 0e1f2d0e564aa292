"""A form for each kind of study. The defaults are the papers' figures."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone

from itembank.content import DISTRACTORS
from itembank.models import Bank
from tutor.accounts.models import User
from tutor.research.forms.items import bank_label, public_name
from tutor.research.forms.studies import StudyForm
from tutor.research.source_labels import source_label
from tutor.studies.design.comparison import VERSIONS, paired_items
from tutor.studies.design.materials import Material, Place
from tutor.studies.design.rating import items_to_rate
from tutor.studies.design.retention import parallel_sets
from tutor.studies.design.sources import sources_among
from tutor.studies.models import Study
from tutor.studies.stock import rated_materials, read_materials, usable

_SAMPLED = 300  # of each bank's latest items, to see which sources it has
_LONGEST_WAIT = timedelta(days=366)  # usages are reserved from enrolment, and so for all of it


def _number(label: str, initial: int, least: int, most: int, hint: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, min_value=least, max_value=most, help_text=hint
    )


class SessionsForm(StudyForm):
    starts_on = forms.DateField(
        label="First day",
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text="Optional. Somebody who enrols later begins on the day that they do.",
    )
    days_late = _number("Days that a session may be late", 3, 0, 60, "After that it is missing.")

    def clean_starts_on(self) -> date | None:
        day: date | None = self.cleaned_data["starts_on"]
        if day and day > timezone.now().date() + _LONGEST_WAIT:
            raise forms.ValidationError("Choose a day within the next year.")
        return day


class RetentionForm(SessionsForm):
    kind = Study.Kind.RETENTION
    summary = "Three sessions, each of which follows up the mistakes of the one before."

    length = _number("Items in a session", 80, 2, 200)
    groups = _number("Groups", 5, 1, 20, "Each has its own first session, of equal difficulty.")
    controls = _number("Controls", 10, 0, 100, "Right answers that the next session follows up.")
    first_delay = _number("Days to the second session", 1, 1, 365)
    second_delay = _number("Days from the second to the third", 14, 1, 365)
    human_bank = forms.ModelChoiceField(
        Bank.objects.none(), label="Human-written items from", required=False, empty_label="None"
    )
    human_items = _number("How many of those in a first session", 11, 1, 100)
    gives_feedback = forms.BooleanField(
        label="Give feedback on each answer", initial=True, required=False
    )

    def design(self, materials: Sequence[Material]) -> list[Place]:
        data, study = self.cleaned_data, self.study
        study.delays = [data["first_delay"], data["second_delay"]]
        human_items, humans = 0, []
        if bank := data["human_bank"]:
            human_items = data["human_items"]
            humans = rated_materials(bank.items.all(), self.researcher)
            study.drawn_from += f"; {human_items} human-written a group, from {public_name(bank)}"
        if max(study.controls, human_items) >= study.length:
            raise forms.ValidationError(
                "A session must be longer than its controls, and than its human-written items."
            )
        sizes = {"length": study.length, "groups": study.groups, "human_items": human_items}
        return parallel_sets(materials, humans, study.random("items"), **sizes)


class ComparisonForm(SessionsForm):
    kind = Study.Kind.COMPARISON
    summary = "One test in two versions, which differ only in where the wrong options come from."

    first_source = forms.ChoiceField(label="Wrong options from")
    second_source = forms.ChoiceField(label="Against those from")
    wrong_options = _number("Wrong options in an item", DISTRACTORS, 1, DISTRACTORS)
    length = _number("Items", 32, 2, 200)
    warm_ups = _number("Of those, warm-up items", 2, 0, 20, "They are left out of the statistics.")
    gives_feedback = forms.BooleanField(label="Give feedback on each answer", required=False)

    def __init__(self, researcher: User, data: Any = None) -> None:
        super().__init__(researcher, data)
        found = {f"language:{code}" for code in settings.SHELVES.confusions.languages}
        for bank in self.open_banks:
            latest = usable(bank.items.all()).order_by("-pk")[:_SAMPLED]
            found |= sources_among(read_materials(latest))
        self._banks = {f"bank:{bank.pk}": bank for bank in self.open_banks}
        labels = {source: source_label(source) for source in found}
        labels |= {source: f"Bank: {bank_label(bank)}" for source, bank in self._banks.items()}
        choices = [("", "Choose…"), *sorted(labels.items(), key=lambda each: each[1])]
        for name in ("first_source", "second_source"):
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def design(self, materials: Sequence[Material]) -> list[Place]:
        data, study = self.cleaned_data, self.study
        sources = [data["first_source"], data["second_source"]]
        counted = study.length - study.warm_ups
        if len(set(sources)) < VERSIONS:
            raise forms.ValidationError("Choose two different sources.")
        if counted <= 0 or counted % VERSIONS:
            raise forms.ValidationError(
                "Each source gets half of the items after the warm-ups, so leave an even number."
            )
        study.groups, study.sources = VERSIONS, {each: self._label(each) for each in sources}
        sizes = {name: data[name] for name in ("length", "warm_ups", "wrong_options")}
        confusions = settings.SHELVES.confusions
        return paired_items(materials, sources, confusions, study.random("items"), **sizes)

    def _label(self, source: str) -> str:
        if not (bank := self._banks.get(source)):
            return source_label(source)
        if bank not in self.cleaned_data["banks"]:
            raise forms.ValidationError(f"To compare the options of “{bank}”, tick it under Banks.")
        return f"Bank: {public_name(bank)}"


class RatingForm(StudyForm):
    kind = Study.Kind.RATING
    summary = "Experts grade items and judge each option, blind to its source and to the key."

    length = _number("Items", 400, 1, 2_000, "Every expert rates the same ones.")
    with_spares = forms.BooleanField(
        label="Rate the spare wrong options too, which a comparison may use", required=False
    )

    def design(self, materials: Sequence[Material]) -> list[Place]:
        sizes = {name: self.cleaned_data[name] for name in ("length", "with_spares")}
        return items_to_rate(materials, self.study.random("items"), **sizes)


FORMS: dict[str, type[StudyForm]] = {
    form.kind.value: form for form in (RetentionForm, ComparisonForm, RatingForm)
}
