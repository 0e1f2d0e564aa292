"""Say who or what each pronoun is, so that a fact can stand without its neighbours."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generation.language.sentence import AUXILIARIES, Sentence, Token
from generation.reading.cast import Cast
from generation.reading.clauses import SUBJECTS, clause_of, is_many, subject_of
from generation.reading.pronouns.pleonastic import is_pleonastic
from generation.reading.statements import Antecedent, Place, Statement
from generation.reading.trimming import core, is_set_off
from generation.reading.wording import Word, in_full, join, third_person

WRITER = "the writer"

_WRITER_AGAIN = {"i": "they", "me": "them", "my": "their", "myself": "themselves"}
_POINTING = frozenset("a an that these this those".split())
_SAME = frozenset("amod case compound det nmod nummod poss punct".split())


class Context(NamedTuple):
    statements: Sequence[Statement]
    antecedents: Mapping[Place, Antecedent]
    cast: Cast

    def at(self, place: Place) -> Token:
        return place.token_in(self.statements)


class Telling:
    """One fact as it is put into words. A pronoun may stay once its noun has been said."""

    def __init__(self, context: Context, statement: int, naming: Sequence[Place] = ()) -> None:
        """`naming` are the nouns that it is a part of the name of, and so must not name again."""
        self.context, self.statement = context, statement
        self.sentence, self.cast = context.statements[statement].sentence, context.cast
        self.naming = naming
        self.said: set[str] = set()
        self.loose: set[str] = set()  # pronouns whose noun is not known
        self.beliefs: list[float] = []  # in each noun that was put for a pronoun

    def subject(self, head: Token, without: Token | None) -> list[Word]:
        """ "A widow who…" is "the widow" in a fact of her own."""
        sentence = self.sentence
        head = _by_name(sentence, head)
        if without is None:
            return self.words(core(sentence, head))
        left_out = [without, *sentence.children(head, "cc", "conj", "relcl")]
        return self.words([_definite(each, head) for each in core(sentence, head, left_out)])

    def words(self, words: Sequence[Word]) -> list[Word]:
        return [word if isinstance(word, str) else self._word(word) for word in words]

    def _word(self, token: Token) -> Word:
        if token.tag in ("PRP", "PRP$") and not self.cast.is_name(self.sentence, token):
            return self._pronoun(token)
        if self._is_writers_verb(token):
            spelt = token._replace(text=in_full(self.sentence, token))
            plural = {"am": "are", "was": "were"}.get(spelt.text, spelt.text)
            return plural if "they" in self.said else third_person(spelt)
        if token.is_noun:
            is_subject = token.relation in SUBJECTS and not self.sentence.dependents(token)
            if is_subject and (pronoun := self._pronoun_for(token)):
                return pronoun
            self.said.add(token.text.lower())
        return self.cast.plain(self.sentence, token)

    def _pronoun(self, token: Token) -> Word:
        word = token.text.lower()
        if word in _WRITER_AGAIN and not self.context.statements[self.statement].is_reported:
            word, name, names, belief = _WRITER_AGAIN[word], WRITER, {WRITER}, 1.0
        elif (found := self._antecedent(token)) and found.place not in self.naming:
            name, belief = self._name(found.place), found.belief
            names = {self.context.at(found.place).text.lower(), name.lower()}
        else:
            if not is_pleonastic(self.sentence, token) and not self._may_be_subjects(token):
                self.loose.add(word)
            return word
        if names & self.said or token.is_reflexive:
            self.said.add(word)
            return word
        self.said |= names
        self.beliefs.append(belief)
        return name + ("'" if name.endswith("s") else "'s") if token.tag == "PRP$" else name

    def _antecedent(self, pronoun: Token) -> Antecedent | None:
        return self.context.antecedents.get(Place(self.statement, pronoun.position))

    def _may_be_subjects(self, pronoun: Token) -> bool:
        """In "Brazil changed its mind", "its" is as clear in a question as it is in the text."""
        subject = subject_of(self.sentence, clause_of(self.sentence, pronoun))
        if pronoun.tag != "PRP$" or not subject or subject.text.lower() not in self.said:
            return False
        return pronoun.text.lower() == ("their" if is_many(self.sentence, subject) else "its")

    def _pronoun_for(self, noun: Token) -> str:
        """ "When Tom woke, he ran" is told as "Tom ran when he woke"."""
        if noun.text.lower() in self.said:
            for each in self.sentence.tokens:
                found = self._antecedent(each) if each.relation in SUBJECTS else None
                if found and found.place == (self.statement, noun.position):
                    return each.text.lower()
        return ""

    def _name(self, place: Place) -> str:
        """The noun with what stands before it, and with "of": "the King of Spain"."""
        other = Telling(self.context, place.statement, [*self.naming, place])
        sentence = other.sentence
        head = _by_name(sentence, self.context.at(place))
        parts = sentence.dependents(head)
        extras = [p for p in parts if p.relation not in _SAME and p.lemma != "of"]
        extras += [p for p in parts if p.relation == "case" or p.position > head.position + 1]
        words = other.words([_definite(each, head) for each in core(sentence, head, extras)])
        self.loose |= other.loose
        return join(sentence, words)

    def _is_writers_verb(self, token: Token) -> bool:
        verb = self.sentence.head_of(token) if token.relation in AUXILIARIES else token
        is_first = token == self.sentence.first_verb(verb)
        while verb.relation == "conj" and not self.sentence.children(verb, *SUBJECTS):
            verb = self.sentence.head_of(verb)
        subjects = [each.text for each in self.sentence.children(verb, *SUBJECTS)]
        return is_first and token.tag in ("VBP", "VBD") and subjects == ["I"]


def _definite(token: Token, head: Token) -> Word:
    is_its_own = token.relation == "det" and token.head == head.position
    return "the" if is_its_own and token.text.lower() in _POINTING else token


def _by_name(sentence: Sentence, noun: Token) -> Token:
    """Lopez, for the mayor in "the mayor, Ana Lopez," and in "Ana Lopez, the mayor,"."""
    beside = [each for each in sentence.children(noun, "appos") if is_set_off(sentence, each)]
    beside += [sentence.head_of(noun)] * (noun.relation == "appos")
    names = (t for t in beside if t.tag == "NNP" and not sentence.children(t, "conj", "det"))
    return next(names, noun) if noun.tag == "NN" else noun
