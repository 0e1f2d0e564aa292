"""A word that could be left out of its sentence, whatever the kind of item."""

from dataclasses import dataclass

from generation.language.masked_lm import Slot
from generation.language.sentence import Sentence, Token
from itembank.content import GAP


@dataclass(frozen=True)
class Gap:
    sentence: Sentence
    token: Token

    @property
    def slot(self) -> Slot:
        text, token = self.sentence.text, self.token
        start, end = _trim_quotes(text)
        return Slot(text[start : token.start], token.text, text[token.end : end])

    @property
    def stem(self) -> str:
        before, _, after = self.slot
        return before + GAP + after


def is_joined(sentence: Sentence, token: Token) -> bool:
    """As both words are in "well-known" and "in/out", and as the parser's are in "gon|na"."""
    text = sentence.text
    beside = text[token.start - 1 : token.start] + text[token.end : token.end + 1]
    return any(each in "-/" or each.isalnum() for each in beside)


def _trim_quotes(text: str) -> tuple[int, int]:
    """The span of `text` without a quote mark whose partner is in another sentence."""
    start, end = 0, len(text)
    surplus = text.count("“") - text.count("”")
    is_odd = text.count('"') % 2 == 1
    if (text[0] == "“" and surplus > 0) or (text[0] == '"' and is_odd) or text[0] == "”":
        start = 1
    elif (text[-1] == "”" and surplus < 0) or (text[-1] == '"' and is_odd):
        end -= 1
    if text[-1] == "“":
        end -= 1
    kept = text[start:end]
    return start + len(kept) - len(kept.lstrip()), start + len(kept.rstrip())
