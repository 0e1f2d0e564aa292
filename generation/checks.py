"""Run each configured model on a sentence whose analysis is known."""

from collections.abc import Iterator

from generation.errors import ModelUnavailableError
from generation.language.masked_lm import Slot
from generation.language.resources import MASKED_LM, Progress
from generation.prepositions.phrases import Triple, find_phrases
from generation.shelves import Shelves

_KNOWN = Slot("Our plans depend ", "on", " the weather.")


def check_models(shelves: Shelves, progress: Progress) -> Iterator[str]:
    store = shelves.store
    sentences = next(shelves.parser(progress).parse(["".join(_KNOWN)]))
    triples = [phrase.triple for sentence in sentences for phrase in find_phrases(sentence)]
    if triples != [Triple("depend", "on", "weather")]:
        raise ModelUnavailableError(f"The parser misread “{''.join(_KNOWN)}”: {triples}")
    yield f"{store.parser.title} ({store.name_of(store.parser)}): works"

    on, at = shelves.masked_lm(progress).log_probabilities([_KNOWN], ["on", "at"])[0]
    if not on > at:
        raise ModelUnavailableError("The language model prefers “depend at” to “depend on”.")
    yield f"{MASKED_LM.title} ({store.name_of(MASKED_LM)}): works"
