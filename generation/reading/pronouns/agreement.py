"""How well a noun suits "he", "she", "it" and "they", from 0 to 1."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from generation.language.sentence import Sentence, Token
from generation.language.taxonomy import Sense, Taxonomy
from generation.reading.clauses import SUBJECTS
from generation.reading.pronouns.forms import HE, IT, SHE, THEY
from generation.reading.pronouns.genders import Gender, Genders, stated_gender


class Kind(StrEnum):
    HE = "he"
    SHE = "she"
    IT = "it"
    THEY = "they"


type Fits = Mapping[Kind, float]

KINDS = {word: Kind(forms.subject) for forms in (HE, SHE, IT, THEY) for word in forms}
HUMAN_VERBS = frozenset(
    """
    say ask tell answer reply cry shout speak think know believe wonder decide want wish hope like
    love hate see hear listen watch laugh smile weep agree learn remember forget understand eat
    drink sleep marry
    """.split()
)

_BEINGS = ("person.n.01", "imaginary_being.n.01", "spiritual_being.n.01", "people.n.01")
_GROUPS = ("social_group.n.01", "animal_group.n.01", "people.n.01")
_TIMES = ("time_period.n.01", "time_unit.n.01")
ANYONE = frozenset("someone somebody anyone anybody everyone everybody nobody".split())
_MAY_BE_IT = frozenset("child baby infant creature being monster giant ghost spirit".split())
_PLURALS = frozenset("people police cattle folk both many several few others".split())


class Agreement:
    def __init__(self, sentences: Sequence[Sentence], taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        self._genders = Genders(sentences)
        words = [(sentence, token) for sentence in sentences for token in sentence.tokens]
        # The recogniser takes many a name for a place or a firm, but neither of those weeps.
        self._actors = {t.lemma for s, t in words if acts_as_person(s, t) and t.pos != "PRON"}
        self._people = {t.lemma for s, t in words if _label(s, t) == "PERSON"}

    def fits(self, sentence: Sentence, noun: Token) -> Fits:
        if noun.lemma in ANYONE:
            return {Kind.HE: 0.3, Kind.SHE: 0.2, Kind.THEY: 0.5}
        if noun.is_plural or noun.text.lower() in _PLURALS or _is_several(noun):
            is_time = self._taxonomy.is_a(noun.lemma, *_TIMES)
            return {Kind.THEY: 0.1 if is_time else 1, Kind.IT: 0.3 * (noun.pos == "PROPN")}
        person, thing = self._natures(sentence, noun)
        is_group = self._taxonomy.is_a(noun.lemma, *_GROUPS) or _label(sentence, noun) == "ORG"
        gender = self._genders.of(sentence, noun)
        # A gender that was only learnt from the passage may be wrong.
        doubt = 0 if stated_gender(sentence, noun) else 0.05
        he, she = {Gender.MALE: (1, doubt), Gender.FEMALE: (doubt, 1), None: (0.8, 0.4)}[gender]
        they = 0.3 * thing if is_group else 0.01 * person
        return {Kind.HE: he * person, Kind.SHE: she * person, Kind.IT: thing, Kind.THEY: they}

    def is_animate(self, noun: Token) -> bool:
        is_being = self._taxonomy.is_a(noun.lemma, *_BEINGS, *_GROUPS, "animal.n.01")
        return is_being or noun.pos in ("PROPN", "PRON") or noun.lemma in self._actors

    def _natures(self, sentence: Sentence, noun: Token) -> tuple[float, float]:
        """How likely it is to be called "he" or "she", and to be called "it"."""
        word, is_a = noun.lemma, self._taxonomy.is_a
        if word in _MAY_BE_IT:
            return 0.8, 0.5
        if noun.pos == "PROPN":
            return self._natures_of_name(sentence, noun)
        if stated_gender(sentence, noun) or is_a(word, *_BEINGS):
            return 1, 0.02
        if is_a(word, "animal.n.01"):
            return (1, 0.3) if word in self._actors else (0.5, 0.8)
        if word in self._actors or word == "one":
            return 0.1 if is_a(word, *_GROUPS) else 0.6, 0.8
        senses = self._taxonomy.senses(word)
        may_be_person = not senses or any(map(_is_kind_of_person, senses))
        if word.endswith(("er", "or")) and (noun.relation in SUBJECTS or may_be_person):
            return 0.4, 0.8  # WordNet's "burner" and "cutter" are tools
        return 0.1 if may_be_person else 0.0005, 0.2 if is_a(word, *_TIMES) else 1

    def _natures_of_name(self, sentence: Sentence, name: Token) -> tuple[float, float]:
        label, word = _label(sentence, name), name.lemma
        is_known = self._genders.of(sentence, name) is not None
        if stated_gender(sentence, name) or (is_known and word in self._actors | self._people):
            return 1, 0.02
        if word in self._people or (not label and self._taxonomy.is_a(word, *_BEINGS)):
            return 1, 0.1
        if is_known or word in self._actors:
            return 0.7, 0.5
        if label in ("DATE", "TIME"):
            return 0.01, 0.1
        is_place = label and name.relation == "pobj" and self._taxonomy.senses(word)
        return 0.02 if is_place else 0.6 if name.relation in SUBJECTS else 0.3, 0.8


def acts_as_person(sentence: Sentence, token: Token) -> bool:
    is_active_subject = token.relation == "nsubj"
    return is_active_subject and sentence.head_of(token).lemma in HUMAN_VERBS


def _is_kind_of_person(sense: Sense) -> bool:
    """WordNet also knows of people who were named Grove or Stone."""
    return sense.lexname() == "noun.person" and not sense.instance_hypernyms()


def _label(sentence: Sentence, token: Token) -> str:
    return sentence.label_at(token) if token.pos == "PROPN" else ""


def _is_several(token: Token) -> bool:
    return token.pos == "NUM" and token.text.isalpha() and token.lemma != "one"
