import time

import pytest

from itembank.content import Level
from itembank.exchange.blanks import with_gaps
from jobs.errors import ReadableError
from tests.itembank.exchange import gists, quiz, read, xml_question
from tests.properties import workbook


def skips(reading):
    return [(each.line, each.type) for each in reading.skipped]


DEPENDS = ("It depends ___ you.", ["on"], ["of", "at"])


@pytest.mark.parametrize(
    "source",
    [
        "It depends {~of =on ~at} you.",
        "::Unit 1\\: verbs:: It depends _____ you. {=on ~of ~at}",
        "// a comment\n::T::\nIt depends {\n  ~of\n// inside\n  =on\n  ~at\n} you.\n// after",
        "$CATEGORY: top/Unit 1\nIt depends {=on ~of ~at} you.",
        "[html]<p>It&nbsp;depends <b>___</b> you.</p>{=<p>on</p> ~[plain]of ~at<br>}",
        "[html]It depends<u>&nbsp;&nbsp;&nbsp;</u>you.{=on ~of ~at}",
        "[markdown]It *depends* ___ you.{=**on** ~of ~at}",
        "It depends ___ you {=on ~of ~at}.",
        "It depends {=%100%on ~%-50%of ~%0%at} you.",
        "It depends {~%100%on ~of ~at} you.",
        "It depends {\r\n\r\n=on\r\n\r\n~of\r\n\r\n~at\r\n\r\n} you.\r\n",
        "It depends ___ you.{=on ~of ~at ~of} // the same option twice",
    ],
)
def test_gift_is_read_however_it_is_laid_out(source):
    reading = read(source)

    assert (gists(reading), reading.skipped) == ([DEPENDS], [])


def test_gift_escapes_and_bare_signs_are_text():
    reading = read("Sum: is 1 = \\{1\\}\\nin C\\\\n? {=\\= 1 ~\\~ \\# 2 ~a -> b ~x < y ~<br>}")

    assert gists(reading) == [
        ("Sum: is 1 = {1} in C\\n?", ["= 1"], ["~ # 2", "a -> b", "x < y", "<br>"])
    ]


def test_gift_keeps_feedback_several_keys_and_the_level():
    (question,) = read(
        "// [tag:b2]\nShe differs {\n=from#Good!\n=to\n~of#Because of = belonging\n"
        "~%50%than\n####[html]<p>Learn it whole.</p>\n} me."
    ).questions

    assert (question.accepted, question.distractors) == (["from", "to"], ["of", "than"])
    assert [choice.feedback for choice in question.choices] == [
        "",
        "",
        "Because of = belonging",
        "",
    ]
    assert (question.explanation, question.level) == ("Learn it whole.", Level.B2)
    assert "part of the marks" in question.losses[0]


@pytest.mark.parametrize(
    ("feedback", "explanation"),
    [("Yes, well done!", ""), ("Correct! We depend on people.", "We depend on people.")],
)
def test_the_keys_feedback_explains_only_if_it_is_more_than_praise(feedback, explanation):
    assert read(f"It depends {{=on#{feedback} ~of}} you.").questions[0].explanation == explanation


def test_other_gift_questions_are_skipped_with_their_type_and_line():
    blocks = {
        "Cats purr.{T}": "true/false",
        "Name a pet.{=cat =dog}": "short answer",
        "Legs?{#4:0 ~#No}": "numerical",
        "Pair them.{=cat -> mew =dog -> woof}": "matching",
        "Describe a pet.{}": "essay",
        "Read on.": "description",
        "Pets?{~%50%cat ~%50%dog ~oak}": "multiple answers",
        "I go {=to ~at} work {=by ~in} bus.": "cloze",
        "Open {=a ~b": "unreadable",
        "No key {~a ~b}": "multiple choice",
        "Both {=a ~a}": "multiple choice",
    }

    reading = read("\n\n".join([*blocks, "It depends {=on ~of ~at} you."]))

    assert skips(reading) == [(2 * at + 1, type_) for at, type_ in enumerate(blocks.values())]
    assert gists(reading) == [DEPENDS]


@pytest.mark.parametrize(
    ("source", "stem"),
    [
        ("It depends ___ you.\nA. of\nB. on\nC. at\nANSWER: B", DEPENDS[0]),
        ("It depends\n___ you.\n\na)of\n\nb)on\n\nc)at\n\nAnswer:b) on", DEPENDS[0]),
        ("Which?\r(A) of\r(B) on\r(C) at\rCorrect answer: on\r", "Which?"),
        ("Which?\nB. on\nA. of\nC. at\nANSWER: B", "Which?"),
        ("U.S. <b> & co?\nA. of\nB. on\nC. at\nANSWER: B", "U.S. <b> & co?"),
        ("A. Smith said?\nA. of\nB. on\nC. at\nANSWER: B", "A. Smith said?"),
    ],
)
def test_aiken_is_read_as_people_type_it(source, stem):
    assert gists(read(source)) == [(stem, ["on"], ["of", "at"])]


