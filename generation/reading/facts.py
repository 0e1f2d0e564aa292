"""Tell each clause of a statement as a sentence of its own, and parse that."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from generation.language.sentence import Parser, Sentence, Token
from generation.reading.clauses import SUBJECTS
from generation.reading.referring import Context, Telling
from generation.reading.simplifying import Clause, Origin, find_clauses
from generation.reading.wording import capitalised, join

_SHORTEST, _LONGEST = 3, 45  # words


@dataclass(frozen=True, eq=False)
class Fact:
    sentence: Sentence
    statement: int
    origin: Origin | None  # None for a statement as it stands
    speaker: str = ""  # it is true only according to them
    loose: frozenset[str] = frozenset()  # pronouns whose noun is not known
    replaced: int = 0  # pronouns
    least_belief: float = 1  # in the nouns that replaced them
    is_shortened: bool = False
    misread: int = 0  # words whose head is not the one that they had in the statement


class _Told(NamedTuple):
    text: str
    clause: Clause
    telling: Telling
    speaker: str


def find_facts(context: Context, statements: Iterable[int], parser: Parser) -> Iterator[Fact]:
    told = [each for number in statements for each in _tell(context, number)]
    parsed = parser.parse(each.text for each in told)
    for (_, clause, telling, speaker), sentences in zip(told, parsed, strict=True):
        if len(sentences) == 1 and _reads_the_same(sentences[0], clause):
            yield Fact(
                sentences[0],
                telling.statement,
                clause.origin,
                speaker,
                frozenset(telling.loose),
                len(telling.beliefs),
                min(telling.beliefs, default=1),
                clause.is_shortened,
                _misread(sentences[0], telling.sentence),
            )


def _tell(context: Context, number: int) -> Iterator[_Told]:
    sentence = context.statements[number].sentence
    for clause in find_clauses(sentence):
        telling = Telling(context, number)
        speaker = join(sentence, telling.subject(clause.speaker, None)) if clause.speaker else ""
        words = telling.subject(clause.subject, clause.without) + telling.words(clause.predicate)
        # "Mia spoke" may only stand in for speech that could not be reported.
        if _SHORTEST <= len(words) <= _LONGEST and not (
            clause.verb and clause.verb.text == "spoke"
        ):
            text = capitalised(join(sentence, words)).removesuffix(".")
            yield _Told(f"{text} .", clause, telling, speaker)


def _reads_the_same(fact: Sentence, clause: Clause) -> bool:
    """If the parser finds another main verb the second time, one of its readings is wrong."""
    root, subjects = fact.root, fact.children(fact.root, *SUBJECTS)
    lemmas = {clause.verb.lemma, clause.verb.text} if clause.verb else {"be"}
    is_same_verb = bool(lemmas & {root.lemma, root.text})
    is_statement = len(subjects) == 1 and subjects[0].position < root.position
    return is_same_verb and is_statement and not any(_is_stray(fact, t) for t in fact.tokens)


def _is_stray(fact: Sentence, token: Token) -> bool:
    """A relative pronoun with no relative clause: "Whose record was broken"."""
    above = {each.relation for each in fact.path_to_root(token)}
    return token.tag[:1] == "W" and not above & {"advcl", "ccomp", "pcomp", "relcl", "xcomp"}


def _misread(fact: Sentence, statement: Sentence) -> int:
    heads = defaultdict(set)
    for token in statement.tokens:
        heads[token.text.lower()].add(statement.head_of(token).text.lower())
    return sum(
        fact.head_of(token).text.lower() not in heads[token.text.lower()]
        for token in fact.tokens
        if token.text.lower() in heads and token.relation not in ("ROOT", "det", "punct", *SUBJECTS)
    )
