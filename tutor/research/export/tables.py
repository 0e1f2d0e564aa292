"""Every table and column of an export."""

from dataclasses import replace

from itembank.content import Kind, Level, Role
from tutor.accounts.models import User
from tutor.practice.models import Session, Showing
from tutor.practice.policy import Match
from tutor.practice.progress import Reason
from tutor.research.export.schema import Field, Table, Type, optional
from tutor.studies.design.rating import GRADE_BANDS, Verdict
from tutor.studies.design.timetable import Status
from tutor.studies.models import Study

WITHHELD = "[withheld]"
SOURCES = GENERATED, WRITTEN, IMPORTED, STARTER = (
    "generated",
    "teacher-written",
    "imported",
    "starter",
)

STRING, TEXT, INTEGER, NUMBER, BOOLEAN, DATE, DATETIME, ARRAY, OBJECT = Type

_COHORT = Field("cohort", STRING, "The study or class, as in study-2 or class-7.")
_LEARNER = Field("learner", STRING, "A pseudonym. One person has another in each cohort.")
_SESSION = Field("session_id", INTEGER, "Numbers the sessions of this export.", minimum=1)
_SESSION_NUMBER = optional("session_number", INTEGER, "Which of a study's sessions.", minimum=1)
_GROUP = optional("group", INTEGER, "The participant's, in a study.", minimum=1)
_LANGUAGE = optional("first_language", STRING, "The learner's, as an ISO 639 code.")
_ORIGIN = Field("origin", STRING, "Who the learner was.", enum=User.Origin.values)
_CONDITION = optional(
    "condition", TEXT, "In a study: the set, or where the wrong options are from."
)
_VERSION = Field("version_id", INTEGER, "One wording of an item, which never changes.")
_OPTION = Field("option_id", INTEGER, "The same in every version of its item.")
_FAMILY = Field("family", INTEGER, "One usage's parallel items, or one sentence's two versions.")
_SET = Field("set", INTEGER, "Which of its family the item is.", minimum=1)
_PASSAGE = Field("passage_id", STRING, "Names a reading passage.")
_USAGE = optional("usage", TEXT, "What is practised, as in “kick into goal” or “borrow (verb)”.")
_PATTERN = optional("pattern", TEXT, "The words that govern the choice, as in “depend on”.")
_ITEM = [
    _VERSION,
    Field("item_id", INTEGER, "The same for all of an item's versions."),
    Field("item_version", INTEGER, "Counts the item's versions.", minimum=1),
    Field("kind", STRING, "Of item.", enum=Kind),
    optional("usage_id", INTEGER, "Items that share it are an exact match."),
    _USAGE,
    optional("pattern_id", INTEGER, "Items that share it are similar."),
    _PATTERN,
    optional("key", TEXT, "The accepted answers, parted by “ / ”. “ | ” parts blanks."),
]

ANSWERS = Table(
    "answers",
    "One answer. A learner's rows are together, in the order of answering.",
    "answer_id",
    [
        Field("answer_id", INTEGER, "Numbers the rows of this export.", minimum=1),
        _COHORT,
        _LEARNER,
        _SESSION,
        _SESSION_NUMBER,
        *_ITEM,
        Field("mode", STRING, "Whether it was chosen or typed.", enum=Showing.Mode.values),
        Field("options", ARRAY, "Their texts, in the order shown. None if it was typed."),
        Field("option_ids", ARRAY, "Their ids, in the order shown."),
        optional(
            "chosen",
            TEXT,
            f"Missing for “I don't know”. “ | ” parts blanks. {WITHHELD} stands for typed text "
            "that is none of the item's options, unless with_typed_text is set.",
        ),
        optional("chosen_option_id", INTEGER, "If there is one blank, and it has an option in it."),
        Field("correct", BOOLEAN, "After any regrade. Every measure uses this."),
        Field("correct_then", BOOLEAN, "As it was first graded."),
        Field("unseen", BOOLEAN, "The learner had never been shown this sentence."),
        Field("reason", STRING, "Why it was shown.", enum=Reason),
        optional(
            "follows_answer_id",
            INTEGER,
            "The mistake that it follows or, for a control, the right answer. Missing also if "
            "that is outside the dates or the cohort.",
        ),
        optional("match", STRING, "How it is like the answer that it follows.", enum=Match),
        _CONDITION,
        optional("displayed_at", DATETIME, "When it was first on the screen, in UTC."),
        Field("answered_at", DATETIME, "When it was stored, in UTC."),
        Field("time_zone", STRING, "The learner's then."),
        Field("local_day", DATE, "The learner's own day. Delays and filters go by it."),
        optional("latency_ms", INTEGER, "Time to answer, measured in the browser.", minimum=0),
        _LANGUAGE,
        _ORIGIN,
    ],
    {
        "cohort": "cohorts",
        "learner": "participants",
        "session_id": "sessions",
        "version_id": "items",
        "follows_answer_id": "answers",
    },
)