def test_a_broken_aiken_question_spoils_no_other():
    reading = read(
        "Lonely\nA) x\nANSWER: A\n\nA) No stem\nANSWER: A\n\nUnfinished\nA) x\nB) y\n\n"
        "Fine\nA) x\nB) y\nANSWER: B\nBeyond\nA) x\nB) y\nANSWER: D\nTwo\nA) x\nB) y\nANSWER: A, B"
    )

    assert gists(reading) == [("Fine", ["y"], ["x"])]
    assert [each.line for each in reading.skipped] == [1, 5, 8, 16, 20]
    assert reading.skipped[-1].type == "multiple answers"


def test_moodle_xml_gives_every_question_with_one_set_of_options():
    words = "".join(
        f"<selectoption><text>{text}</text><group>{group}</group></selectoption>"
        for text, group in (("of", 1), ("on", 1), ("cat", 2), ("at", 1))
    )
    reading = read(
        "\n"
        + quiz(
            '<question type="category"><category><text>top</text></category></question>',
            xml_question("<p>It depends ____ you.</p>", (0, "of"), ("100.0", "on"), (-25, "at")),
            xml_question("It depends [[2]] you.", type_="gapselect", more=words),
            xml_question("It depends {1:MCS:of#No~=on~%0%at} you.", type_="cloze"),
            xml_question("[[1]] or [[2]]", type_="gapselect", more=words),
            xml_question("Type {1:SA:=on}.", type_="cloze"),
            xml_question("Tick", (100, "a"), (100, "b"), (0, "c"), more="<single>false</single>"),
            xml_question("True?", (100, "true"), (0, "false"), type_="truefalse"),
            xml_question("Odd", ("all", "a"), (0, "b")),
        )
    )

    assert gists(reading) == [DEPENDS] * 3
    assert skips(reading) == [
        (8, "select missing words"),
        (9, "cloze"),
        (10, "multiple answers"),
        (11, "true/false"),
        (12, "multiple choice"),
    ]


def test_a_picture_is_reported_and_stands_for_an_option_by_its_description():
    flag = '<![CDATA[<img src="f.png" alt="French flag">]]>'

    (question,) = read(quiz(xml_question("Which?", (100, flag), (0, "None")))).questions

    assert (question.key, len(question.losses)) == ("French flag", 1)


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        ("Which? {=None of the above ~this}", "shuffled"),
        ("Which? {=Both A and B ~this}", "shuffled"),
        ("I go ___ work ___ bus. {=to, by ~at, in}", "several gaps"),
    ],
)
def test_a_question_that_will_not_work_as_it_did_has_a_warning(source, warning):
    assert warning in read(source).questions[0].losses[0]


def test_xml_is_read_in_the_encoding_that_it_declares():
    source = quiz(xml_question("Что?", (100, "да"), (0, "нет"))).replace("UTF-8", "windows-1251")

    assert read(source.encode("cp1251")).questions[0].key == "да"


CLEAN = "question,A,B,C,answer\nIt depends ___ you.,of,on,at,B\nA café is a ___.,place,dog,hat,A\n"
SEMICOLONS = CLEAN.replace(",", ";")
TABLES = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "bom": CLEAN.encode("utf-8-sig"),
    "windows-1252": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "title": "Unit 3, quiz\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,,\n\n"),
    "header again": CLEAN.replace("\nA café", "\nquestion,A,B,C,answer\nA café"),
    "other case and order": "CORRECT ANSWER,Option C,Option B,Option A,No.,Sentence\n"
    "b,at,on,of,1,It depends ___ you.\n(a),hat,dog,place,2,A café is a ___.\n",
    "key as text": CLEAN.replace(",B\n", ",On\n").replace(",A\n", ",place\n"),
    "key as a number": CLEAN.replace(",B\n", ",2\n").replace(",A\n", ",1.0\n"),
    "key as both": CLEAN.replace(",B\n", ",B. on\n").replace(",A\n", ",Option A\n"),
    "distractors": "stem,key,distractor 1,distractor 2,distractor 3\n"
    "It depends ___ you.,on,of,at\nA café is a ___.,place,dog,hat,\n",
    "options that are all wrong": "question,answer,option,option\n"
    "It depends ___ you.,on,of,at\nA café is a ___.,place,dog,hat\n",
    "one cell": "stem,key,options\nIt depends ___ you.,on,of | on | at\n"
    'A café is a ___.,A,"place, dog, hat"',
    "xlsx": workbook(["Unit 3"], [], *(line.split(",") for line in CLEAN.splitlines())),
}


@pytest.mark.parametrize("variant", TABLES)
def test_a_table_gives_the_same_questions_however_it_was_saved(variant):
    reading = read(TABLES[variant], "quiz.xlsx" if variant == "xlsx" else "quiz.csv")

    assert gists(reading) == [DEPENDS, ("A café is a ___.", ["place"], ["dog", "hat"])]
    assert reading.skipped == []


