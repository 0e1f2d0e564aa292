"""Make the two tables in fixtures/explanations/ that are derived, after a change to the others.

`python -m training.glossary` writes wordnet.tsv, the definitions that can stand behind the
glossary, and forms.tsv, which spares the web process an inflecting library.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from clozewise import environment
from generation.language.levels import general_level
from generation.language.unfit_words import COARSE, SENSITIVE
from generation.language.wordnet import WordNet
from generation.vocabulary.forms import all_forms, lemmas_of, roots, zipf
from itembank.content import PARTS_OF_SPEECH, Level
from itembank.explaining.patterns import Fixed
from itembank.explaining.vocabulary import read_glossary
from itembank.files.tsv import read_tsv

_LEAST_ZIPF = 2.7  # as for a vocabulary option
_LEAST_SHARE, _LEAST_COUNT = 0.7, 3  # of a word's tagged uses, for one sense to be the usual one
_LONGEST_DEFINITION = 14
_ASIDE = re.compile(r"^\([^)]*\)|\([^)]*\)(?=;|$)")  # one in the middle may be needed


def usual_meaning(wordnet: WordNet, lemma: str, pos: str) -> str:
    """Empty if it has no usual sense, or if that is not defined in a few easy words."""
    senses = wordnet.senses(lemma, pos)
    counts = [sum(w.count() for w in each.lemmas() if w.name() == lemma) for each in senses]
    is_usual = len(senses) == 1 or counts[0] >= max(_LEAST_COUNT, _LEAST_SHARE * sum(counts))
    if not is_usual or lemma not in senses[0].lemma_names():  # a name has a capital there
        return ""
    meaning = " ".join(_ASIDE.sub("", senses[0].definition()).split(";")[0].split())
    words = meaning.split()
    is_easy = re.fullmatch("[a-z ,]+", meaning) and all(_is_easy(w.strip(",")) for w in words)
    is_circular = any(roots(word) & roots(lemma) for word in words)
    return meaning if is_easy and not is_circular and len(words) <= _LONGEST_DEFINITION else ""


def _is_easy(word: str) -> bool:
    is_known = min(map(general_level, (word, *lemmas_of(word)))) <= Level.B2 and zipf(word) >= 3.5
    return is_known and word not in COARSE | SENSITIVE


def common_words(wordnet: WordNet) -> Iterator[tuple[str, str]]:
    for pos in PARTS_OF_SPEECH:
        for lemma in wordnet.lemmas(pos):
            is_word = lemma.isalpha() and lemma in lemmas_of(lemma, pos) and lemma not in COARSE
            if is_word and max(map(zipf, all_forms(lemma, pos))) >= _LEAST_ZIPF:
                yield lemma, pos


def write_table(path: Path, columns: str, rows: Iterable[Sequence[object]]) -> None:
    lines = ("\t".join(map(str, row)).rstrip() + "\n" for row in (columns.split(), *rows))
    path.write_text("".join(lines), encoding="utf-8")


def main() -> None:
    shelves = environment.shelves()
    folder, wordnet = shelves.fixtures / "explanations", shelves.wordnet()
    written = {(entry.word, entry.pos) for entry in read_glossary(folder)}
    common = set(common_words(wordnet))
    defined = [
        (lemma, pos, len(wordnet.senses(lemma, pos)), meaning)
        for lemma, pos in sorted(common - written)
        if (meaning := usual_meaning(wordnet, lemma, pos))
    ]
    write_table(folder / "wordnet.tsv", "word pos senses meaning", defined)
    patterns = map(Fixed.parse, read_tsv(folder / "patterns.tsv"))
    heads = {(each.words[0], each.pos) for each in patterns if each.pos in ("VERB", "NOUN")}
    forms = (
        (lemma, pos, " ".join(sorted(filter(str.isalpha, all_forms(lemma, pos) - {lemma}))))
        for lemma, pos in sorted(written | common | heads)
    )
    write_table(folder / "forms.tsv", "word pos forms", forms)


if __name__ == "__main__":
    main()