SESSIONS = Table(
    "sessions",
    "A sitting that has answers, or one of a study's sessions whether or not it was sat.",
    "session_id",
    [
        _SESSION,
        _COHORT,
        _LEARNER,
        Field("purpose", STRING, "What it was part of.", enum=Session.Purpose.values),
        optional("topic", TEXT, "That the learner or the assignment chose."),
        optional("started_at", DATETIME, "In UTC."),
        optional("active_at", DATETIME, "When the learner last did something in it, in UTC."),
        optional("ended_at", DATETIME, "In UTC. Missing if it was left open."),
        optional("length", INTEGER, "The answers that would finish it.", minimum=0),
        Field("answers", INTEGER, "Of its answers, those in this export.", minimum=0),
        Field("correct", INTEGER, "Of those, the right ones.", minimum=0),
        _SESSION_NUMBER,
        _GROUP,
        optional("opens_on", DATE, "In a study, once the session before is over."),
        optional("closes_on", DATE, "The last day on which it can be sat."),
        optional("status", STRING, "In a study. On time is begun on its first day.", enum=Status),
    ],
    {"cohort": "cohorts", "learner": "participants"},
)

PAIRS = Table(
    "pairs",
    "An answer, and its check: the first unseen similar item of a later day. In a study only the "
    "same usage is a check, and in a class any of the pattern.",
    "first_answer_id",
    [
        Field("first_answer_id", INTEGER, "The answer that is checked."),
        Field("check_answer_id", INTEGER, "It may check several."),
        _COHORT,
        _LEARNER,
        Field(
            "measure",
            STRING,
            "Retention if the first answer was wrong, and control if it was right.",
            enum=("retention", "control"),
        ),
        Field("match", STRING, "What the two share.", enum=(Match.EXACT, Match.PATTERN)),
        Field("delay_days", INTEGER, "Between the learner's own days.", minimum=1),
        Field(
            "exposures_between",
            INTEGER,
            "Answers to the same pattern. In a study, those in everyday practice too.",
            minimum=0,
        ),
        Field("typed", BOOLEAN, "Either answer was. That is harder, so count these apart."),
        Field("check_correct", BOOLEAN, "Its mean is the rate of retention or control."),
    ],
    {
        "first_answer_id": "answers",
        "check_answer_id": "answers",
        "cohort": "cohorts",
        "learner": "participants",
    },
)

PARTICIPANTS = Table(
    "participants",
    "Somebody who has consented to a study, or whose answers in a class are in this export.",
    "learner",
    [
        _LEARNER,
        _COHORT,
        _LANGUAGE,
        _ORIGIN,
        optional("number", INTEGER, "In a study. With the seed, it decides their draws."),
        _GROUP,
        optional("consented_at", DATETIME, "To a study, in UTC."),
        optional("guardian_consented_at", DATETIME, "If the study asks for that, in UTC."),
    ],
    {"cohort": "cohorts"},
)

COHORTS = Table(
    "cohorts",
    "A study with its design, or a shared class.",
    "cohort",
    [
        _COHORT,
        Field("kind", STRING, "Of cohort.", enum=("class", *Study.Kind.values)),
        optional("level", STRING, "A class's, in the CEFR.", enum=Level.__members__),
        optional("title", TEXT, "A study's, like the rest of these fields."),
        optional("seed", INTEGER, "Of all its random draws."),
        optional("drawn_from", TEXT, "Which items it was built from."),
        optional("length", INTEGER, "Items in a session."),
        optional("groups", INTEGER, "Of participants."),
        optional("controls", INTEGER, "Right answers checked in each later session."),
        optional("warm_ups", INTEGER, "Items that are left out of the statistics."),
        optional("sources", OBJECT, "Of a comparison: the label of each condition."),
        optional("delays", ARRAY, "Days from each session to the next."),
        optional("days_late", INTEGER, "After which a session is missing."),
        optional("gives_feedback", BOOLEAN, "After each answer."),
        optional("needs_guardian", BOOLEAN, "A guardian must consent too."),
        optional("starts_on", DATE, "If it has a first day."),
        optional("created_at", DATETIME, "In UTC."),
        optional("ended_at", DATETIME, "In UTC."),
    ],
)