@pytest.mark.parametrize(
    ("answer", "other_answer", "key"),
    [("a", "b", "the"), ("a", "on", "a"), ("A", "On", "a"), ("A", "B", "the")],
)
def test_the_other_rows_say_whether_a_is_a_letter_or_the_article(answer, other_answer, key):
    table = f"stem,a,b,key\nShut ___ door.,the,a,{answer}\nRely ___ me.,in,on,{other_answer}"

    assert read(table).questions[0].key == key


def test_a_table_can_accept_several_options_and_hold_other_types():
    reading = read(
        "type;question;a;b;c;answer;level\nMC;Differ ___ it.;from;to;of;A, B;b1\nPoll;Fun?;y;n;;;"
    )

    assert gists(reading) == [("Differ ___ it.", ["from", "to"], ["of"])]
    assert (reading.questions[0].level, skips(reading)) == (Level.B1, [(3, "poll")])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (CLEAN + "Go ___.,in,on,at,D", "Line 4: Its answer, “D”, is not one of its options"),
        (CLEAN + "Go ___.,in,on,at,onn", "Line 4: Its answer, “onn”"),
        (CLEAN + "Go ___.,in,on,at,", "Line 4: Its answer is empty"),
        (CLEAN + "Go ___.,in,,,A", "Line 4: It has no wrong option"),
        (CLEAN + "Well, go ___.,in,on,at,A", "Line 4: It has more cells than the header"),
        (CLEAN + '"Go ___.,in,on,at,A', "Line 4: A quotation mark is not closed"),
        ("stem,a,b,key\nOne and one?,2,3,2", "Line 2: .* could be an option’s place or its text"),
        ("name,mark\nAna,3", "needs a header"),
        ("stem,a,b,key\n", "no questions"),
        (" \n", "empty"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
        (bytes(range(256)), "binary data"),
        (quiz("<question>", "<name>"), "damaged at line 5"),
        ('<?xml version="1.0"?><questestinterop/>', "not Moodle XML"),
        ('<!DOCTYPE quiz [<!ENTITY a "aaa">]><quiz>&a;</quiz>', "entities"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_with_the_cause(source, message):
    with pytest.raises(ReadableError, match=message):
        read(source, "quiz.csv")


def test_prose_is_not_taken_for_questions():
    with pytest.raises(ReadableError, match="No questions were found"):
        read("The market opens at nine.\n\nIt closes at five.")


@pytest.mark.parametrize(
    ("source", "limit", "message"),
    [
        ("Q {=a ~b}\n\n" * 3, {"import_items": 2}, "the limit is 2"),
        (CLEAN, {"import_items": 1}, "the limit is 1"),
        (CLEAN, {"file_bytes": 50}, "too large"),
        (TABLES["xlsx"], {"unpacked_bytes": 1000}, "too large when unpacked"),
    ],
    ids=["gift", "table", "file", "unpacked"],
)
def test_a_file_over_a_limit_is_refused(source, limit, message):
    with pytest.raises(ReadableError, match=message):
        read(source, **limit)


@pytest.mark.parametrize("unit", ["_ ", ". ", "{", "::", "<a ", "[tag:", "~", "\\", '<a "', "<!--"])
def test_a_long_run_of_one_sign_is_read_quickly(unit):
    started = time.process_time()

    reading = read(f"// {unit * 30_000}\n[html]Q {unit * 30_000} {{=a ~b}}", "quiz.gift")

    assert len(reading.skipped + reading.questions) == 1
    assert time.process_time() - started < 5


@pytest.mark.parametrize(
    "blank",
    "_|__|________|_ _ _|＿＿|...|.......|. . .|…|……|---|——|[blank]|(GAP)|[ ]|( )|(...)|(___)"
    "|__(1)__|{{blank}}".split("|"),
)
def test_any_blank_becomes_the_gap(blank):
    assert with_gaps(f"It depends {blank} you.") == "It depends ___ you."


@pytest.mark.parametrize(
    ("stem", "expected"),
    [
        ("I live.....Leeds.", "I live ___ Leeds."),
        ("The capital of Peru is...", "The capital of Peru is ___"),
        ("It is un__able.", "It is un___able."),
        ("Well ... it depends __ you.", "Well ... it depends ___ you."),
        ("Why does she say “Well... no”?", None),
        ("What does print() do to user_name?", None),
    ],
)
def test_punctuation_is_a_gap_only_where_it_must_be(stem, expected):
    assert with_gaps(stem) == (expected or stem)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("{=On ~In} Monday we swim.", "preposition"),
        ("It is {=in front of ~under} you.", "preposition"),
        ("It looks {=like ~as} rain.", "preposition"),
        ("I {=like ~likes} rain.", "vocabulary"),
        ("Which is a preposition? {=on ~cat}", "reading"),
    ],
)
def test_the_kind_goes_by_the_gap_and_its_key(source, kind):
    assert read(source).questions[0].kind == kind
