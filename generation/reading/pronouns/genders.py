"""Whether someone is "he" or "she", by their name or title or by how the passage speaks of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum

from generation.language.sentence import Sentence, Token
from generation.reading.clauses import SUBJECTS, clause_of, subject_of, whole_word
from generation.reading.pronouns import gendered_words as listed
from generation.reading.pronouns.forms import HE, SHE


class Gender(StrEnum):
    MALE = "he"
    FEMALE = "she"


_OF_PRONOUNS = dict.fromkeys(HE, Gender.MALE) | dict.fromkeys(SHE, Gender.FEMALE)
_OF_NOUNS = dict.fromkeys(listed.MALE_NOUNS, Gender.MALE) | dict.fromkeys(
    listed.FEMALE_NOUNS, Gender.FEMALE
)
_OF_NAMES = dict.fromkeys(listed.MALE_NAMES, Gender.MALE) | dict.fromkeys(
    listed.FEMALE_NAMES, Gender.FEMALE
)
_NAME_VOTES = 3  # "Ann Lee" says more about a later "Lee" than a pronoun nearby does
_LEAST_LEAD = 3  # times the other gender's votes


class Genders:
    def __init__(self, sentences: Sequence[Sentence], scraps: Sequence[Sentence] = ()) -> None:
        """`sentences` follow one another. Of the `scraps`, only the names are read."""
        self._votes: Counter[tuple[str, Gender]] = Counter()
        for sentence in (*sentences, *scraps):
            for noun in _singular_nouns(sentence):
                if noun.pos == "PROPN" and (gender := stated_gender(sentence, noun)):
                    self._votes[whole_word(sentence, noun), gender] += _NAME_VOTES
        for before, sentence in zip([None, *sentences], sentences, strict=False):
            self._votes.update(_pronoun_votes(before, sentence))

    def of(self, sentence: Sentence, noun: Token) -> Gender | None:
        """A thing may get one by chance, so ask only of what may be a person or an animal."""
        if stated := stated_gender(sentence, noun):
            return stated
        male, female = (self._votes[whole_word(sentence, noun), each] for each in Gender)
        if max(male, female) < max(1, _LEAST_LEAD * min(male, female)):
            return None
        return Gender.MALE if male > female else Gender.FEMALE


def stated_gender(sentence: Sentence, noun: Token) -> Gender | None:
    """As in "the old woman", "Mrs Lee", "Ann Lee", "Lee, his wife" and "his wife Lee"."""
    names = [*sentence.children(noun, "compound"), noun] if noun.pos == "PROPN" else []
    others = sentence.children(noun, "appos")
    if noun.relation == "appos":
        others.append(sentence.head_of(noun))
    found = [
        *(_OF_NOUNS.get(each.text.lower().rstrip(".")) for each in names[:-1][:1]),
        *(_OF_NAMES.get(each.text.lower()) for each in names[:1]),
        *(_of_noun(each) for each in (noun, *others)),
        *(_OF_NAMES.get(each.text.lower()) for each in names[1:-1]),
        _OF_NOUNS.get(whole_word(sentence, noun).removesuffix("-in-law")),
    ]
    return next(filter(None, found), None)


def _of_noun(noun: Token) -> Gender | None:
    word = noun.text.lower()
    if noun.pos == "NOUN" and word.endswith("man") and word not in ("human", "shaman", "caiman"):
        return Gender.FEMALE if word.endswith("woman") else Gender.MALE
    return _OF_NOUNS.get(word)


def _singular_nouns(sentence: Sentence) -> list[Token]:
    nouns = (t for t in sentence.tokens if t.is_noun and not t.is_plural)
    return [t for t in nouns if t.relation != "compound"]


def _pronoun_votes(before: Sentence | None, sentence: Sentence) -> Iterator[tuple[str, Gender]]:
    """As in "Omar scratched his head" or "Omar sat. He was tired", with nobody else about."""
    for pronoun in sentence.tokens:
        if not (gender := _OF_PRONOUNS.get(pronoun.text.lower())):
            continue
        home, subject = _likely_subject(before, sentence, pronoun)
        if not subject or subject not in _singular_nouns(home) or home.children(subject, "conj"):
            continue
        rivals = [(sentence, t) for t in sentence.tokens if t < pronoun]
        rivals += [(before, t) for t in before.tokens] if before else []
        # "Lee said he…"
        is_own_word = pronoun.position == subject.position + 2 and pronoun.relation in SUBJECTS
        is_bound = pronoun.is_reflexive or (is_own_word and home is sentence)
        if is_bound or not any(_is_rival(*each, subject, gender) for each in rivals):
            yield whole_word(home, subject), gender


def _likely_subject(
    before: Sentence | None, sentence: Sentence, pronoun: Token
) -> tuple[Sentence, Token | None]:
    verb = clause_of(sentence, pronoun)
    if pronoun.relation in SUBJECTS and verb == sentence.root:
        return (before, subject_of(before, before.root)) if before else (sentence, None)
    if pronoun.relation in SUBJECTS:
        subject = subject_of(sentence, clause_of(sentence, verb))
    elif pronoun.relation == "poss" or pronoun.is_reflexive:
        subject = subject_of(sentence, verb)
    else:
        subject = None
    return sentence, subject if subject and subject < pronoun else None


def _is_rival(sentence: Sentence, token: Token, subject: Token, gender: Gender) -> bool:
    if token.text.lower() == subject.text.lower() or token.relation in ("compound", "appos"):
        return False
    if token.pos == "PRON":
        return _OF_PRONOUNS.get(token.text.lower()) == gender and token.relation in SUBJECTS
    if not token.is_noun:
        return False
    is_named = token.pos == "PROPN" and token.relation != "pobj"
    return (stated_gender(sentence, token) or (gender if is_named else None)) == gender
