"""Share out the belief in each pronoun's antecedent, and keep those that have nearly all of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from generation.language.taxonomy import Taxonomy
from generation.reading.pronouns import salience, search
from generation.reading.pronouns.mentions import Mention, find_mentions
from generation.reading.statements import Antecedent, Place, Statement

# Noun phrases and their shares. What is short of 1 is the belief that it is none of them.
type Belief = dict[Mention, float]
type Beliefs = Mapping[Mention, Belief]

_LIKELY, _SURE = 0.7, 0.8
_SETTLED = 0.95
_PER_REPEAT = 0.4  # so that a run of "she… she… she" does not drown the other woman
_AGREES = 0.3  # the least fit
_NEGLIGIBLE = 0.005
_ANTICIPATED_STEPS = 1  # a subject still to come counts as the search's second find


def find_antecedents(
    statements: Sequence[Statement], taxonomy: Taxonomy
) -> dict[Place, Antecedent]:
    """For the pronouns that have a likely one. A question loses rank by any doubt that is left."""
    return {
        place: Antecedent(noun.place, belief[noun])
        for place, belief in weigh_antecedents(statements, taxonomy).items()
        if (noun := likely_in(belief))
    }


def likely_in(belief: Belief) -> Mention | None:
    return next((noun for noun, share in belief.items() if share >= _LIKELY), None)


def weigh_antecedents(statements: Sequence[Statement], taxonomy: Taxonomy) -> dict[Place, Belief]:
    """A pronoun that leans on an earlier one inherits its doubts."""
    mentions = find_mentions(statements, taxonomy)
    beliefs: dict[Mention, Belief] = {}
    for own in mentions:
        beliefs |= {each: {each: 1} for each in own if each.name}
        for pronoun in own:
            if pronoun.kind in pronoun.fits:
                beliefs[pronoun] = _believe(pronoun, mentions, beliefs)
    return {each.place: belief for each, belief in beliefs.items() if each.kind}


def _believe(pronoun: Mention, mentions: Sequence[Sequence[Mention]], beliefs: Beliefs) -> Belief:
    assert pronoun.kind
    own, shifted = mentions[pronoun.place.statement], pronoun.statement.shifted
    # Of two at one place, the later is the whole list: "Tom and Mia hurt themselves".
    at: dict[int | None, Mention] = {each.token.position: each for each in own}
    if pronoun.token.position in shifted:
        person = at.get(shifted[pronoun.token.position])
        return beliefs.get(person, {}) if person else {}
    if pronoun.token.is_reflexive:
        subject = at.get(binder.position) if (binder := search.binder(pronoun)) else None
        agrees = subject and subject.fits.get(pronoun.kind, 0) >= _AGREES
        return beliefs.get(subject, {}) if subject and agrees else {}
    weighed = _weighed(pronoun, mentions, beliefs)
    return _share_out(pronoun, weighed, _barred(pronoun, own, beliefs), beliefs)


def _weighed(
    pronoun: Mention, mentions: Sequence[Sequence[Mention]], beliefs: Beliefs
) -> Iterator[tuple[Mention, float]]:
    assert pronoun.kind
    fits = {each: each.fits.get(pronoun.kind, 0) for each in search.candidates(pronoun, mentions)}
    latest = max((each.place for each, fit in fits.items() if fit >= _AGREES), default=None)
    steps = 0.0
    met: Counter[str] = Counter()
    for candidate, fit in fits.items():
        if fit:
            belief = beliefs.get(candidate, {})
            name = max(belief, key=belief.__getitem__).name if belief else ""
            fit *= _PER_REPEAT ** met[name]
            weight = salience.weigh(pronoun, candidate, steps, candidate.place == latest)
            yield candidate, fit * weight
            steps += fit
            met[name] += bool(name)
    subject = search.anticipated(pronoun)
    for candidate in mentions[pronoun.place.statement]:
        if candidate.token == subject and not candidate.kind:
            weight = salience.weigh(pronoun, candidate, _ANTICIPATED_STEPS, is_latest=False)
            yield candidate, candidate.fits.get(pronoun.kind, 0) * weight


def _barred(pronoun: Mention, own: Sequence[Mention], beliefs: Beliefs) -> dict[str, float]:
    """How surely each name is ruled out. A speaker would have said "I", and "you" to a listener."""
    disjoint = search.disjoint(pronoun)
    barred: dict[str, float] = {}
    for mention in own:
        is_talking = pronoun.is_spoken and len(mention.path) == 2 and not mention.is_spoken
        if mention.token in disjoint or is_talking:
            for noun, share in beliefs.get(mention, {}).items():
                barred[noun.name] = max(share, barred.get(noun.name, 0))
    return barred


def _share_out(
    pronoun: Mention,
    weighed: Iterator[tuple[Mention, float]],
    barred: Mapping[str, float],
    beliefs: Beliefs,
) -> Belief:
    """Mentions of one name pool their weights, and the heaviest stands for them."""
    by_name: defaultdict[str, Belief] = defaultdict(lambda: defaultdict(float))
    total = salience.weigh_nothing(pronoun)
    for candidate, weight in weighed:
        total += weight
        for noun, share in beliefs.get(candidate, {}).items():
            lost = weight * share * barred.get(noun.name, 0)
            by_name[noun.name][noun] += weight * share - lost
            total -= lost
    shares = {
        max(each, key=each.__getitem__): sum(each.values()) / total for each in by_name.values()
    }
    # A reader settles on a clear winner, and does not carry its small doubts from word to word.
    settled = {noun: max(share, _SETTLED) for noun, share in shares.items() if share >= _SURE}
    return settled or {noun: share for noun, share in shares.items() if share > _NEGLIGIBLE}
