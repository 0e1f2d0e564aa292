"""Explanations built from the shipped tables."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.explanations import case_of, measure
from clozewise.environment import shipped
from itembank.content import GAP, Kind, Role, Words, fingerprint
from itembank.explaining.explainer import explainer_in
from itembank.explaining.forms import Forms
from itembank.explaining.parts import Mistake, Parts
from itembank.explaining.vocabulary import read_glossary
from itembank.files.tsv import read_tsv
from itembank.languages import LANGUAGES
from itembank.starter_files import read_starter
from tests.cast import content

TABLES = shipped("fixtures") / "explanations"
EXPLAINER = explainer_in(shipped("fixtures"))
STARTER = [item.content for each in read_starter(TABLES.parent / "starter") for item in each.items]


def explain(text, chosen, usage=None, language=""):
    before, key, after = re.split(r"\[(.+)\]", text)
    words = usage and Words(*[*usage.split(), ""][:3])
    return EXPLAINER.explain(Mistake(before + GAP + after, key, chosen, words, language))


@pytest.mark.parametrize(
    ("text", "usage", "pattern"),
    [
        ("It depended largely [on] you.", None, "depend on something"),
        ("They accused him [of] theft.", None, "accuse someone of something"),
        ("They accused my aunt [of] theft.", "accuse of theft", "accuse someone of something"),
        ("This gave rise [to] trouble.", "give to trouble", "give rise to something"),
        ("She is very good [at] chess.", None, "be good at something"),
        ("We saw a sharp increase [in] crime.", None, "an increase in something"),
        ("He did it [on] purpose.", None, "on purpose"),
        ("[In] May we left.", None, "in + a month"),
        ("We left [on] 4 May 2020.", None, "on + a date"),
        ("We left [on] Monday morning.", None, "on + a day"),
        ("We left [at] 6.30 pm.", None, "at + a clock time"),
        ("We waited [for] two hours.", "wait for hour", "for + a length of time"),
        ("We arrived [in] Peru.", None, "arrive in + a city or country"),
        ("It was bitten [by] a fox.", None, "be done by someone or something"),
        ("The form was sent [by] email.", None, "by email, phone or card"),
        ("We went to Crete [by] sea.", None, "by air, sea, road or rail"),
        ("What kind [of] fish is it?", None, "a kind of something"),
        ("I hate the stink [of] glue.", None, "a noun + of + a noun"),
        ("Sales were reduced [by] ten per cent.", None, "rise or fall by + an amount"),
    ],
)
def test_a_prepositions_pattern_or_sense_is_read_from_its_sentence(text, usage, pattern):
    assert str(explain(text, "with", usage).pattern) == pattern


@pytest.mark.parametrize(
    "text",
    [
        "I read it [in] the morning paper.",
        "They agreed [on] the phone.",
        "The results [in] maths were poor.",
        "She saw a patient [with] flu.",
        "It was kind [of] you.",
        "They accused the man [of] theft.",
        "I happen [to] know her.",
        "The van was parked [by] the gate.",
        "The train was delayed [by] an hour.",
        "He was taken [by] surprise.",
        "The hut was built [by] the lake.",
        "They were beaten [by] a wide margin.",
        "The engine is cooled [by] air.",
        "The car came [to] a sudden stop.",
        "When it comes [to] cities, I like Rome.",
        "The chance is one [in] 1000.",
        "There are stars [in] the Milky Way.",
        "She works [in] the area of biology.",
        "He left [on] the ground that he was ill.",
        "It is a book [on] islands.",
        "His breath stank [of] onions.",
        "I feel kind [of] tired.",
        "We [like] tea.",
        "Prices are high [in] time of war.",
    ],
)
def test_an_unsure_sense_gets_no_rule_but_the_option_is_still_explained(text):
    parts = explain(text, "from")

    assert (parts.rule, parts.example) == ("", "")
    assert parts.pattern.key == re.search(r"\[(.+)\]", text)[1]
    assert "a letter from Peru" in parts.contrast


def test_the_option_is_shown_where_it_would_be_right_in_the_same_sense_or_with_the_same_verb():
    assert "clock times" in explain("We met [on] Friday.", "at").contrast
    assert "bus stop" in explain("It lay [on] the floor.", "at").contrast
    assert "try to find it" in explain("Look [at] me.", "for").contrast


def test_a_first_language_note_needs_that_language_that_pattern_and_that_option():
    assert "depender de" in explain("It depends [on] you.", "of", language="es").language_note
    assert not explain("It depends [on] you.", "of", language="zh").language_note
    assert not explain("It depends [on] you.", "at", language="es").language_note
    assert not explain("We met [on] Friday.", "of", language="es").language_note


def test_two_words_are_contrasted_by_their_meanings_and_partners():
    assert explain("She [lent] me her pen.", "borrowed", "VERB lend").lines == [
        "lend (verb)",
        "It can mean: give for a time.",
        "lend a pen to a friend",
        "“Borrowed” does not fit here. “Borrow” can mean: take something and give it back later. "
        "We say: borrow a book from a friend.",
    ]


def test_a_form_of_two_verbs_is_taken_in_the_keys_form():
    assert "find your keys" in explain("I [lost] it.", "found", "VERB lose").contrast
    assert "found a school" in explain("Do not [lose] it.", "found", "VERB lose").contrast


def test_words_that_share_a_meaning_are_said_to_be_close():
    assert "are close" in explain("It was a [big] mistake.", "large", "ADJ big").contrast
    assert "are close" not in explain("It was a [big] mistake.", "tall", "ADJ big").contrast


def test_wordnet_stands_behind_the_glossary_but_not_for_a_key_with_several_senses():
    assert "very light rain" in explain("A [storm] sank it.", "drizzle", "NOUN storm").contrast
    assert not explain("Read the [script].", "menu", "NOUN script").rule


def test_a_part_of_speech_that_the_parser_may_have_mistaken_is_not_relied_on():
    both = explain("I hear my brother [talk] of school.", "chat", "NOUN talk").rule

    assert "The noun “talk”" in both
    assert "The verb “talk”" in both
    assert "verb" not in explain("She gave a [talk] today.", "chat", "NOUN talk").rule
    assert not explain("I write [regarding] your letter.", "seeing", "VERB regard").rule


def test_with_no_usage_only_what_is_sure_is_said():
    assert explain("She [lent] me it.", "borrowed").rule
    assert "same word" in explain("She has [gone] home.", "went").contrast
    either = explain("Take a [walk] now.", "run")
    assert not either.rule
    assert "The noun “run”" in either.contrast
    assert explain("The capital of Peru is [Lima].", "Quito").lines == ["… Peru is Lima."]


@pytest.mark.parametrize("stem", ["Why?", f"{GAP} and {GAP}", f"It is un{GAP}."])
def test_nothing_is_built_without_one_whole_gap(stem):
    assert EXPLAINER.explain(Mistake(stem, "in", "on")) == Parts()


@given(st.text(), st.sampled_from(["in", "of", "By", "lend", "[x]", ""]), st.text(), st.text())
def test_any_text_is_explained_without_an_error(before, key, after, chosen):
    parts = EXPLAINER.explain(Mistake(f"{before} {GAP} {after}", key, chosen))

    assert all(isinstance(line, str) for line in parts.lines)


def test_every_row_of_the_preposition_tables_is_found_in_its_own_example():
    tables = EXPLAINER.prepositions.patterns, EXPLAINER.prepositions.senses
    lost = []
    for row in (row for table in tables for rows in table.by_key.values() for row in rows):
        key, head = row.pattern.key, "".join(getattr(row, "words", ())[:1])
        stems = (
            row.example[: each.start()] + GAP + row.example[each.end() :]
            for each in re.finditer(rf"(?i)\b{key}\b", row.example)
        )
        mistakes = [Mistake(stem, key, "", Words(head, key, "")) for stem in stems]
        if hasattr(row, "suits"):
            is_found = any(map(row.suits, mistakes))
        else:
            is_found = any(tables[0].may_govern(m) or tables[0].phrase(m) for m in mistakes)
        lost += [row.example] * (not is_found)

    assert not lost, "\n".join(lost)


def test_no_example_is_a_starter_item_or_the_item_itself():
    rows = read_tsv(TABLES / "patterns.tsv") + read_tsv(TABLES / "senses.tsv")
    examples = [row["example"] for row in rows]
    examples += [each for entry in read_glossary(TABLES) for each in entry.partners.split(", ")]
    items = {fingerprint(each.sentence) for each in STARTER}

    assert [each for each in examples if fingerprint(each) in items] == []
    assert explain("The harvest depends [on] the rain.", "of").example == ""


def test_the_tables_are_whole_and_agree_with_each_other():
    forms, glossary = Forms(TABLES / "forms.tsv"), read_glossary(TABLES)
    senses = {row["sense"] for row in read_tsv(TABLES / "senses.tsv")}
    heads = {f.words[0] for rows in EXPLAINER.prepositions.patterns.by_key.values() for f in rows}

    assert all(entry.meanings and entry.partners for entry in glossary)
    assert [e.word for e in glossary if e.word not in forms.lemmas(e.word, e.pos)] == []
    for row in read_tsv(TABLES / "languages.tsv"):
        assert row["language"] in dict(LANGUAGES)
        assert set(row["about"].split()) <= senses | heads


def test_most_mistakes_on_starter_items_get_both_a_reason_and_a_word_on_the_option():
    parts = [
        EXPLAINER.explain(Mistake(each.stem, each.key, wrong, each.practises.usage))
        for each in STARTER
        if each.practises
        for wrong in each.texts(Role.DISTRACTOR)[:1]
    ]

    assert sum(bool(each.rule and each.contrast) for each in parts) > 0.85 * len(parts)


def test_the_benchmark_counts_a_label_only_for_the_words_that_were_read(tmp_path):
    case = case_of(Kind.PREPOSITION, content("It depends [on] you."), EXPLAINER)
    reworded = case._replace(explanation=replace(case.explanation, rule="Another rule."))
    (labels := tmp_path / "labels.tsv").write_text(f"id\tfalse\tspecific\n{case.id}\t0\t1\n")

    figures = {figure.name: figure.value for figure in measure([case, reworded], labels)}

    assert (figures["false"], figures["specific"], figures["sample_with_labels"]) == (0, 1, 0.5)
