"""MCIGen's question source: move a question word to the front of a fact, in every way possible."""

from collections.abc import Iterator, Sequence

from generation.language.sentence import Sentence, Token
from generation.reading.cast import Cast
from generation.reading.clauses import SUBJECTS
from generation.reading.movement import find_sites
from generation.reading.predicates import CONDITIONS, link_of
from generation.reading.questions import Asks, Question
from generation.reading.sites import Site
from generation.reading.wording import Word, base_form, join, third_person

SOURCE = "transformation"

_DO = {"VBD": "did", "VBN": "did", "VBZ": "does"}
_LONG = 14  # words; such a question is also made without its last phrase or clause


def transform(sentence: Sentence, cast: Cast) -> Iterator[Question]:
    for site in find_sites(sentence, cast):
        gone = {each.position for each in site.gap}
        tokens = [cast.plain(sentence, t) for t in sentence.tokens[:-1] if t.position not in gone]
        versions = [tokens]
        if len(tokens) + len(site.opening) > _LONG and (last := _optional_end(sentence, site)):
            versions.append([each for each in tokens if each.position < last])
        for cut, version in enumerate(versions):
            is_subject = site.role == "subject"
            words = (_as_it_is if is_subject else _inverted)(sentence, site, version)
            text = join(sentence, [*site.opening, *words]).rstrip(",") + "?"
            after_gap = sum(each.position > max(gone) for each in version)
            features = {f"role: {site.role}": 1, "shortened": cut, "words after gap": after_gap / 5}
            yield Question(text, site.answer, site.asks, SOURCE, features)


def _as_it_is(sentence: Sentence, site: Site, tokens: Sequence[Token]) -> list[Word]:
    """ "The hens lay eggs" gives "What lays eggs?", but "How many hens lay eggs?"."""
    first, root = sentence.first_verb(sentence.root), sentence.root
    is_plural = site.asks in (Asks.HOW_MANY, Asks.HOW_MUCH) or str(site.opening[0]).endswith("s")
    if is_plural or (root.lemma == "be" and sentence.children(root, "attr")):
        return list(tokens)
    return [third_person(each) if each.position == first.position else each for each in tokens]


def _inverted(sentence: Sentence, site: Site, tokens: Sequence[Token]) -> list[Word]:
    """ "Tom drank the juice" gives "did Tom drink", and "Tom has drunk it" "has Tom drunk"."""
    first, root = sentence.first_verb(sentence.root), sentence.root
    placed: dict[int, Word] = {each.position: each for each in tokens}
    if site.verb:
        placed[site.answer.first if site.role == "aim" else root.position] = site.verb
    is_replaced = bool(site.verb) and site.role != "aim"
    if first != root or (root.lemma == "be" and not is_replaced):
        opening = placed.pop(first.position)
    else:
        (subject,) = sentence.children(root, *SUBJECTS)
        is_past = root.tag == "VBP" and subject.tag in ("NN", "NNP")  # "Tom put"
        is_many = bool(sentence.children(subject, "conj"))
        opening = "did" if is_past and not is_many else _DO.get(root.tag, "do")
        placed[root.position] = site.verb if site.verb and is_replaced else base_form(root)
    return [opening, *(placed[position] for position in sorted(placed))]


def _optional_end(sentence: Sentence, site: Site) -> int | None:
    """Where the last adjunct starts, if that is after the gap and all that the verb needs."""
    *before, last = [t for t in sentence.dependents(sentence.root) if t.relation != "punct"]
    start = sentence.subtree(last)[0].position
    is_adjunct = last.relation in ("advcl", "npadvmod", "prep")
    is_needed = link_of(sentence, last) in CONDITIONS or before[-1:] < [sentence.root]
    is_free = start > site.gap[-1].position and not site.verb
    return start if is_adjunct and is_free and not is_needed else None
