"""Write one spoken sentence as a report: “I am tired” gives "Mia said that she was tired."."""

import re
from typing import NamedTuple

from generation.language.sentence import AUXILIARIES, Sentence, Token
from generation.reading.clauses import SUBJECTS, subject_of
from generation.reading.pronouns.forms import HE, ME, SHE, THEY, WE, YOU, Forms
from generation.reading.pronouns.genders import Genders
from generation.reading.speech import people, tenses
from generation.reading.speech.moods import Mood, arrange
from generation.reading.speech.people import Person, person_at
from generation.reading.speech.tags import Tag
from generation.reading.speech.verbs import SILENT, TAKE_THAT
from generation.reading.wording import capitalised, in_full, with_cannot
from generation.vocabulary.forms import inflect

# Put before a pronoun until the wording is settled, to keep track of whom it stands for.
_SPEAKER, _LISTENER, _UNNAMED = "\x01", "\x02", "\x03"
_MARKER = re.compile(f"[{_SPEAKER}{_LISTENER}{_UNNAMED}]")


class Report(NamedTuple):
    text: str
    shifted: dict[int, int | None]  # as in a `Statement`, but by offsets in the text


def reword(
    sentence: Sentence, tag: Tag, listener: Person | None, genders: Genders
) -> Report | None:
    """None if it cannot be done safely."""
    if not (arranged := arrange(sentence)) or _MARKER.search(sentence.text):
        return None
    mood, tokens = arranged
    speaker = person_at(tag.sentence, tag.speaker, genders)
    if (mood is Mood.ORDER and not listener) or _seems_to_mean(speaker, tokens):
        return None
    words = {token: in_full(sentence, token) for token in tokens}
    if not people.keeps_capital(sentence, first := tokens[0]):
        words[first] = words[first][0].lower() + words[first][1:]
    try:
        agreements = _shift_pronouns(sentence, words, speaker, listener)
        _shift_verbs(sentence, words, agreements, tag.is_past, mood)
    except LookupError:
        return None
    text = _joined(sentence, words)
    text = tenses.shift_time_and_place(text) if tag.is_past else text
    return _report(
        _opening(tag, mood, speaker, listener), _linked(text, mood, first), speaker, listener
    )


def _seems_to_mean(speaker: Person, tokens: list[Token]) -> bool:
    """To report “He is ill” as "Tom said that he was ill" would mislead."""
    own = {speaker.pronouns} - {ME, WE} if speaker.pronouns else {HE, SHE}
    for token in tokens:
        if token.relation in SUBJECTS and token.pos == "PROPN":
            return False
        if people.forms_of(token) in own:
            return True
    return False


def _shift_pronouns(
    sentence: Sentence, words: tenses.Words, speaker: Person, listener: Person | None
) -> dict[Token, str]:
    """Returns the pronoun that each now agrees with. Raises LookupError if one has no form."""
    agreements = {}
    for token in words:
        if (forms := people.forms_of(token)) not in (ME, WE, YOU):
            continue
        marker, new = _new_forms(forms, speaker, listener)
        if not (word := new[people.case_of(token, _is_subject(sentence, token))]):
            raise LookupError(token.text)
        words[token] = marker + word
        if not sentence.children(token, "conj"):
            agreements[token] = new.subject if new in (ME, WE, THEY) else "he"
    return agreements


def _new_forms(old: Forms | None, speaker: Person, listener: Person | None) -> tuple[str, Forms]:
    is_narrator = speaker.pronouns in (ME, WE)
    if old == WE:
        marker = _SPEAKER if speaker.pronouns == THEY else _UNNAMED
        return ("", WE) if is_narrator else (marker, THEY)
    if old == ME and speaker.pronouns not in (WE, THEY):
        return (_SPEAKER, speaker.pronouns) if speaker.pronouns else ("", speaker.nouns)
    if old == YOU and listener and listener.pronouns != YOU:
        if listener.pronouns and speaker.pronouns not in (None, listener.pronouns):
            return _LISTENER, listener.pronouns
        if not listener.is_pronoun and listener.pronouns != THEY:
            return "", listener.nouns
    raise LookupError(old)


