"""Explain a wrong word by what it and the key can mean, and by the words that they go with."""

import re
from dataclasses import dataclass
from pathlib import Path

from itembank.content import PARTS_OF_SPEECH
from itembank.explaining.forms import Forms
from itembank.explaining.parts import Highlighted, Mistake, Parts
from itembank.files.tsv import read_tsv

# They look like verbs, but may be prepositions or helpers: "regarding your letter", "going to".
_OF_GRAMMAR = frozenset(
    "according concerning considering following given going owing provided regarding used".split()
)
# After these, the parser is hardly ever wrong about a word that can be a noun or a verb.
_SURE_AFTER = {
    "NOUN": re.compile(r"(?:\b(?:an?|the|my|your|his|its|our|their|of)|['’]s)$", re.I),
    "VERB": re.compile(
        r"\b(?:i|we|you|he|she|they|can|could|will|would|must|should|not|who)$", re.I
    ),
}


@dataclass(frozen=True)
class Entry:
    word: str
    pos: str
    meanings: str  # separated by semicolons
    partners: str = ""
    is_complete: bool = True  # it has every common meaning, so it can explain a key


def read_entries(folder: Path) -> list[Entry]:
    """WordNet's first, so that the glossary's take their place."""
    return [
        Entry(row["word"], row["pos"], row["meaning"], is_complete=row["senses"] == "1")
        for row in read_tsv(folder / "wordnet.tsv")
    ] + read_glossary(folder)


def read_glossary(folder: Path) -> list[Entry]:
    return [
        Entry(row["word"], pos, row["meanings"], row["partners"])
        for pos, name in PARTS_OF_SPEECH.items()
        for row in read_tsv(folder / f"{name}s.tsv")
    ]


class Vocabulary:
    def __init__(self, folder: Path, forms: Forms) -> None:
        self._forms = forms
        self._entries = {(entry.word, entry.pos): entry for entry in read_entries(folder)}

    def explain(self, mistake: Mistake) -> Parts:
        key, chosen = mistake.key.lower(), mistake.chosen.lower()
        if not (pos := self._part_of_speech(mistake)):
            return Parts(contrast=self._in_any_part_of_speech(mistake))
        lemma = self._keys_lemma(mistake, pos)
        lemmas = self._forms.lemmas(chosen, pos)
        if lemma and lemma in lemmas:
            forms = f"“{mistake.chosen}” and “{mistake.key}” are forms of the same word."
            return Parts(contrast=f"{forms} This sentence needs the form “{mistake.key}”.")
        # Options share the key's form: beside "lost", "found" is "find"; beside "lose" it is not.
        alike = [each for each in lemmas if (each == chosen) == (lemma == key)] or lemmas
        wrong = self._entries.get((alike[0], pos)) if alike else None
        right = self._entries.get((lemma, pos))
        contrast = _contrast(mistake, wrong, right) if wrong else ""
        if not right or not right.is_complete or key in _OF_GRAMMAR:
            return Parts(contrast=contrast)
        if other := self._other_reading(mistake, pos):
            return Parts(rule=" ".join(map(_meanings, (right, other))), contrast=contrast)
        pattern = Highlighted("", right.word, f" ({PARTS_OF_SPEECH[pos]})")
        return Parts(pattern, f"It can mean: {right.meanings}.", right.partners, contrast)

    def _other_reading(self, mistake: Mistake, pos: str) -> Entry | None:
        """In "I hear my brother talk", the item's usage may wrongly say that "talk" is a noun."""
        if pos not in _SURE_AFTER or _SURE_AFTER[pos].search(mistake.before):
            return None
        other = "VERB" if pos == "NOUN" else "NOUN"
        lemmas = self._forms.lemmas(mistake.key.lower(), other)
        entries = (self._entries.get((each, other)) for each in lemmas)
        return next((each for each in entries if each and each.is_complete), None)

    def _part_of_speech(self, mistake: Mistake) -> str:
        """With no usage, it is known only if the two words have just one in common."""
        if mistake.usage and mistake.usage.head in PARTS_OF_SPEECH:
            return mistake.usage.head
        keys, options = self._parts_of_speech(mistake.key), self._parts_of_speech(mistake.chosen)
        possible = [pos for pos in keys if pos in options or not options]
        return possible[0] if len(possible) == 1 else ""

    def _parts_of_speech(self, word: str) -> list[str]:
        return [pos for pos in PARTS_OF_SPEECH if self._forms.lemmas(word.lower(), pos)]

    def _keys_lemma(self, mistake: Mistake, pos: str) -> str:
        lemmas = self._forms.lemmas(mistake.key.lower(), pos)
        if mistake.usage and mistake.usage.key in lemmas:
            return mistake.usage.key
        return lemmas[0] if len(lemmas) == 1 else ""

    def _in_any_part_of_speech(self, mistake: Mistake) -> str:
        meanings = [
            _meanings(entry)
            for pos in self._parts_of_speech(mistake.chosen)
            for lemma in self._forms.lemmas(mistake.chosen.lower(), pos)
            if (entry := self._entries.get((lemma, pos)))
        ]
        return " ".join([mistake.does_not_fit, *meanings[:2]]) if meanings else ""


def _meanings(entry: Entry) -> str:
    return f"The {PARTS_OF_SPEECH[entry.pos]} “{entry.word}” can mean: {entry.meanings}."


def _contrast(mistake: Mistake, wrong: Entry, right: Entry | None) -> str:
    subject = "It" if wrong.word == mistake.chosen.lower() else f"“{wrong.word.capitalize()}”"
    told = [mistake.does_not_fit, f"{subject} can mean: {wrong.meanings}."]
    if right and _overlap(wrong, right):
        told.append("The two words are close, but we use them differently.")
    if wrong.partners:
        told.append(f"We say: {wrong.partners}.")
    return " ".join(told)


def _overlap(one: Entry, other: Entry) -> bool:
    """Else "require can mean need" would seem to tell one who chose it that they were right."""
    ones, others = ({each.word, *each.meanings.split("; ")} for each in (one, other))
    return bool(ones & others)
