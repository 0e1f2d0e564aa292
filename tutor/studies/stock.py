"""Read items for a study to be built from."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean

from django.db.models import QuerySet

from itembank.content import Kind, Words, stored_options
from itembank.models import Item
from tutor.accounts.models import User
from tutor.studies.design.materials import Material
from tutor.studies.models import Rating, consenting_participants


def ratings_for(researcher: User) -> QuerySet[Rating]:
    """By real experts, in the researcher's own studies."""
    raters = consenting_participants().filter(study__researcher=researcher)
    return Rating.objects.filter(rater__in=raters.filter(user__origin=User.Origin.REAL))


def usable(items: QuerySet[Item]) -> QuerySet[Item]:
    return items.filter(status=Item.Status.APPROVED).exclude(kind=Kind.TYPED)


def read_materials(items: QuerySet[Item]) -> list[Material]:
    rows = items.values_list(
        *"current bank fingerprint current__stem current__stored_options usage difficulty".split(),
        *"usage__head usage__key usage__object".split(),
    )
    materials = []
    for version, bank, sentence, stem, stored, usage, difficulty, *lemmas in rows.iterator():
        options, words = stored_options(stored), Words(*lemmas) if usage else None
        materials.append(Material(version, bank, sentence, stem, options, usage, words, difficulty))
    return materials


def rated_materials(items: QuerySet[Item], researcher: User) -> list[Material]:
    """In an order that depends only on their words, so that a seed draws the same anywhere."""
    ratings = defaultdict(list)
    for rating in ratings_for(researcher).select_related("item"):
        ratings[rating.item.version_id].append(rating)
    materials = sorted(read_materials(usable(items)), key=lambda m: (m.fingerprint, m.version))
    return [_rated(each, ratings[each.version]) for each in materials]


def _rated(material: Material, ratings: list[Rating]) -> Material:
    if not ratings:
        return material
    accepted = {option.id for option in material.options if option.is_accepted}
    judgements = [each for rating in ratings for each in rating.judgements]
    disputed = frozenset(j.option for j in judgements if j.is_right != (j.option in accepted))
    return replace(material, grade=fmean(each.grade for each in ratings), disputed=disputed)
