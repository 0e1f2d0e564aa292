"""Who and what a passage is about: which words are names, and of what sort of thing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum

from generation.language.sentence import Sentence, Token
from generation.language.taxonomy import Taxonomy
from generation.reading.pronouns.forms import HE, SHE
from generation.reading.statements import Antecedent, Place, Statement
from generation.vocabulary.forms import lemmas_of


class Sort(StrEnum):
    PERSON = "person"  # or anything that a story treats as one
    GROUP = "group"
    ANIMAL = "animal"
    PLACE = "place"
    TIME = "time"
    AMOUNT = "amount"
    THING = "thing"
    IDEA = "idea"


_BY_LABEL = {
    "PERSON": Sort.PERSON,
    **dict.fromkeys(("ORG", "NORP"), Sort.GROUP),
    **dict.fromkeys(("GPE", "LOC", "FAC"), Sort.PLACE),
    **dict.fromkeys(("DATE", "TIME"), Sort.TIME),
    **dict.fromkeys(("MONEY", "PERCENT", "QUANTITY", "CARDINAL"), Sort.AMOUNT),
}
# The first that a noun is a kind of.
_BY_ANCESTORS = {
    Sort.PERSON: "person.n.01 spiritual_being.n.01 imaginary_being.n.01 people.n.01 couple.n.01",
    Sort.ANIMAL: "animal.n.01",
    Sort.PLACE: """
        location.n.01 building.n.01 housing.n.01 room.n.01 establishment.n.04 facility.n.01
        geological_formation.n.01 body_of_water.n.01 land.n.04 road.n.01 vegetation.n.01
        building_complex.n.01 school.n.01 state.n.04 place_of_business.n.01 enclosure.n.01
    """,
    Sort.GROUP: "social_group.n.01",
    Sort.TIME: "time_period.n.01 time_unit.n.01 point.n.06",
    Sort.THING: "object.n.01 matter.n.03 body_part.n.01",
}
_HE_OR_SHE = frozenset((*HE, *SHE))


class Cast:
    def __init__(
        self,
        statements: Sequence[Statement],
        antecedents: Mapping[Place, Antecedent],
        taxonomy: Taxonomy,
    ) -> None:
        self.taxonomy = taxonomy
        self.counts: Counter[str] = Counter()  # of each lemma
        self._inside: set[str] = set()  # words as they are spelt where no capital is due
        self._labels: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in (each.sentence for each in statements):
            self.counts.update(token.lemma for token in sentence.tokens)
            self._inside |= {t.text for t in sentence.tokens if not sentence.opens_with(t)}
            for entity in sentence.entities:
                for token in sentence.tokens[entity.first : entity.last + 1]:
                    if token.text[0].isupper():
                        self._labels[token.text][entity.label] += 1

        self._characters = {
            noun.place.token_in(statements).text.lower()
            for pronoun, noun in antecedents.items()
            if pronoun.token_in(statements).text.lower() in _HE_OR_SHE and noun.belief > 0.8
        }

    def has_capital(self, sentence: Sentence, token: Token) -> bool:
        """Wherever it stands. The tagger alone takes an opening "Critics" for a name."""
        word = token.text
        if not sentence.opens_with(token) or not word.istitle() or word == "I":
            return word[0].isupper()
        if token.tag in ("DT", "IN", "PRP", "PRP$"):
            return False
        following = sentence.after(token)
        if token.relation == "compound" and following.text.istitle():
            return True
        if word.lower() in self._inside:
            return word in self._inside and token.pos == "PROPN"
        is_unknown = token.pos in ("PROPN", "NOUN", "ADJ") and not lemmas_of(word.lower())
        return word in self._inside or is_unknown or self.label(word) in ("GPE", "PERSON")

    def plain(self, sentence: Sentence, token: Token) -> Token:
        """As it is spelt in the middle of a sentence."""
        is_lowered = sentence.opens_with(token) and not self.has_capital(sentence, token)
        return token._replace(text=token.text.lower()) if is_lowered else token

    def is_name(self, sentence: Sentence, token: Token) -> bool:
        return self.has_capital(sentence, token) and token.pos != "PRON"

    def label(self, word: str) -> str:
        """The one that the recogniser gave it most often."""
        labels = self._labels.get(word)
        return labels.most_common(1)[0][0] if labels else ""

    def sort(self, sentence: Sentence, head: Token) -> Sort:
        measured = _BY_LABEL.get(sentence.label_at(head))
        if measured in (Sort.TIME, Sort.AMOUNT):
            return Sort(measured)
        if head.text.lower() in self._characters:
            return Sort.PERSON
        if self.is_name(sentence, head) and (label := self.label(head.text)):
            return _BY_LABEL.get(label, Sort.IDEA)
        return Sort.AMOUNT if head.pos == "NUM" else self.sort_of_noun(head.lemma)

    def sort_of_noun(self, noun: str) -> Sort:
        found = (
            s for s, names in _BY_ANCESTORS.items() if self.taxonomy.is_a(noun, *names.split())
        )
        return next(found, Sort.IDEA)
