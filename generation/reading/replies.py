"""How far the answering model's reply bears out a key or an option."""

import math

from generation.language.answerer import Reply
from generation.reading.answers import Answer
from generation.reading.wording import words_of
from generation.vocabulary.forms import zipf

_FUNCTION_WORD_ZIPF = 6.1


def support(text: str, reply: Reply) -> float:
    """The probability that the answering model gives to this answer."""
    return sum(span.probability for span in reply.spans if is_same_answer(text, span.text))


def is_same_answer(one: str, other: str) -> bool:
    ones, others = (
        {
            word
            for word in words_of(each)
            if zipf(word) < _FUNCTION_WORD_ZIPF or word == each.lower()
        }
        for each in (one, other)
    )
    return 2 * len(ones & others) > min(len(ones), len(others)) > 0


def of_reply(key: Answer, reply: Reply) -> dict[str, float]:
    ours, its = set(words_of(key.text)), set(words_of(reply.spans[0].text))
    return {
        "support": (found := support(key.text, reply)),
        "doubt of the key": math.log(1.001 - min(1, found)) / 3,
        "best span": reply.spans[0].probability,
        "strength": reply.strength / 5,
        "words in common": 2 * len(ours & its) / (len(ours) + len(its) or 1),
    }
