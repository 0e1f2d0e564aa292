"""The passage's own phrases as options, without any that may be the key under another name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, takewhile

from generation.language.sentence import Token
from generation.reading.answers import Answer
from generation.reading.asking import Asked
from generation.reading.cast import Sort
from generation.reading.clauses import SUBJECTS
from generation.reading.facts import Fact
from generation.reading.passage import Passage
from generation.reading.referring import WRITER
from generation.reading.sites import phrase_at
from generation.reading.wording import join, with_right_articles

_HEADS = ("attr", "conj", "dative", "dobj", "nsubj", "nsubjpass", "pobj", "poss")
_LONGEST = 10  # words
# A story may call anyone by one of these.
_ANYONE = frozenset(
    """
    boy child creature daughter fellow friend gentleman girl guest husband lad lady maiden man
    master people person son stranger traveller visitor wife woman youth
    """.split()
)


class Mentions:
    def __init__(self, passage: Passage, questions: Sequence[Asked]) -> None:
        self.passage = passage
        self._taxonomy = passage.cast.taxonomy
        self._by_shape: dict[str, list[Answer]] = defaultdict(list)
        self._roles: dict[str, set[tuple[str, str]]] = defaultdict(set)  # by head, as are the rest
        self._same: set[frozenset[str]] = set()
        self._apart: set[frozenset[str]] = set()
        found = [each.key for each in questions if each.key.shape != "noun"]
        for fact in passage.facts:
            nouns = list(_noun_phrases(fact, passage))
            self._note_relations(fact, [each.head for each in nouns])
            found += nouns
        for each in found:
            self._roles[each.head.lemma].add(each.role)
            if not (each.is_vague or WRITER in each.text or len(each.words) > _LONGEST):
                self._by_shape[each.shape].append(each)

    def like(self, asked: Asked) -> list[Answer]:
        """Of the key's shape, sort and number, the nearest first. Each head comes once."""
        key, found = asked.key, dict[str, Answer]()
        alike = (each for each in self._by_shape[key.shape] if _is_like(each, key))
        for each in sorted(alike, key=lambda each: abs(each.fact.statement - key.fact.statement)):
            found.setdefault(each.text if each.is_clause else each.head.lemma, each)
        return [each for each in found.values() if not self._may_be_right(each, asked)]

    def are_apart(self, one: Answer, other: Answer) -> bool:
        """They play different parts in one fact, so they are not the same."""
        return frozenset((one.head.lemma, other.head.lemma)) in self._apart

    def is_rival(self, lemma: str, key: Answer) -> bool:
        """It is in the key's own statement, or does what the key does somewhere else."""
        own = [
            *self.passage.statements[key.fact.statement].sentence.tokens,
            *key.fact.sentence.tokens,
        ]
        return any(each.lemma == lemma for each in own) or key.role in self._roles[lemma]

    def _may_be_right(self, other: Answer, asked: Asked) -> bool:
        key, heads = asked.key, frozenset((asked.key.head.lemma, other.head.lemma))
        if other.is_clause:
            shared = {*other.lemmas} & {*key.lemmas}
            is_near = abs(other.fact.statement - key.fact.statement) < 2
            return is_near or 2 * len(shared) > min(len(other.lemmas), len(key.lemmas))
        if len(heads) == 1 or heads in self._same or self.is_rival(other.head.lemma, key):
            return True
        if other.head.text.lower() in asked.words or _share_a_name(key, other):
            return True
        if key.sort == Sort.PERSON and heads & _ANYONE and not self.are_apart(key, other):
            return True
        return self._taxonomy.overlap(_noun(key), _noun(other))

    def _note_relations(self, fact: Fact, heads: Sequence[Token]) -> None:
        sentence = fact.sentence
        pairs = {frozenset((a.lemma, b.lemma)) for a, b in combinations(heads, 2)}
        if sentence.root.lemma in ("be", "become", "call", "name"):
            named = sentence.children(sentence.root, *SUBJECTS, "attr", "oprd", "dobj")
            self._same |= {frozenset((a.lemma, b.lemma)) for a, b in combinations(named, 2)}
        for token in sentence.tokens:  # "his daughter Madge", "the baker Tom"
            if token.relation in ("appos", "compound"):
                self._same.add(frozenset((token.lemma, sentence.head_of(token).lemma)))
        self._apart |= pairs


def dressed_as(other: Answer, key: Answer) -> str:
    """With the key's determiner, so that "a", "the" or "her" is no clue."""
    ours, its = _determiner(key), _determiner(other)
    if not its or other.is_name or other.is_clause:
        return other.text
    is_loose = its.tag == "PRP$" or (its.lemma != "the" and key.sort == Sort.PERSON)
    is_plain = other.words[-1].position == other.head.position and key.sort != Sort.PERSON
    word = ours.text if ours and is_plain else "the" if is_loose else its.text
    words = [word if each == its else each for each in other.words]
    return with_right_articles(join(other.phrase.sentence, words))


def _determiner(answer: Answer) -> Token | None:
    own = (each for each in answer.words if each.head == answer.head.position)
    return next((t for t in own if t.tag == "PRP$" or t.lemma in ("a", "an", "the")), None)


def _noun_phrases(fact: Fact, passage: Passage) -> Iterator[Answer]:
    for token in fact.sentence.tokens:
        if token.is_noun and token.relation in _HEADS:
            phrase = phrase_at(fact.sentence, token)
            if token.relation == "poss":  # without the "'s"
                phrase = phrase._replace(last=token.position)
            yield Answer(phrase, fact, passage.cast)


def _is_like(other: Answer, key: Answer) -> bool:
    if key.is_clause:
        return True
    is_same_style = other.is_name == key.is_name or key.sort in (Sort.PERSON, Sort.GROUP)
    is_same_number = other.is_plural == key.is_plural and other.is_list == key.is_list
    return other.sort == key.sort and is_same_style and (is_same_number or key.shape != "noun")


def _share_a_name(one: Answer, other: Answer) -> bool:
    """ "Dr Ana Lopez" and "Ana"; "the World Health Organization" and "the WHO"."""
    ones, others = (
        [each.text for each in answer.words if each.text[0].isupper()] for answer in (one, other)
    )
    initials = {"".join(word[0] for word in each) for each in (ones, others)}
    return bool({*ones} & {*others} or initials & {*ones, *others})


def _noun(answer: Answer) -> str:
    return name_of(answer).lower() if answer.is_name else answer.head.lemma


def name_of(answer: Answer) -> str:
    """ "New York", of "in old New York"."""
    before = [each for each in answer.words if each.position < answer.head.position]
    own = takewhile(lambda each: each.text[0].isupper() or each.text == "-", reversed(before))
    return answer.phrase.sentence.between(min([answer.head, *own]).position, answer.head.position)
