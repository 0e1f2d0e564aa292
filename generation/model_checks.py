"""Run each configured model on a sentence whose analysis is known."""

from collections.abc import Iterator, Sequence

from generation.errors import ModelUnavailableError
from generation.language.masked_lm import Slot
from generation.language.progress import Progress, Say
from generation.language.resources import ALIGNER, ANSWERER, CHECKER, MASKED_LM, WORDNET, Resource
from generation.orders import Order
from generation.prepositions.phrases import Triple, find_phrases
from generation.reading.verifying import truth_of
from generation.shelves import Shelves
from generation.toolkit import round_trip
from generation.vocabulary.routes import choose_routes

_KNOWN = Slot("Our plans depend ", "on", " the weather.")
_SENTENCE = "".join(_KNOWN)
_TRANSLATED = Slot("My brother has bought a new ", "house", " in the city.")


def check_models(
    shelves: Shelves, pivots: Sequence[str], progress: Progress, say: Say
) -> Iterator[str]:
    store = shelves.store

    def works(resource: Resource) -> str:
        return f"{resource.title} ({store.name_of(resource)}): works"

    sentences = next(shelves.parser(progress).parse([_SENTENCE]))
    triples = [phrase.triple for sentence in sentences for phrase in find_phrases(sentence)]
    if triples != [Triple("depend", "on", "weather")]:
        raise ModelUnavailableError(f"The parser misread “{_SENTENCE}”: {triples}")
    yield works(store.parser)

    on, at = shelves.masked_lm(progress).log_probabilities([_KNOWN], [("on", "at")])[0]
    if not on > at:
        raise ModelUnavailableError("The language model prefers “depend at” to “depend on”.")
    yield works(MASKED_LM)

    if "large" not in shelves.wordnet(progress).synonyms("big", "ADJ"):
        raise ModelUnavailableError("The dictionary does not know that “big” is “large”.")
    yield works(WORDNET)

    (reply,) = shelves.answerer(progress).answer(["What do our plans depend on?"], [_SENTENCE])
    if "weather" not in reply.spans[0].text:
        raise ModelUnavailableError(f"The question answerer misread “{_SENTENCE}”.")
    yield works(ANSWERER)

    claims = [(_SENTENCE, f"The {each} matters to us") for each in ("weather", "price")]
    true, false = truth_of(claims, shelves.word_reader(CHECKER, progress))
    if not true > 0.5 > false:
        raise ModelUnavailableError(f"The fact checker misread “{_SENTENCE}”.")
    yield works(CHECKER)

    for chosen in choose_routes(shelves, pivots, (), progress, say):
        trip = round_trip(chosen, Order(), shelves, progress)
        if trip.substitutes([_TRANSLATED])[0].get(_TRANSLATED.word, 0) < 0.01:
            raise ModelUnavailableError(f"“House” did not come back from {trip.model}.")
        yield f"translation through {trip.pivot} ({trip.model}): works"

    if store.locate(ALIGNER):  # only the published recipe uses it
        words, other = "I bought a big house".split(), "I have purchased a large home".split()
        if shelves.aligner(progress).counterparts(words, 3, [other]) != ["large"]:
            raise ModelUnavailableError("The word aligner does not match “big” with “large”.")
        yield works(ALIGNER)