def _is_subject(sentence: Sentence, token: Token) -> bool:
    """Not so in "I want you to go" or "I saw you go"."""
    token = sentence.head_of(token) if token.relation == "conj" else token
    verb = sentence.head_of(token)
    first = sentence.first_verb(verb)
    return token.relation in SUBJECTS and tenses.is_finite(sentence, first)


def _shift_verbs(
    sentence: Sentence, words: tenses.Words, agreements: dict[Token, str], is_past: bool, mood: Mood
) -> None:
    for verb in [t for t in words if tenses.is_finite(sentence, t)]:
        main = sentence.head_of(verb) if verb.relation in AUXILIARIES else verb
        subject = subject_of(sentence, main)
        if mood is Mood.ORDER and not subject:
            continue
        pronoun = agreements.get(subject, "") if subject else ""
        if mood is Mood.QUESTION and _is_empty_do(sentence, verb):  # "Do you know?"
            words[verb] = ""
            verb, pronoun = main, "he" if verb.tag == "VBZ" else pronoun
        if is_past:
            tenses.shift_back(sentence, verb, words, pronoun)
        else:
            tenses.agree(verb, words, pronoun)


def _is_empty_do(sentence: Sentence, verb: Token) -> bool:
    root = sentence.root
    is_present_do = verb.text.lower() in ("do", "does") and verb in sentence.children(root, "aux")
    return is_present_do and not sentence.children(root, "neg", "conj")


def _joined(sentence: Sentence, words: tenses.Words) -> str:
    text, previous = "", None
    for token, word in words.items():
        is_attached = previous is not None and previous.end == token.start
        is_contracted = word == "not" or in_full(sentence, token) != token.text
        text += word if (is_attached and not is_contracted) or word == "," else f" {word}"
        previous = token
    # A clause that interrupted “The school,” he said, “is shut” leaves its comma behind.
    verb = sentence.first_verb(sentence.root)
    if text.count(",") == 1 and sentence.before(verb).text == ",":
        text = text.replace(",", "")
    return with_cannot(re.sub(" +", " ", text).strip(" "))


def _opening(tag: Tag, mood: Mood, speaker: Person, listener: Person | None) -> str:
    if mood is Mood.QUESTION:
        verb = "wonder" if tag.lemma in SILENT - {"write"} else "ask"
    elif mood is Mood.ORDER:
        verb = tag.lemma if tag.lemma in ("ask", "beg", "order", "urge", "advise") else "tell"
    elif listener:
        verb = "tell"
    else:
        verb = tag.lemma if tag.lemma in TAKE_THAT else "think" if tag.lemma in SILENT else "say"
    is_third = speaker.pronouns not in (ME, WE, THEY)
    return inflect(verb, "VERB", "VBD" if tag.is_past else "VBZ" if is_third else "VBP")


def _linked(text: str, mood: Mood, first: Token) -> str:
    if mood is Mood.ORDER:
        return re.sub(r"^(not |never )?", r"\1to ", text)
    if mood is Mood.QUESTION:
        return text if first.tag.startswith("W") else f"whether {text}"
    return f"that {text}"


def _report(verb: str, clause: str, speaker: Person, listener: Person | None) -> Report:
    text = f"{capitalised(speaker.name)} {verb} "
    heads = {_SPEAKER: speaker.head}
    if listener and not verb.startswith("wonder"):
        heads[_LISTENER] = len(text) + listener.head
        text += f"{listener.name} "
    text += f"{clause}."
    markers = enumerate(_MARKER.finditer(text))
    shifted = {found.start() - count: heads.get(found[0]) for count, found in markers}
    return Report(_MARKER.sub("", text), shifted)
