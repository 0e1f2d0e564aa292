"""Set up a study. The defaults are the papers' figures."""

import secrets
from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.conf import settings
from django.db.models import Q, QuerySet

from itembank.content import DISTRACTORS, GENERATED_KINDS, GRIMM_TOPIC, Kind, Level
from itembank.models import LEVEL_CHOICES, Bank, Item
from itembank.starter import starter_bank
from tutor.accounts.models import User
from tutor.practice.topics import TOPICS
from tutor.research.cohorts import classes_shared_with
from tutor.research.source_labels import source_label
from tutor.studies.design.comparison import VERSIONS, paired_items
from tutor.studies.design.materials import Material, Place, TooFewItemsError
from tutor.studies.design.rating import items_to_rate
from tutor.studies.design.retention import parallel_sets
from tutor.studies.design.sources import sources_among
from tutor.studies.models import Study
from tutor.studies.stock import rated_materials, read_materials, usable

_SAMPLED = 300  # of each bank's latest items, to see which sources it has
_CONSENT = """\
This study is about how people learn English. Taking part is your choice.

We record your answers, when you give them and how long they take, your first language, and how \
many similar questions you answer elsewhere in Clozewise. The researcher sees these under a code, \
and never sees your name. They may be published in that form.

You can leave at any time from the study’s page, without giving a reason. Your answers are then \
left out of all later results.

If you have a question, ask: """


def banks_open_to(researcher: User) -> QuerySet[Bank]:
    of_classes = Q(pk__in=classes_shared_with(researcher).values("own_bank"))
    shared = Q(is_shared=True, starter_id=None) | Q(pk=starter_bank().pk)
    return Bank.objects.filter(shared | of_classes).order_by("pk")


def _number(label: str, initial: int, least: int, most: int, hint: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, initial=initial, min_value=least, max_value=most, help_text=hint
    )


def _level(label: str, initial: Level) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=LEVEL_CHOICES, coerce=int, initial=initial.value
    )


class StudyForm(forms.Form):
    """Once it is valid, `study` and `places` are ready to be stored."""

    kind: ClassVar[Study.Kind]
    summary: ClassVar[str]

    title = forms.CharField(max_length=100, help_text="Participants see it.")
    consent = forms.CharField(
        label="Consent text",
        max_length=20_000,
        widget=forms.Textarea({"rows": 12, "dir": "auto"}),
        help_text="A start, to adapt to what your ethics board requires. It cannot change later.",
    )
    needs_guardian = forms.BooleanField(label="A guardian must consent too", required=False)
    seed = forms.IntegerField(
        label="Random seed",
        min_value=0,
        max_value=2**31 - 1,
        initial=lambda: secrets.randbelow(1_000_000),
        help_text="The same seed and items give the same study.",
    )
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
        initial = {"banks": [starter_bank()], "consent": _CONSENT + researcher.name}
        super().__init__(data, initial=initial)
        self.researcher, self.open_banks = researcher, banks_open_to(researcher)
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = self.open_banks

    @property
    def sections(self) -> dict[str, list[forms.BoundField]]:
        about = [self[name] for name in ("title", "consent", "needs_guardian")]
        items = [self[name] for name in ("banks", "kinds", "lowest", "highest", "topic")]
        design = [field for field in self if field not in about + items]
        return {"Participants": about, "Items": items, "Design": [*design[1:], design[0]]}

    def clean(self) -> None:
        if self.errors:
            return
        stored = {f.name for f in Study._meta.fields} & self.cleaned_data.keys()
        self.study = Study(
            researcher=self.researcher,
            kind=self.kind,
            drawn_from=self._drawn_from(),
            **{name: self.cleaned_data[name] for name in stored},
        )
        try:
            self.places = self.design(rated_materials(self._items(), self.researcher))
        except TooFewItemsError as error:
            raise forms.ValidationError(str(error)) from error

    def design(self, materials: Sequence[Material]) -> list[Place]:
        raise NotImplementedError

    def _items(self) -> QuerySet[Item]:
        data = self.cleaned_data
        items = Item.objects.filter(bank__in=data["banks"], kind__in=data["kinds"])
        # What a class has mended or rejected is not taken from its original.
        forked = Item.objects.filter(bank__in=data["banks"], forked_from__isnull=False)
        items = items.exclude(pk__in=forked.values("forked_from"))
        if (data["lowest"], data["highest"]) != (Level.A1, Level.C2):
            items = items.filter(level__range=(data["lowest"], data["highest"]))
        return items.filter(topic=data["topic"]) if data["topic"] else items

    def _drawn_from(self) -> str:
        data = self.cleaned_data
        levels = f"{Level(data['lowest']).name} to {Level(data['highest']).name}"
        parts = ", ".join(map(str, data["banks"])), ", ".join(data["kinds"]), levels, data["topic"]
        return "; ".join(filter(None, parts))


class SessionsForm(StudyForm):
    starts_on = forms.DateField(
        label="First day",
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text="Optional. Somebody who enrols later begins on the day that they do.",
    )
    days_late = _number("Days that a session may be late", 3, 0, 60, "After that it is missing.")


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
            human_items, humans = (
                data["human_items"],
                rated_materials(bank.items.all(), self.researcher),
            )
            study.drawn_from += f"; {human_items} human-written in each group, from {bank}"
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
            found |= sources_among(
                read_materials(usable(bank.items.all()).order_by("-pk")[:_SAMPLED])
            )
        labels = {source: source_label(source) for source in found}
        labels |= {f"bank:{bank.pk}": f"Bank: {bank}" for bank in self.open_banks}
        self.labels = dict(sorted(labels.items(), key=lambda each: each[1]))
        for name in ("first_source", "second_source"):
            self.fields[name].choices = [("", "Choose…"), *self.labels.items()]  # type: ignore[attr-defined]

    def design(self, materials: Sequence[Material]) -> list[Place]:
        data, study = self.cleaned_data, self.study
        sources, counted = (
            [data["first_source"], data["second_source"]],
            study.length - study.warm_ups,
        )
        if len(set(sources)) < VERSIONS:
            raise forms.ValidationError("Choose two different sources.")
        if counted <= 0 or counted % VERSIONS:
            raise forms.ValidationError(
                "Each source gets half of the items after the warm-ups, so leave an even number."
            )
        study.groups, study.sources = VERSIONS, {each: self.labels[each] for each in sources}
        sizes = {name: data[name] for name in ("length", "warm_ups", "wrong_options")}
        confusions = settings.SHELVES.confusions
        return paired_items(materials, sources, confusions, study.random("items"), **sizes)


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
