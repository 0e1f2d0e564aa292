"""Read a reporting clause: who spoke, to whom and when."""

from dataclasses import dataclass
from functools import cached_property

from generation.language.sentence import Sentence, Token
from generation.reading.clauses import own_subject, subject_of
from generation.reading.speech.pieces import Piece
from generation.reading.speech.verbs import NOISES, SILENT, TAKE_A_LISTENER, reporting_verb
from generation.reading.wording import capitalised

# A clause is parsed beside speech so plain that it cannot lead the parser astray.
_BEFORE, _AFTER = '"It is late," ', ' "It is late."'
_NOBODY = frozenset("no nobody none neither who which that it what you".split())


@dataclass(frozen=True)
class Tag:
    piece: Piece
    sentence: Sentence
    tokens: tuple[Token, ...]  # those of the sentence that are the clause's own
    verb: Token
    speaker: Token

    @property
    def lemma(self) -> str:
        return reporting_verb(self.verb.text)

    @property
    def is_past(self) -> bool:
        """In "She left, saying", the tense is that of "left"."""
        for verb in self.sentence.path_to_root(self.verb):
            first = self.sentence.first_verb(verb)
            if first.tag not in ("VBG", "VB"):
                return first.tag not in ("VBZ", "VBP")
        return True

    @cached_property
    def listener(self) -> Token | None:
        """In "told Tom" or "said to Tom"."""
        found = self._after("dobj", "dative") if self.lemma in TAKE_A_LISTENER else []
        for word in self._after("prep", "dative"):
            if word.lemma == "to":
                found += self.sentence.children(word, "pobj")
        people = (t for t in found if t.pos != "ADP" and not t.is_reflexive)
        return next(people, None)

    @property
    def stands_alone(self) -> bool:
        """It makes no sense without speech, unlike "Mia laughed" and "Mia asked for help"."""
        objects = [t for t in self._after("prep") if t.lemma in ("for", "about", "of")]
        is_first = not any(t.pos == "VERB" for t in self.tokens if t < self.verb)
        return is_first and self.lemma not in NOISES and not objects

    @property
    def keeps_the_floor(self) -> bool:
        """Not so in "said Tom, but Mia shook her head"."""
        later = (t for t in self.tokens if t > self.verb and t.relation in ("conj", "ROOT"))
        return not any(own_subject(self.sentence, verb) for verb in later)

    @property
    def tells_more(self) -> bool:
        others = (t for t in self.tokens if t != self.verb)
        return any(t.is_verb or t.relation == "appos" for t in others)

    def narration(self) -> str:
        """Without the speech: "said Mia, turning away" gives "Mia spoke, turning away."."""
        words = {t: self.sentence.text[t.start : self._next_start(t)] for t in self.tokens}
        if self.lemma not in SILENT | NOISES:
            to = " to" if self._after("dobj") else ""
            forms = {"VBG": "speaking", "VBZ": "speaks", "VBP": "speak", "VB": "speak"}
            has_auxiliary = self.sentence.auxiliaries(self.verb)
            spoke = forms.get(self.verb.tag, "spoken" if has_auxiliary else "spoke")
            words[self.verb] = words[self.verb].replace(self.verb.text, spoke + to)
            for particle in self._after("prt"):
                words[particle] = ""
        if self.speaker > self.verb:
            subtree = (t for t in self.sentence.subtree(self.speaker) if t in words)
            *phrase, last = (t for t in subtree if t.pos not in ("ADV", "PUNCT"))
            comma = "," if "," in self.sentence.text[min([*phrase, last]).start : last.end] else ""
            verb = words.pop(self.verb).strip()
            words[last] = f"{last.text}{comma} {verb} "
        text = " ".join("".join(words.values()).split()).strip(" ,;:.—–-").replace(" ,", ",")
        return f"{capitalised(text)}."

    def _next_start(self, token: Token) -> int:
        return token.end + self.sentence.text[token.end : token.end + 1].isspace()

    def _after(self, *relations: str) -> list[Token]:
        found = self.sentence.children(self.verb, *relations)
        return [t for t in found if t in self.tokens and t > self.verb and t != self.speaker]


def framed(piece: Piece, follows_speech: bool) -> str:
    text = piece.text.lstrip(",—–- ")
    return _BEFORE + text if follows_speech else text + _AFTER


def read_tags(piece: Piece, parsed: list[Sentence]) -> list[Tag]:
    """There are two in: said Tom, and Mia replied. `parsed` is the `framed` piece."""
    follows_speech = _BEFORE.startswith(parsed[0].text[: len(_BEFORE)])
    start = len(_BEFORE) * follows_speech
    own = range(start, start + len(piece.text.lstrip(",—–- ")))
    tags = []
    for sentence in parsed:
        tokens = tuple(t for t in sentence.tokens if sentence.start + t.start in own)
        for verb in tokens:
            is_inverted = follows_speech and sentence.start + verb.start == start
            is_verb = reporting_verb(verb.text) and (is_inverted or verb.pos == "VERB")
            speaker = _speaker(sentence, verb, is_inverted) if is_verb else None
            if speaker and speaker in tokens:
                tags.append(Tag(piece, sentence, tokens, verb, speaker))
    return [tag for tag in tags if _reports_speech(tag)]


def _speaker(sentence: Sentence, verb: Token, is_inverted: bool) -> Token | None:
    if not is_inverted:
        return subject_of(sentence, verb)
    return next((t for t in sentence.children(verb, "nsubj", "dobj") if t > verb), None)


def _reports_speech(tag: Tag) -> bool:
    """Not so in "Nobody said", "She never said", "if he said" or "He said that it was late"."""
    sentence = tag.sentence
    around = [
        each
        for verb in sentence.path_to_root(tag.verb)
        for each in sentence.dependents(verb)
        if each in tag.tokens and (verb == tag.verb or not own_subject(sentence, tag.verb))
    ]
    is_unreal = any(
        t.relation in ("neg", "auxpass") or t.tag in ("MD", "TO") or t.lemma in ("if", "unless")
        for t in around
        if t < tag.verb
    )
    complements = [
        t
        for t in sentence.children(tag.verb, "ccomp", "xcomp", "dobj", "oprd")
        if t in tag.tokens and t.tag != "VBG" and (t > tag.verb or tag.speaker > tag.verb)
    ]
    naming = [tag.speaker, *sentence.children(tag.speaker, "det")]
    return not (
        is_unreal
        or set(complements) - {tag.speaker, tag.listener}
        or any(t.text.lower() in _NOBODY for t in naming)
        or tag.speaker.pos not in ("NOUN", "PROPN", "PRON", "NUM")
    )
