"""The one reader of files of questions. It knows a format by its content, whatever its name."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from itertools import islice
from pathlib import PurePath

from itembank.exchange.aiken import ANSWER_LINE, read_aiken
from itembank.exchange.gift import read_gift
from itembank.exchange.moodle_xml import read_moodle_xml
from itembank.exchange.questions import MULTIPLE_CHOICE, ExchangeError, Found, Question, Skipped
from itembank.exchange.tables import is_header, read_question_table
from itembank.exchange.vetting import Language, vetted
from itembank.files.decoding import decode
from itembank.files.spreadsheets import unguarded
from itembank.files.tables import OLD_OFFICE, ZIP, Table, text_table, xlsx_table

SUFFIXES = (".gift", ".txt", ".xml", ".csv", ".tsv", ".xlsx")

_FORMATS = "Use GIFT, Aiken, Moodle XML, CSV or xlsx."
_DECLARED_ENCODING = re.compile(
    rb"""\s*<\?xml[^>]{0,80}encoding=["']((?:windows|iso|gb|big|shift|euc|koi)[\w-]*)""", re.I
)
_XML = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE|quiz\b)")
_GIFT_SIGN = re.compile(r"^(?:::|\$CATEGORY:)|\{ ?(?:$|[=~#}]|(?:T|F|TRUE|FALSE)\b)")
_FAULTS_NAMED = 10


@dataclass(frozen=True)
class Rules:
    language: Language
    most_items: int
    most_unpacked: int


@dataclass(frozen=True)
class Reading:
    format: str
    questions: list[Question] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def read_questions(name: str, data: bytes, rules: Rules, encoding: str = "") -> Reading:
    suffix = PurePath(name).suffix.lower()
    if data.startswith(OLD_OFFICE):
        raise ExchangeError(f"This is an old or password-protected Office file. {_FORMATS}")
    if data.startswith((ZIP, b"%PDF")):
        if suffix not in (*SUFFIXES, ".xlsm", ""):
            raise ExchangeError(f"A {suffix} file cannot be imported. {_FORMATS}")
        return _of_table("xlsx", xlsx_table(BytesIO(data), is_header, rules.most_unpacked), rules)
    if not encoding and (declared := _DECLARED_ENCODING.match(data)):
        encoding = declared[1].decode()
    text = decode(data, encoding)
    if not text.strip():
        raise ExchangeError("The file is empty.")
    if _XML.match(text):
        if "<quiz" not in text:
            raise ExchangeError(f"This is not Moodle XML: it has no <quiz>. {_FORMATS}")
        return _gathered("Moodle XML", read_moodle_xml(text), rules)
    if table := text_table(StringIO(text, newline=None), is_header):
        rows = ((line, list(map(unguarded, cells))) for line, cells in table.rows)
        return _of_table("CSV", Table(table.header, rows), rules)
    top = list(islice(filter(None, _lines(text, rules)), 2000))
    as_aiken = sum(bool(ANSWER_LINE.match(line)) for line in top)
    as_gift = sum(bool(_GIFT_SIGN.search(line)) for line in top)
    if as_aiken and as_aiken >= as_gift and suffix != ".gift":
        return _gathered("Aiken", read_aiken(_lines(text, rules)), rules)
    if suffix in (".csv", ".tsv", ".xlsx"):
        return _of_table("CSV", None, rules)
    if as_gift or suffix == ".gift" or any("{" in line and "~" in line for line in top):
        return _gathered("GIFT", read_gift(_lines(text, rules)), rules)
    raise ExchangeError(
        "No questions were found. GIFT needs answers in { }, Aiken needs a line such as "
        "“ANSWER: B”, and a table needs a header with the question, its answer and its options."
    )


def _lines(text: str, rules: Rules) -> Iterator[str]:
    tidy = rules.language.tidy
    return ("" if line.isspace() else tidy(line) for line in StringIO(text, newline=None))


def _of_table(format_: str, table: Table | None, rules: Rules) -> Reading:
    """One faulty row refuses a table: it may mean that the columns are misread in every row."""
    if table is None:
        raise ExchangeError(
            "The table needs a header in its first 20 lines that names the question, its answer "
            "and its options, such as: question, answer, option A, option B, option C."
        )
    rows = read_question_table(table, rules.language.tidy, 2 * rules.most_items + 1)
    reading = _gathered(format_, rows, rules)
    if faulty := [each for each in reading.skipped if each.type == MULTIPLE_CHOICE]:
        faults = [f"Line {each.line}: {each.reason}" for each in faulty[:_FAULTS_NAMED]]
        if len(faulty) > _FAULTS_NAMED:
            faults.append(f"There are faults in {len(faulty):,} rows in all.")
        raise ExchangeError("\n".join(["Nothing was imported. Correct the table.", *faults]))
    if not reading.questions and not reading.skipped:
        raise ExchangeError("The table has a header and no questions.")
    return reading


def _gathered(format_: str, found: Iterable[Found], rules: Rules) -> Reading:
    reading = Reading(format_)
    for each in (vetted(each, rules.language) for each in found):
        if isinstance(each, Skipped):
            reading.skipped.append(each)
        else:
            reading.questions.append(each)
        if max(len(reading.questions), len(reading.skipped)) > rules.most_items:
            raise ExchangeError(
                f"The file has too many questions: the limit is {rules.most_items:,}. "
                "Split it into parts."
            )
    return reading
