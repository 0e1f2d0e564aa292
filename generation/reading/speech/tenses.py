"""Move a spoken sentence's verbs, and its words for time and place, to the reporter's view."""

import re

from generation.language.sentence import AUXILIARIES, Sentence, Token
from generation.reading.clauses import own_subject
from generation.vocabulary.forms import inflect, lemmas_of

type Words = dict[Token, str]  # what is written for each token, in the order of writing

_PAST_MODALS = {"will": "would", "shall": "would", "can": "could", "may": "might"}
_SET = ("used to", "had better")  # they have no other tense
_SPANS = "week|month|year|summer|winter|spring|autumn|[A-Z][a-z]+day"
_THEN_AND_THERE = [
    (re.compile(rf"\b{now}\b", re.IGNORECASE), then)
    for now, then in (
        (r"to-?morrow (morning|afternoon|evening|night)", r"the next \1"),
        (r"yesterday (morning|afternoon|evening)", r"the previous \1"),
        (r"to-?morrow", "the next day"),
        (r"yesterday", "the day before"),
        (r"to-?day", "that day"),
        (r"to-?night", "that night"),
        (rf"(?<!the )(?<!his )(?<!her )(?<!that )last (night|{_SPANS})", r"the previous \1"),
        (rf"(?<!the )next ({_SPANS})", r"the following \1"),
        (r"ago", "before"),
        (r"for now", "for the time being"),
        (r"(?:right )?now(?! that| and)", "then"),
        (r"here(?! and there)", "there"),
        (r"this", "that"),
        (r"these", "those"),
    )
]


def is_finite(sentence: Sentence, verb: Token) -> bool:
    """The tagger often mistakes "go" in "if you go" or "I sing and go" for an infinitive."""
    if any(each < verb for each in sentence.auxiliaries(verb)):
        return False
    if verb.tag != "VB":
        return verb.tag in ("VBD", "VBP", "VBZ", "MD")
    if own_subject(sentence, verb):
        return verb.relation in ("ROOT", "advcl", "relcl", "conj")
    head = sentence.head_of(verb)
    return verb.relation == "conj" and head.tag == "VBP" and is_finite(sentence, head)


def shift_back(sentence: Sentence, verb: Token, words: Words, pronoun: str) -> None:
    """Of a finite verb. `pronoun` is one that its subject now agrees with, or ""."""
    word = words[verb].lower()
    if verb.tag == "MD":
        words[verb] = _PAST_MODALS.get(word, word)
    elif verb.tag == "VBD" and _is_main(sentence, verb):
        _make_perfect(sentence, verb, words)
    elif word in ("am", "is", "are", "was", "were"):
        is_one = pronoun in ("I", "he") if pronoun else word not in ("are", "were")
        words[verb] = "was" if is_one else "were"
    elif verb.tag != "VBD":
        words[verb] = form_of(verb, "VBD", word)


def agree(verb: Token, words: Words, pronoun: str) -> None:
    """Where the tense stays: "I know" becomes "she knows"."""
    word = words[verb].lower()
    if pronoun == "he" and verb.tag in ("VBP", "VB"):
        words[verb] = "is" if word in ("am", "are") else form_of(verb, "VBZ", word)
    elif pronoun == "he" and word == "were":
        words[verb] = "was"


def shift_time_and_place(text: str) -> str:
    """Names keep their words: "USA Today"."""
    for now, then in _THEN_AND_THERE:
        for found in reversed(list(now.finditer(text))):
            if found[0][0].islower():
                text = text[: found.start()] + found.expand(then) + text[found.end() :]
    return text


def form_of(verb: Token, tag: str, word: str) -> str:
    """Raises LookupError for a verb that the dictionary lacks."""
    lemmas = lemmas_of(word, "VERB")
    lemma = verb.lemma if verb.lemma in lemmas else lemmas[0]
    if not (form := "been" if (lemma, tag) == ("be", "VBN") else inflect(lemma, "VERB", tag)):
        raise LookupError(word)
    return form


def _is_main(sentence: Sentence, verb: Token) -> bool:
    """The past may stay in "when I was young", and must in "if I knew" and "I wish I knew"."""
    if verb.relation in AUXILIARIES:
        verb = sentence.head_of(verb)
    while verb.relation in ("conj", "ccomp") and sentence.head_of(verb).lemma != "wish":
        verb = sentence.head_of(verb)
    return verb == sentence.root


def _make_perfect(sentence: Sentence, verb: Token, words: Words) -> None:
    word, head = words[verb].lower(), sentence.head_of(verb)
    following = sentence.after(verb)
    if verb.relation == "aux" and word == "did":  # "did not stop and wait"
        words[verb] = "had"
        for each in (head, *(t for t in sentence.children(head, "conj") if t.tag == "VB")):
            words[each] = form_of(each, "VBN", each.text.lower())
    elif word in ("was", "were") and following.relation == "neg":
        words[verb], words[following] = "had", f"{words[following]} been"
    elif not (verb.relation == "aux" and word == "had") and f"{word} {following.text}" not in _SET:
        participle = form_of(verb, "VBN", word)
        before = sentence.before(verb)
        if before.pos == "ADV" and before.head == verb.position and words[before]:  # "never saw"
            words[before], words[verb] = f"had {words[before]}", participle
        else:
            words[verb] = f"had {participle}"
