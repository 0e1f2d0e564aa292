"""Is a sentence good for carrying a gap, with the rest of its text out of sight?"""

import re

from generation.language.english import is_english
from generation.language.sentence import Sentence
from generation.language.unfit_words import COARSE, SENSITIVE

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_CONNECTIVES = frozenset(
    """
    also and besides but furthermore hence however instead moreover nevertheless nor or otherwise
    so still then therefore thus yet
    """.split()
)
_POINTERS = frozenset("former latter such that these this those".split())
_THIRD_PERSON = frozenset("he her him his it its she their them they".split())
_NOT_PROSE = re.compile(r"https?:|www\.|[<>{}|\\=@#*^~\[\]]")
_ENDING = re.compile(r"""[.!?…]["'”’)]*$""")

SHORTEST, LONGEST = 4, 40  # words


def fault_of(sentence: Sentence) -> str | None:
    """Why the sentence should not be put before a class, if there is a reason."""
    if not SHORTEST <= sentence.word_count <= LONGEST:
        return "too short" if sentence.word_count < SHORTEST else "too long"
    if not _is_whole(sentence):
        return "not a whole sentence"
    if sentence.text.isupper():
        return "all in capitals"
    if is_coarse(sentence):
        return "not fit for a class"
    if not is_english(sentence.text):
        return "not English"
    return None


def suitability(sentence: Sentence) -> float:
    """From 0 to 1. The best carriers fit a phone's screen and need no sentence before them."""
    words = sentence.word_count
    score = min(1.0, words / 7, (22 / words) ** 1.5)
    if leans_on_context(sentence):
        score *= 0.75
    if _first_word(sentence) in _THIRD_PERSON:
        score *= 0.9
    if not _ENDING.search(sentence.text) or _NOT_PROSE.search(sentence.text):
        score *= 0.6
    return score


def is_model_sentence(sentence: Sentence) -> bool:
    """The stricter test for a corpus's sentences, which no teacher chose."""
    text = sentence.text
    return (
        5 <= sentence.word_count <= 18
        and text[0].isupper()
        and text[-1] in ".?!"
        and not any(mark in text for mark in '"“”():;')
        and not leans_on_context(sentence)
        and not _mentions(sentence, SENSITIVE)
        and not is_coarse(sentence)
        and not _NOT_PROSE.search(text)
        and _is_whole(sentence)
    )


def is_coarse(sentence: Sentence) -> bool:
    return _mentions(sentence, COARSE)


def leans_on_context(sentence: Sentence) -> bool:
    """ "But this was too much for them." """
    return _first_word(sentence) in _CONNECTIVES or any(
        token.lemma in _POINTERS and token.relation in _SUBJECTS and token.tag != "WDT"
        for token in sentence.tokens
    )


def _is_whole(sentence: Sentence) -> bool:
    """A statement, a question or an order; not a heading or a piece of a broken line."""
    root = sentence.root
    first = next((character for character in sentence.text if character.isalnum()), "")
    if not root.is_verb or (first.islower() and not _ENDING.search(sentence.text)):
        return False
    if first.islower() and sentence.start > 0:  # the parser has split a sentence in two
        return False
    helpers = sentence.auxiliaries(root)
    if root.tag in {"VBG", "VB"} and sentence.children(root, *_SUBJECTS):
        return bool(helpers) or root.tag == "VB"
    if root.tag == "VB":
        return not any(helper.tag == "TO" for helper in helpers)
    return bool(sentence.children(root, *_SUBJECTS))


def _first_word(sentence: Sentence) -> str:
    return next((token.text.lower() for token in sentence.tokens if token.text.isalpha()), "")


def _mentions(sentence: Sentence, words: frozenset[str]) -> bool:
    return any(token.lemma in words or token.text.lower() in words for token in sentence.tokens)
