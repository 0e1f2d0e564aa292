"""Ask for a subject, an object or what follows a preposition: who, what, when, where, how many."""

from collections.abc import Iterator
from itertools import pairwise

from generation.language.sentence import Sentence, Token
from generation.reading.cast import Cast, Sort
from generation.reading.clauses import SUBJECTS
from generation.reading.questions import Asks, Phrase
from generation.reading.sites import UNITS, Site, phrase_at
from generation.vocabulary.forms import inflect

_OF_TIME = frozenset("after around at before by during in on".split())
_OF_POSITION = frozenset(
    "above behind below beneath beside in inside into near on onto outside under".split()
)
_OF_PLACE = _OF_POSITION | {"across", "along", "around", "at", "throughout", "to", "within"}
_WHERE = {Sort.PLACE: _OF_PLACE, Sort.THING: _OF_POSITION}
_STRANDED = frozenset("about against as at by for from in into of on to with".split())
_KINDS_OF_PLACE = {
    "country": ("country.n.02", "state.n.04"),
    "city": ("city.n.01",),
    "continent": ("continent.n.01",),
    "river": ("river.n.01",),
}


def sites_of_object(sentence: Sentence, noun: Token, cast: Cast) -> Iterator[Site]:
    if noun.relation != "pobj":
        yield from sites_of_noun(sentence, noun, noun.relation, cast)
        return
    preposition, sort = sentence.head_of(noun), cast.sort(sentence, noun)
    word, governor = preposition.lemma, sentence.head_of(preposition)
    inner = "inner " * (governor.is_noun)
    top = governor if governor.pos == "ADP" else preposition  # "out of the box"
    whole = phrase_at(sentence, noun, top), sentence.subtree(top)
    if _is_one_end(sentence, preposition):
        return
    if word == "because" or (governor.lemma, word) == ("due", "to"):
        yield Site("cause", Asks.WHY, ["Why"], *whole)
    elif sort == Sort.TIME:
        if word in _OF_TIME:
            yield Site(f"{inner}time", Asks.WHEN, ["When"], *whole)
        elif word == "for" and noun.lemma in UNITS:
            yield Site(f"{inner}duration", Asks.HOW_LONG, ["How long"], *whole)
    else:
        if word in _WHERE.get(sort, ()):
            yield Site(f"{inner}place", Asks.WHERE, ["Where"], *whole)
        elif word == "from" and sort == Sort.PLACE:
            phrase = phrase_at(sentence, noun)
            yield Site(f"{inner}origin", Asks.WHERE, ["Where"], phrase, sentence.subtree(noun))
        is_idiom = noun.tag == "NN" and not sentence.dependents(noun) and word in ("at", "by", "in")
        is_where = sort == Sort.PLACE and word in _OF_PLACE | {"from"}
        if word in _STRANDED and not (is_idiom or is_where):
            yield from sites_of_noun(sentence, noun, f"{inner}after {word}", cast)


def sites_of_noun(sentence: Sentence, noun: Token, role: str, cast: Cast) -> Iterator[Site]:
    gap, entity = sentence.subtree(noun), sentence.entity_at(noun)
    rest = [cast.plain(sentence, each) for each in gap]
    for number in sentence.children(noun, "nummod") if noun.is_plural else ():
        count = phrase_at(sentence, number)
        if count.last < noun.position and not sentence.children(noun, "conj", "det", "poss"):
            # "How many ports did he open *to traders*?"
            tails = [] if role == "subject" else sentence.children(noun, "acl", "prep", "relcl")
            left = [sentence.subtree(each)[0].position for each in tails if each.lemma != "of"]
            moved = [each for each in rest if all(each.position < start for start in left)]
            counted = [each for each in moved if each.position > count.last]
            yield Site(role, Asks.HOW_MANY, ["How many", *counted], count, moved)
    if entity and entity.label == "PERCENT":
        counted = [each for each in rest if each.position > entity.last]
        share = Phrase(sentence, noun, gap[0].position, entity.last)
        yield Site(role, Asks.HOW_MUCH, ["What percentage", *counted], share, gap)
    elif entity and entity.label == "MONEY":
        yield Site(role, Asks.HOW_MUCH, ["How much"], phrase_at(sentence, noun), gap)
    elif sentence.root.lemma in ("last", "take") and role == "dobj" and noun.lemma in UNITS:
        yield Site("duration", Asks.HOW_LONG, ["How long"], phrase_at(sentence, noun), gap)
    elif noun.pos != "PRON" and not sentence.children(sentence.root, "expl"):
        opening = _question_word(sentence, noun, role, cast)
        asks = Asks.WHO if opening == "Who" else Asks.WHAT
        yield Site(role, asks, [opening], phrase_at(sentence, noun), gap)


def kind_of_name(sentence: Sentence, noun: Token, cast: Cast) -> str:
    """ "Country" for "Peru", or "" if it is not known."""
    if not cast.is_name(sentence, noun):
        return ""
    if cast.sort(sentence, noun) != Sort.PLACE:
        return "language" * (cast.label(noun.text) == "LANGUAGE")
    name = " ".join(each.lemma for each in [*sentence.children(noun, "compound"), noun])
    return next((k for k, its in _KINDS_OF_PLACE.items() if cast.taxonomy.is_a(name, *its)), "")


def _is_one_end(sentence: Sentence, preposition: Token) -> bool:
    """Of "from 5 to 9" or "from side to side", neither half can be asked for alone."""
    ends = [t.lemma for t in sentence.tokens if t.relation == "prep" and t.lemma in ("from", "to")]
    return preposition.lemma in ends and ("from", "to") in pairwise(ends)


def _question_word(sentence: Sentence, noun: Token, role: str, cast: Cast) -> str:
    sort, is_many = cast.sort(sentence, noun), bool(sentence.children(noun, "conj"))
    if role == "attr":  # "Who is Ana Lopez?", but "What did she become?"
        (subject,) = sentence.children(sentence.root, *SUBJECTS)
        is_someone = sort == Sort.PERSON and sentence.root.lemma == "be"
        return "Who" if is_someone and "PROPN" in (subject.pos, noun.pos) else "What"
    if role == "oprd":
        return "What"
    if kind := kind_of_name(sentence, noun, cast):
        return f"Which {inflect(kind, 'NOUN', 'NNS') if is_many else kind}"
    is_acting = role == "after by" or (noun.relation == "nsubj" and sentence.root.lemma != "be")
    return "Who" if sort == Sort.PERSON or (sort == Sort.GROUP and is_acting) else "What"
