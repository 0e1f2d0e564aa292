"""Find the clause that a word is in, and its subject."""

import re

from generation.language.sentence import Sentence, Token

SUBJECTS = ("nsubj", "nsubjpass", "expl")  # the last is the "there" of "there is"


def own_subject(sentence: Sentence, verb: Token) -> Token | None:
    return next(reversed(sentence.children(verb, *SUBJECTS)), None)


def subject_of(sentence: Sentence, verb: Token) -> Token | None:
    """Its own or the understood one: Mia, for "wave" in "Mia turned and began to wave"."""
    for step in sentence.path_to_root(verb):
        head = sentence.head_of(step)
        if subject := own_subject(sentence, step):
            is_relative = step.relation == "relcl" and subject.tag in ("WP", "WDT")
            return head if is_relative else subject
        if step.relation == "acl":  # "a girl waving her hand"
            return head
        if step.relation == "xcomp" and (objects := sentence.children(head, "dobj")):
            return objects[0]  # "She told Tom to wait"
        if step.relation not in ("conj", "xcomp", "advcl", "pcomp", "prep", "acomp"):
            break
    return None


def clause_of(sentence: Sentence, token: Token) -> Token:
    """The nearest verb above it, or else the root."""
    above = sentence.path_to_root(token)[1:]
    return next((each for each in above if each.is_verb), sentence.root)


def whole_word(sentence: Sentence, token: Token) -> str:
    """In lower case. The parser takes "son-in-law" for five tokens."""
    before = re.search(r"(?:\w+-)*$", sentence.text[max(0, token.start - 30) : token.start])
    after = re.match(r"(?:-\w+)*", sentence.text[token.end : token.end + 30])
    assert before
    assert after
    return f"{before[0]}{token.text}{after[0]}".lower()


def is_many(sentence: Sentence, noun: Token) -> bool:
    """As "the boys" and "Tom and Mia" both are."""
    return noun.is_plural or bool(sentence.children(noun, "conj"))
