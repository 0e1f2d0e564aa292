"""Put words that were taken from a parsed sentence back together as text."""

import re
from collections.abc import Iterable

from generation.language.sentence import Sentence, Token
from generation.vocabulary.forms import all_forms, inflect, lemmas_of, suits_article

type Word = Token | str

_IN_FULL = {"n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_SINGULAR = {"are": "is", "am": "is", "were": "was", "have": "has", "do": "does"}


def join(sentence: Sentence, words: Iterable[Word]) -> str:
    """With the spacing of the source, and with contractions in full."""
    text, last = "", -2
    for word in words:
        if isinstance(word, str):
            text, last = f"{text} {word}", -2
            continue
        spelt = in_full(sentence, word)
        touches = last == word.position - 1 and sentence.text[word.start - 1] != " "
        is_glued = word.tag == "POS" or spelt == "," or (touches and spelt == word.text)
        text, last = text + " " * (not is_glued) + spelt, word.position
    return with_cannot(text.strip())


def in_full(sentence: Sentence, token: Token) -> str:
    """By its spelling where that is enough: the tagger is often misled by a curly apostrophe."""
    word = token.text.lower().replace("’", "'")
    verb = sentence.head_of(token)
    if token.is_verb and word == "'s":  # "He's going", "He's gone"
        return "has" if token.relation == "aux" and verb.tag != "VBG" else "is"
    if word == "'d":  # "I'd seen it", "I'd a dog", "I'd better go", "I'd go"
        has_object = bool(sentence.children(token, "dobj"))
        is_had = verb.tag in ("VBN", "VBD") or has_object or sentence.after(token).text == "better"
        return "had" if is_had else "would"
    if word in _BEFORE_NOT and sentence.after(token).text.lower() in ("n't", "n’t"):  # not "CA"
        return _BEFORE_NOT[word]
    return _IN_FULL.get(word, token.text)


def with_cannot(text: str) -> str:
    """ "Can't" in full is one word, but "can notice" and "the American not" are two."""
    return re.sub(r"\bcan not\b", "cannot", text)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def base_form(verb: Token) -> str:
    """The parser's lemma, unless the dictionary knows better."""
    word = verb.text.lower()
    known = word in all_forms(verb.lemma, "VERB") or not lemmas_of(word, "VERB")
    return verb.lemma if known else lemmas_of(word, "VERB")[0]


def third_person(verb: Token) -> str:
    """As it is after "who": "live" becomes "lives", and "were" "was"."""
    word = verb.text.lower()
    is_present = verb.tag in ("VBP", "VB") and word == verb.lemma
    return _SINGULAR.get(word) or (is_present and inflect(word, "VERB", "VBZ")) or word


def with_right_articles(text: str) -> str:
    def mend(found: re.Match[str]) -> str:
        return "a" if suits_article(found[1].lower(), "a ") else "an"

    return re.sub(r"\ban?(?= ([A-Za-z][a-z]+))", mend, text)


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+(?:[.,]\d+)*", text.lower())
