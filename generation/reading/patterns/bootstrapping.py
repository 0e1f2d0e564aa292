"""Turn a sentence that states a seed's fact into a pattern."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise, product

from generation.language.sentence import Sentence, Token
from generation.reading.patterns.matching import Tree, kind_of
from generation.reading.patterns.pattern import (
    ANSWER,
    TOP,
    Element,
    Pattern,
    Strength,
    is_verb_slot,
    literal,
    verb_slot,
)
from generation.reading.patterns.seeds import Seed
from generation.reading.questions import Phrase
from generation.vocabulary.forms import all_forms

type Span = tuple[Token, ...]

_VERB, _AUXILIARY = "verb", "auxiliary"
_WILDCARDS = 2  # "Hamlet *was* written *by* Shakespeare" needs both
_WILDCARD_WORDS = 5
_ARTICLE = re.compile(r"^(?:the|an?) ", re.IGNORECASE)


def bootstrap(seed: Seed, tree: Tree) -> Iterator[Pattern]:
    """Not yet validated, so with no precision."""
    for strength, terms in queries(seed).items():
        for spans in _permutations_in(tree.sentence, terms):
            if pattern := _rewritten(seed, strength, spans, tree):
                yield pattern


def queries(seed: Seed) -> dict[Strength, dict[str, list[str]]]:
    """For each strength, the elements to permute, each with the wordings that it may have."""
    texts = {ANSWER: seed.answer, **seed.phrases}
    weak = {slot: [_ARTICLE.sub("", text)] for slot, text in texts.items()}
    verbs = {_VERB: seed.verb, _AUXILIARY: seed.auxiliary}
    strong = weak | {name: [word] for name, word in verbs.items() if word}
    if not seed.verb:
        return {Strength.STRONG: strong, Strength.WEAK: weak}
    inflected = weak | {_VERB: sorted({seed.verb, *all_forms(seed.lemma, "VERB")})}
    return {Strength.STRONG: strong, Strength.INFLECTED: inflected, Strength.WEAK: weak}


def occurrences(sentence: Sentence, wordings: Collection[str]) -> list[Span]:
    """Like a search engine, this heeds neither case nor the punctuation between words."""
    wanted = {_letters(each) for each in wordings}
    words = [(token, text) for token in sentence.tokens if (text := _letters(token.text))]
    found = []
    for start, (first, _) in enumerate(words):
        so_far = ""
        for last, text in words[start:]:
            so_far += text
            if so_far in wanted:
                found.append(sentence.tokens[first.position : last.position + 1])
            if not any(each.startswith(so_far) for each in wanted):
                break
    return found


def _permutations_in(
    sentence: Sentence, terms: Mapping[str, list[str]]
) -> Iterator[dict[str, Span]]:
    """The elements side by side in any order, or with a wildcard between two of them."""
    for spans in product(*(occurrences(sentence, wordings) for wordings in terms.values())):
        positions = [token.position for span in spans for token in span]
        gaps = [gap for gap in _gaps(sentence, spans) if gap]
        is_permutation = len(gaps) <= _WILDCARDS and all(
            len(gap) <= _WILDCARD_WORDS for gap in gaps
        )
        if is_permutation and len(set(positions)) == len(positions):
            yield dict(zip(terms, spans, strict=True))


def _gaps(sentence: Sentence, spans: Collection[Span]) -> Iterator[list[Token]]:
    for before, after in pairwise(sorted(spans)):
        between = sentence.tokens[before[-1].position + 1 : after[0].position]
        yield [t for t in between if t.pos != "PUNCT" and t.lemma not in ("the", "a", "an")]


def _rewritten(
    seed: Seed, strength: Strength, spans: Mapping[str, Span], tree: Tree
) -> Pattern | None:
    sentence = tree.sentence
    if _VERB in spans and not is_verb_slot(verb_slot(spans[_VERB][0].tag)):
        return None  # "the fall of Rome"
    slots = {_head(span): name for name, span in spans.items()}
    texts = {token: _text(token, name) for token, name in slots.items()}
    # In "founded by Steve Jobs", "Steve" is no word of the pattern if the answer is "Jobs".
    gap = [token for each in _gaps(sentence, spans.values()) for token in each]
    words = [
        t for t in gap if not (t.relation in ("compound", "amod") and sentence.head_of(t) in slots)
    ]
    tokens = _connected(sentence, [*slots, *words])
    others = [token for token in tokens if token not in slots]
    if any(t in span for t in others for span in spans.values()):
        return None  # the parser has split a phrase
    if any(t.relation == "conj" and sentence.head_of(t) in tokens for t in tokens):
        return None  # a list says nothing of how its members are related
    if strength is Strength.WEAK and any(t.is_verb for t in others):
        return None
    places = {token.position: at for at, token in enumerate(tokens)}
    elements = tuple(
        Element(texts.get(t, literal(t.text)), t.relation, places[t.head])
        if t.head in places and t.head != t.position
        else Element(texts.get(t, literal(t.text)), TOP, at)
        for at, t in enumerate(tokens)
    )
    if _VERB in spans:
        return Pattern(seed.question_class, seed.template, elements, "", strength, 0)
    subject = tree.phrase(_head(spans["{NP}"]), tuple(tokens)) if "{NP}" in spans else None
    if not subject or (strength is Strength.WEAK and not _bears_weak_pattern(subject, seed)):
        return None
    return Pattern(
        seed.question_class, with_own_verb(seed), elements, kind_of(subject), strength, 0
    )


def _bears_weak_pattern(subject: Phrase, seed: Seed) -> bool:
    """The words "Lima, the capital" say what Lima is, but "Ito's car" not who made it."""
    kind = kind_of(subject)
    return kind.isupper() or (kind == "definite" and not seed.verb)


def with_own_verb(seed: Seed) -> str:
    """The question of a weak pattern: "Who wrote {NP}?"."""
    words = re.split("([ ?])", seed.template)
    return "".join(seed.verb if is_verb_slot(word) else word for word in words)


def _text(token: Token, name: str) -> str:
    return {_VERB: verb_slot(token.tag), _AUXILIARY: literal(token.text)}.get(name, name)


def _connected(sentence: Sentence, tokens: list[Token]) -> list[Token]:
    """With the words that link them, such as the "In" of "In 1876, Bell invented…"."""
    paths = [set(sentence.path_to_root(token)) for token in tokens]
    shared = set.intersection(*paths)
    top = next(token for token in sentence.path_to_root(tokens[0]) if token in shared)
    return sorted({top} | set.union(*paths) - shared)


def _head(span: Span) -> Token:
    inside = range(span[0].position, span[-1].position + 1)
    tops = [t for t in span if t.head not in inside or t.head == t.position]
    return next((token for token in reversed(tops) if token.pos != "PUNCT"), tops[0])


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