ITEMS = Table(
    "items",
    "A version of an item that was answered, or is in a study.",
    "version_id",
    [
        *_ITEM,
        optional("stem", TEXT, "The sentence, with ___ for a gap; or the question."),
        optional("prompt", TEXT, "Of a typed item."),
        replace(_PASSAGE, is_optional=True),
        optional("evidence_start", INTEGER, "Where the answer is, in the passage's characters."),
        optional("evidence_end", INTEGER, "Both are 0 if that is not known."),
        optional("level", STRING, "In the CEFR.", enum=Level.__members__),
        Field("difficulty", NUMBER, "In logits, as estimated at the time of the export."),
        Field("source", STRING, "How the item was first made.", enum=SOURCES),
        Field("edited", BOOLEAN, "A teacher had changed it by this version."),
        optional("forked_from_item_id", INTEGER, "The item that this is a class's own copy of."),
        optional("credit", TEXT, "Whose sentence it is."),
    ],
    {"passage_id": "passages"},
)

OPTIONS = Table(
    "options",
    "One of an item's options, whether or not it was shown.",
    "version_id option_id",
    [
        _VERSION,
        _OPTION,
        Field("blank", INTEGER, "That it is for.", minimum=1),
        optional("text", TEXT, "As it is shown."),
        Field("role", STRING, "A spare is shown only in place of a distractor.", enum=Role),
        Field("methods", ARRAY, "All that proposed it."),
        optional("pivots", OBJECT, "For each language of a round trip, the model that ran."),
        optional("first_languages", ARRAY, "Of the learners whose errors proposed it."),
        optional(
            "evidence", OBJECT, "Each method's counts or scores, and the risk of being right."
        ),
    ],
    {"version_id": "items"},
)

PASSAGES = Table(
    "passages",
    "A text that reading questions are about.",
    "passage_id",
    [
        _PASSAGE,
        optional("title", TEXT, "As it is shown."),
        optional("text", TEXT, "A blank line ends a paragraph."),
    ],
)

STUDY_ITEMS = Table(
    "study_items",
    "An item as it was frozen when its study was set up.",
    "cohort family set",
    [
        _COHORT,
        _FAMILY,
        _SET,
        _VERSION,
        Field("option_ids", ARRAY, "Those that the study shows."),
        optional("group", INTEGER, "Whose first session has it."),
        _CONDITION,
        Field("difficulty", NUMBER, "In logits, at that time."),
        optional("grade", NUMBER, "The mean of the experts' grades, at that time."),
    ],
    {"cohort": "cohorts", "version_id": "items"},
)

RATINGS = Table(
    "ratings",
    "An expert's judgement of one option, blind to its source and to the key.",
    "learner family set option_id",
    [
        _COHORT,
        _LEARNER,
        _FAMILY,
        _SET,
        _VERSION,
        _OPTION,
        Field("place", INTEGER, "Among the options, as this expert saw them.", minimum=1),
        Field("verdict", STRING, "Right, or how plausible a wrong answer.", enum=Verdict),
        optional("close", BOOLEAN, "In meaning to the word that fits. Not asked if it is right."),
        Field(
            "grade",
            INTEGER,
            f"The whole item's: {'; '.join(f'{n} is {band}' for n, band in GRADE_BANDS.items())}.",
        ),
        Field("rated_at", DATETIME, "In UTC."),
    ],
    {
        "learner": "participants",
        "cohort family set": "study_items",
        "version_id option_id": "options",
    },
)

TABLES = {
    each.name: each
    for each in (
        *(ANSWERS, SESSIONS, PAIRS, PARTICIPANTS, COHORTS),
        *(ITEMS, OPTIONS, PASSAGES, STUDY_ITEMS, RATINGS),
    )
}

DATASHOP = Table(
    "datashop",
    "The answers as DataShop transactions, with the columns that pyBKT reads. Nothing is quoted, "
    "so in text a tab or line break is a space, and a double quote is two single ones.",
    "Row",
    [
        Field("Row", INTEGER, "The answer_id."),
        Field("Anon Student Id", STRING, "The learner."),
        Field("Session Id", INTEGER, "The session_id."),
        Field("Time", STRING, "answered_at, as yyyy-MM-dd HH:mm:ss."),
        Field("Time Zone", STRING, "Of both times.", enum=["UTC"]),
        Field("Student Response Type", STRING, "Always the same.", enum=["ATTEMPT"]),
        Field("Tutor Response Type", STRING, "Always the same.", enum=["RESULT"]),
        Field("Level (Unit)", STRING, "The cohort."),
        Field("Problem Name", STRING, "The item and its version, as in item-12-v1."),
        optional("Problem Start Time", STRING, "displayed_at, written like Time."),
        Field("Step Name", STRING, "The mode.", enum=Showing.Mode.values),
        Field("Outcome", STRING, "After any regrade.", enum=["CORRECT", "INCORRECT"]),
        optional("Input", TEXT, "What was chosen."),
        optional("Condition Name", TEXT, "The condition."),
        optional("Condition Type", STRING, "If there is a condition.", enum=["study"]),
        Field("KC(Default)", TEXT, "The pattern or, where there is none, the kind of item."),
        Field("Correct First Attempt", BOOLEAN, "The outcome, since there is one attempt."),
    ],
)
