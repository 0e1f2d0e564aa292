"""Tell statements, questions and orders apart, and put each in the order of a report."""

import re
from enum import Enum, auto

from generation.language.sentence import AUXILIARIES, Sentence, Token
from generation.reading.clauses import SUBJECTS, own_subject, subject_of
from generation.reading.speech.tenses import is_finite

_ASIDES = frozenset("oh oho ah well yes no nay thanks please besides alas indeed".split())
_ARCHAIC = frozenset("thou thee thy thine thyself ye hath doth wont".split())
_ADDRESSES = frozenset(
    "sir madam dear child boy girl friend son mother father mum mom dad mama papa lord".split()
)


class Mood(Enum):
    STATEMENT = auto()
    QUESTION = auto()
    ORDER = auto()


def arrange(sentence: Sentence) -> tuple[Mood, list[Token]] | None:
    """None for a fragment, an exclamation, and whatever is too involved to be sure of."""
    tokens = _without_asides(sentence)
    if sentence.root not in tokens or not sentence.root.is_verb:
        return None
    if _ARCHAIC.intersection(re.findall(r"[a-z]+", sentence.text.lower())):
        return None
    if any(re.match(r"[?!…]|\.\.", t.text) or t.pos == "INTJ" for t in tokens):
        return None
    if "?" in sentence.text:
        mood, arranged = Mood.QUESTION, _question(sentence, tokens)
    elif _is_order(sentence, sentence.root):
        mood, arranged = Mood.ORDER, _order(sentence, tokens)
    else:
        mood, arranged = Mood.STATEMENT, tokens if _is_statement(sentence, tokens) else []
    return (mood, arranged) if arranged else None


def find_vocative(sentence: Sentence) -> Token | None:
    """The "Omar" of "You must go now, Omar." or of "Omar, you must go now."."""
    for token in sentence.tokens:
        is_name = token.pos == "PROPN" or token.lemma in _ADDRESSES
        if is_name and token.relation in ("npadvmod", "dep", "intj", "vocative"):
            phrase = sentence.subtree(token)
            before, after = sentence.text[: phrase[0].start], sentence.text[phrase[-1].end :]
            is_set_off = before.rstrip()[-1:] in ("", ",") and after[:1] in ("", *",.!?;")
            if is_set_off and sentence.label_at(token) not in ("DATE", "TIME"):
                return token
    return None


def addressed_by_name(sentence: Sentence) -> Token | None:
    name = find_vocative(sentence)
    is_name = name and name.lemma not in _ADDRESSES and len(sentence.subtree(name)) == 1
    return name if is_name else None


def _without_asides(sentence: Sentence) -> list[Token]:
    """For a report, "Well, I know, sir." says no more than "I know"."""
    dropped = {t for t in sentence.tokens if t.lemma == "please" and t.pos == "INTJ"}
    if vocative := find_vocative(sentence):
        phrase = sentence.subtree(vocative)
        dropped |= {*phrase, sentence.before(phrase[0])}
    tokens = [t for t in sentence.tokens if t not in dropped]
    while tokens and tokens[-1].text in tuple(",.!?;"):
        tokens.pop()
    while len(tokens) > 1 and _is_opener(tokens[0], tokens[1]):
        del tokens[0]
    return tokens


def _is_opener(word: Token, following: Token) -> bool:
    is_aside = word.text.lower() in _ASIDES and following.text == ","
    opens_clause = following.text == "," or following.relation in SUBJECTS
    is_link = word.lemma in ("for", "so", "now") and opens_clause
    return is_aside or is_link or word.text == "," or word.pos in ("INTJ", "CCONJ")


def _is_order(sentence: Sentence, verb: Token) -> bool:
    auxiliaries = sentence.auxiliaries(verb)
    has_subject = subject_of(sentence, verb) or sentence.children(verb, "csubj")
    return (
        verb.tag in ("VB", "VBP") and not has_subject and all(t.lemma == "do" for t in auxiliaries)
    )


def _is_statement(sentence: Sentence, tokens: list[Token]) -> bool:
    """Not so "How kind you are!", "Had I known…" or "It is late, so go home"."""
    root = sentence.root
    subjects = sentence.children(root, *SUBJECTS, "csubj")
    first_verb = sentence.first_verb(root)
    if not subjects or subjects[0] > first_verb or not is_finite(sentence, first_verb):
        return False
    if subjects[0].tag == "NNP" and first_verb.tag in ("VB", "VBP"):  # "Finn, take care"
        return bool(sentence.children(subjects[0], "conj"))
    if tokens[0].lemma in ("how", "what", "why", "because") or sentence.children(root, "mark"):
        return False
    if any(t.text == ";" for t in tokens) and any(t.tag in ("WP", "WRB") for t in tokens):
        return False  # "He has a pot; but what am I to do!"
    return not any(_hides_order(sentence, t) for t in tokens if t.tag == "VB")


def _hides_order(sentence: Sentence, verb: Token) -> bool:
    head = sentence.head_of(verb)
    if sentence.children(verb, *SUBJECTS, *AUXILIARIES) or is_finite(sentence, verb):
        return False
    if verb.relation == "conj":
        return head.tag != "VB" or verb.lemma == "let"
    return verb.relation in ("ccomp", "advcl", "parataxis", "dep") and verb < head


def _order(sentence: Sentence, tokens: list[Token]) -> list[Token]:
    """So "Do not touch it" gives "not touch it", which lacks only its "to"."""
    root = sentence.root
    clauses = [t for t in tokens if t.relation in ("conj", "ccomp") and t.head == root.position]
    opening = [t for t in tokens if t < root and t.lemma != "do"]
    is_involved = any(sentence.children(each, *SUBJECTS, *AUXILIARIES) for each in clauses)
    if root.lemma in ("let", "thank") or is_involved:
        return []
    if any(t.relation != "neg" for t in opening):
        return []
    return opening + [t for t in tokens if t >= root]


def _question(sentence: Sentence, tokens: list[Token]) -> list[Token]:
    """So "Where can I sit" gives "Where I can sit"."""
    root = sentence.root
    verb = sentence.first_verb(root)
    subject = min(sentence.children(root, *SUBJECTS), default=None)
    asks = tokens[0].tag.startswith("W")
    if not subject or not (asks or tokens[0] == verb) or not is_finite(sentence, verb):
        return []
    if any(own_subject(sentence, each) for each in sentence.children(root, "conj")):
        return []
    phrase = sentence.subtree(subject)
    if subject < verb:  # "Who took it?"
        return tokens if tokens[0] in phrase else []
    moved = [t for t in tokens if verb <= t < phrase[0]]
    if any(t.relation != "neg" for t in moved[1:]) or any(
        t.text == "," for t in tokens if t < verb
    ):
        return []
    rest = [t for t in tokens if t not in moved]
    return [t for t in rest if t <= phrase[-1]] + moved + [t for t in rest if t > phrase[-1]]
