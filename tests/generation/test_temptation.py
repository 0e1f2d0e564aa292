from generation.corpora.counts import Counts
from generation.corpora.table import new_table
from generation.corpora.tallies import Tap, write_tallies
from generation.prepositions.phrases import Triple
from generation.prepositions.temptation import Temptation
from itembank.content import Words

INSIST = Triple("insist", "on", "silence")


def lures(shelves, triple, language=""):
    return Temptation(shelves.counts(), shelves.confusions, language).lures(triple, {})


def add_slips(shelves, *rows):
    with new_table(shelves.corpora / "slips.sqlite3") as table:
        table.executemany("INSERT INTO slips VALUES ('error', ?, ?, ?, ?, ?, ?)", rows)


def test_words_that_no_corpus_has_still_get_options_from_the_key_alone(shelves):
    found = lures(shelves, Triple("blorf", "on", "zingle"))

    assert len(found) >= 3
    assert {each["level"] for lure in found.values() for each in lure.evidence.values()} == {"key"}


def test_a_known_confusion_leads_for_its_language_only(shelves):
    dream = Triple("dream", "about", "house")

    assert lures(shelves, dream, "es")["with"].share > 2 * lures(shelves, dream, "zh")["with"].share
    assert next(iter(lures(shelves, Triple("depend", "on", "luck"), "es"))) == "of"


def test_a_first_language_takes_over_only_when_it_has_enough_errors(shelves):
    add_slips(
        shelves,
        ("fr", "insist", "rule", "on", "with", 60),
        ("hu", "insist", "rule", "on", "by", 1),
        ("fi", "insist", "rule", "on", "from", 20),
    )

    assert next(iter(lures(shelves, INSIST, "hu"))) == "with"
    word, lure = next(iter(lures(shelves, INSIST, "fi").items()))
    assert word == "from"
    assert lure.evidence["error"] == {"level": "head", "count": 20, "language": "fi"}


def test_our_learners_choices_are_weighed_by_how_often_each_option_was_shown(shelves):
    usage = Words(*INSIST)
    write_tallies(
        [Tap("es", usage, ["on", "at"], "at")] * 20
        + [Tap("es", usage, ["on", "at"], None)] * 170
        + [Tap("es", usage, ["on", "For"], "For")] * 10,
        shelves.corpora,
    )

    slips = Counts(shelves.corpora.glob("*.sqlite3")).slips("error", "es", "insist", "on")
    assert slips["for"] > slips["at"] > 0
    assert next(iter(lures(shelves, INSIST))) == "for"
