"""What to call a speaker or a listener once "I" and "you" are gone."""

import re
from dataclasses import dataclass

from generation.language.sentence import Sentence, Token
from generation.reading.pronouns.forms import HE, ME, SHE, THEY, WE, YOU, Forms
from generation.reading.pronouns.genders import Gender, Genders

_BY_WORD = {word.lower(): forms for forms in (ME, WE, YOU, HE, SHE, THEY) for word in forms}
_BY_WORD["yourselves"] = YOU
_REST_OF_WORD = re.compile(r"(?:-\w+)+")
_BY_GENDER = {Gender.MALE: HE, Gender.FEMALE: SHE, None: None}


@dataclass(frozen=True)
class Person:
    name: str  # "the old man", or a pronoun
    head: int  # the offset of its head word in the name
    pronouns: Forms | None  # None if the gender is unknown

    @property
    def is_pronoun(self) -> bool:
        return self.name.lower() in _BY_WORD

    @property
    def nouns(self) -> Forms:
        """The name in place of each pronoun. It cannot stand for a reflexive."""
        name = re.sub(r"^an? ", "the ", self.name)
        return Forms(name, name, f"{name}'s", f"{name}'s", "")


def forms_of(token: Token) -> Forms | None:
    """The pronoun that it is a form of. "US" and "a coal mine" are not pronouns."""
    is_pronoun = token.pos == "PRON" or token.text in ("I", "me", "my", "you", "your")
    return _BY_WORD.get(token.text.lower()) if is_pronoun else None


def case_of(token: Token, is_subject: bool) -> int:
    """Which of the `Forms` a first- or second-person pronoun is."""
    word = token.text.lower().replace("yourselves", "yourself")
    if word == "you":
        return 0 if is_subject else 1
    return [each.lower() for each in _BY_WORD[word]].index(word)


def person_at(sentence: Sentence, head: Token, genders: Genders) -> Person:
    """Without what is only said about them: "Ann Lee" of "Ann Lee, a nurse from Leeds"."""
    if forms := forms_of(head):
        return Person("I" if head.text == "I" else head.text.lower(), 0, forms)
    phrase = _phrase(sentence, head)
    end = phrase[-1].end
    if rest := _REST_OF_WORD.match(sentence.text, end):  # "mother-in-law"
        end = rest.end()
    name = sentence.text[phrase[0].start : end].replace("\n", " ")
    if not keeps_capital(sentence, phrase[0]):
        name = name[0].lower() + name[1:]
    is_many = head.is_plural or any(t.relation == "cc" for t in phrase)
    pronouns = THEY if is_many else _BY_GENDER[genders.of(sentence, head)]
    return Person(name, head.start - phrase[0].start, pronouns)


def keeps_capital(sentence: Sentence, token: Token) -> bool:
    is_named = sentence.label_at(token) in ("PERSON", "NORP", "LANGUAGE") and token.pos != "DET"
    return is_named or token.pos == "PROPN" or token.text == "I" or token.text[1:].isupper()


def _phrase(sentence: Sentence, head: Token) -> list[Token]:
    phrase = [head]
    for child in sentence.dependents(head):
        is_close = child.relation == "appos" and child.position == head.position + 1
        is_part = child.lemma == "of" or child.relation in ("cc", "conj") or is_close
        if is_part or (child < head and child.relation not in ("punct", "ccomp")):
            phrase += sentence.subtree(child)
    return sorted(phrase)
