"""Cut a passage into speech and narration."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from generation.reading.speech.marks import Quotation, find_quotations, sentence_spans
from generation.reading.speech.verbs import has_reporting_verb

_MOST_UNMARKED_PARAGRAPHS = 5  # inside one quotation
_LONGEST_NAME = 5  # words
_NEARBY = 200  # characters


@dataclass(frozen=True)
class Piece:
    paragraph: int
    start: int
    text: str
    quotation: Quotation | None = None  # if it is speech

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def ends_sentence(self) -> bool:
        return self.text.rstrip("\"”’')»").endswith(tuple(".!?…"))

    def part(self, start: int, end: int | None = None) -> Piece:
        """Without the space around it."""
        text = self.text[start:end]
        skipped = len(text) - len(text.lstrip())
        return replace(self, start=self.start + start + skipped, text=text.strip())

    def unquoted(self) -> Piece:
        assert self.quotation
        return self.part(self.quotation.is_opened, len(self.text) - self.quotation.is_closed)


def cut(paragraphs: Sequence[str]) -> list[Piece]:
    """A sentence of narration next to speech is a piece by itself: it may name the speaker."""
    pieces = []
    for number, speeches in enumerate(_speeches(paragraphs)):
        whole, done = Piece(number, 0, paragraphs[number]), 0
        for speech in speeches:
            pieces += _narration(whole.part(done, speech.start), done > 0, leads=True)
            pieces.append(replace(whole.part(speech.start, speech.end), quotation=speech))
            done = speech.end
        rest = whole.part(done)
        pieces += _narration(rest, done > 0, leads=rest.text.endswith((",", ":")))
    return [each for each in pieces if re.search(r"\w", each.text)]


def _narration(piece: Piece, follows: bool, leads: bool) -> list[Piece]:
    spans = sentence_spans(piece.text)
    first, last = spans[0][1] * follows, spans[-1][0] if leads else len(piece.text)
    return [piece.part(0, first), piece.part(first, last), piece.part(max(first, last))]


def _speeches(paragraphs: Sequence[str]) -> list[list[Quotation]]:
    found = [list(find_quotations(text)) for text in paragraphs]
    speeches = [list(_spoken(text, each)) for text, each in zip(paragraphs, found, strict=True)]
    for number, text in enumerate(paragraphs):
        if number and not found[number] and _is_left_open(speeches[number - 1]):
            later = found[number : number + _MOST_UNMARKED_PARAGRAPHS + 1]
            if not next((each[0].is_opened for each in later if each), True):
                speeches[number] = [Quotation(0, len(text), is_opened=False, is_closed=False)]
    return speeches


def _is_left_open(speeches: list[Quotation]) -> bool:
    return bool(speeches) and not speeches[-1].is_closed


def _spoken(text: str, quotations: list[Quotation]) -> Iterator[Quotation]:
    done = 0
    for each in quotations:
        before = text[max(done, each.start - _NEARBY) : each.start].rstrip()
        words, after = text[each.start + 1 : each.end - 1], text[each.end : each.end + _NEARBY]
        if not (each.is_opened and each.is_closed) or _is_speech(before, words.strip(), after):
            done = each.end
            yield each


def _is_speech(before: str, words: str, after: str) -> bool:
    """Not so a name or a phrase that is part of the narrator's sentence: called it a “disaster”."""
    lead = re.split(r"[.!?…]\W*(?:\s|$)", before)[-1].strip("—–-( ")
    is_whole = words.endswith(tuple(".!?…—–-"))
    is_name = len(words.split()) <= _LONGEST_NAME
    is_tagged = (words.endswith(",") or after.startswith(",")) and has_reporting_verb(
        " ".join(after.split()[:_LONGEST_NAME])
    )
    if not lead:  # but not: “Hamlet” is a play.
        return is_whole or is_tagged or not is_name or not after.strip(". ")
    if " " in words and words.istitle() and not words.endswith(("!", "?")):
        return False  # She wrote a novel, “The Road.”
    if lead.endswith(tuple(",:;")):
        return has_reporting_verb(lead) or (not is_name and (is_whole or words[0].isupper()))
    is_introduced = has_reporting_verb(lead.split()[-1]) and words[:1].isupper()
    return (is_introduced and (is_whole or not is_name)) or len(sentence_spans(words)) > 1
