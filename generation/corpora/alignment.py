"""Find the prepositions that differ between two versions of a text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from generation.corpora.records import REVISION, Slip
from generation.prepositions.phrases import PREPOSITIONS

_WORD = re.compile(r"\w+(?:['’]\w+)*")
_SENTENCE_END = re.compile(r"""(?<=[.!?])["”’)]*\s+|\n\s*\n""")
_LEAST_OVERLAP = 0.5
_LONGEST_SENTENCE = 200  # words; word alignment is quadratic


def revisions(draft: str, next_draft: str, language: str) -> Iterator[Slip]:
    for before, after in align_sentences(draft, next_draft):
        yield from replacements(before, after, REVISION, language)


def align_sentences(draft: str, next_draft: str) -> Iterator[tuple[str, str]]:
    """Pair each changed sentence with its likest new one, wherever that has moved to."""
    old, new = _sentences(draft), _sentences(next_draft)
    unchanged = set(old) & set(new)
    old, new = ([each for each in side if each not in unchanged] for side in (old, new))
    new_words = [set(_words(sentence)) for sentence in new]
    holders = defaultdict(list)
    for index, words in enumerate(new_words):
        for word in words:
            holders[word].append(index)
    pairs = []
    for old_index, sentence in enumerate(old):
        words = set(_words(sentence))
        rarest = sorted(words & holders.keys(), key=lambda word: (len(holders[word]), word))[:5]
        for index in Counter(index for word in rarest for index in holders[word][:50]):
            overlap = 2 * len(words & new_words[index]) / (len(words) + len(new_words[index]))
            if overlap >= _LEAST_OVERLAP:
                pairs.append((-overlap, old_index, index))
    taken_old, taken_new = set(), set()
    for _, old_index, index in sorted(pairs):
        if old_index not in taken_old and index not in taken_new:
            taken_old.add(old_index)
            taken_new.add(index)
            yield old[old_index], new[index]


def replacements(before: str, after: str, method: str, language: str) -> Iterator[Slip]:
    """Align the words, and yield each place where one preposition became another."""
    old, new = list(_WORD.finditer(before)), list(_WORD.finditer(after))
    if max(len(old), len(new)) > _LONGEST_SENTENCE:
        return
    matcher = SequenceMatcher(None, _words(before), _words(after), autojunk=False)
    for change, i, i_end, j, j_end in matcher.get_opcodes():
        # A neighbour may have changed too: "depend of" became "depends on".
        if change == "replace" and max(i_end - i, j_end - j) <= 3:
            gone = [word for word in old[i:i_end] if word[0].lower() in PREPOSITIONS]
            come = [word for word in new[j:j_end] if word[0].lower() in PREPOSITIONS]
            if len(gone) == len(come) == 1 and gone[0][0].lower() != come[0][0].lower():
                yield Slip(method, language, before, gone[0].start(), after, come[0].start())


def sentence_around(text: str, offset: int) -> tuple[str, int]:
    """The sentence that holds `offset`, and the offset within it."""
    window = max(0, offset - 600)
    ends = re.compile(_SENTENCE_END.pattern + r"|\n")
    start = max((end.end() for end in ends.finditer(text, window, offset)), default=window)
    end = ends.search(text, offset, offset + 600)
    sentence = text[start : end.start() if end else offset + 600]
    # JSON may hold half an emoji, which no parser can read.
    return sentence.encode(errors="replace").decode(), offset - start


def _sentences(text: str) -> list[str]:
    return [" ".join(part.split()) for part in _SENTENCE_END.split(text) if part.strip()]


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
