"""Explain a wrong preposition by a fixed pattern or a sense, or else by the option alone."""

from dataclasses import replace
from pathlib import Path

from itembank.explaining.forms import Forms
from itembank.explaining.parts import Mistake, Parts
from itembank.explaining.patterns import OF_TIME_AND_PLACE, Fixed, Patterns
from itembank.explaining.senses import Classes, Sense, Senses
from itembank.files.tsv import read_tsv


class Prepositions:
    def __init__(self, folder: Path, forms: Forms) -> None:
        classes, self._forms = Classes(folder / "classes.toml"), forms
        self.patterns = Patterns(folder / "patterns.tsv", forms, classes)
        self.senses = Senses(folder / "senses.tsv", classes)
        self._uses = {(r["word"], r["sense"]): r["use"] for r in read_tsv(folder / "uses.tsv")}
        self._language_notes = read_tsv(folder / "languages.tsv")

    def __contains__(self, word: str) -> bool:
        return (word.lower(), "") in self._uses

    def explain(self, mistake: Mistake) -> Parts:
        found, chosen = self._decide(mistake), mistake.chosen.lower()
        if isinstance(found, Fixed):
            parts = Parts(found.pattern, f"It can mean: {found.meaning}.", found.example)
            about = found.words[0] if found.pos else ""
            contrast = self._against_fixed(found, chosen)
        elif found:
            parts, about = Parts(found.pattern, found.rule, found.example), found.name
            contrast = self._where_right(chosen, found.name if found.conditions else "")
        else:
            parts, about, contrast = Parts(), "", self._where_right(chosen)
        return replace(
            parts,
            contrast=contrast and f"{mistake.does_not_fit} {contrast}",
            language_note=self._language_note(mistake, about),
        )

    def _decide(self, mistake: Mistake) -> Fixed | Sense | None:
        """When the words before the gap say one thing and those after it another, neither."""
        key = mistake.key.lower()
        if self._may_be_no_preposition(mistake):
            return None
        governing, phrase = self.patterns.governing(mistake), self.patterns.phrase(mistake)
        sense = self.senses.find(mistake)
        if sense and sense.before and sense.after and not phrase:
            return sense
        if governing:  # but "ask for a week" and "agree on the phone" can be read in two ways
            is_adverbial = (
                sense and sense.after and (sense.name == "time" or key in OF_TIME_AND_PLACE)
            )
            return None if phrase or is_adverbial else governing
        if self.patterns.may_govern(mistake) and (phrase or (sense and sense.conditions)):
            return None
        return phrase or sense

    def _may_be_no_preposition(self, mistake: Mistake) -> bool:
        """A teacher may gap the "to" of "happen to know", or the "like" of "we like tea"."""
        if mistake.usage:
            return False
        next_ = "".join(mistake.words_after[:1])
        if mistake.key.lower() == "to":
            return next_ in ("be", "have", "do") or next_ in self._forms.lemmas(next_, "VERB")
        is_conjunction = next_ in ("i", "he", "she", "we", "they")
        return mistake.key.lower() == "like" or is_conjunction or not next_[:1].isalnum()

    def _against_fixed(self, fixed: Fixed, chosen: str) -> str:
        rival = self.patterns.rival(fixed, chosen)
        if rival and rival.meaning != fixed.meaning:
            return f"“{str(rival.pattern).capitalize()}” can mean: {rival.meaning}."
        return self._where_right(chosen)

    def _where_right(self, chosen: str, sense: str = "") -> str:
        use = self._uses.get((chosen, sense)) or self._uses.get((chosen, ""))
        return f"We often use it {use}." if use else ""

    def _language_note(self, mistake: Mistake, about: str) -> str:
        """`about` is a sense, or the first word of a fixed pattern."""
        for row in self._language_notes:
            if (
                row["language"] == mistake.language
                and about in row["about"].split()
                and mistake.key.lower() in row["keys"].split()
                and mistake.chosen.lower() in row["wrong"].split()
            ):
                return row["note"]
        return ""
