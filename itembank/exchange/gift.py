"""Moodle's GIFT format: `::Title:: It depends {=on ~of#Not this one. ####Why} you.`"""

import re
from collections.abc import Iterable, Iterator, Sequence

from itembank.content import GAP
from itembank.exchange.blanks import with_gaps
from itembank.exchange.marks import FULL_MARKS, ScoredOption, with_options
from itembank.exchange.markup import lost_media, plain_text
from itembank.exchange.passages import in_html, split_passage
from itembank.exchange.questions import Choice, Found, Question, Skipped, level_among

_SPECIAL = "\\~=#{}:"
# While a question is split up, lone surrogates stand for its escapes: no decoded text has any.
_STAND_INS = {escape: chr(0xD800 + number) for number, escape in enumerate(_SPECIAL + "n")}
_RESTORE = str.maketrans({v: "\n" if k == "n" else k for k, v in _STAND_INS.items()})
_ESCAPE = str.maketrans({character: "\\" + character for character in _SPECIAL})
_ESCAPED = re.compile(r"\\([\\~=#{}:n])")

_TITLE = re.compile(r"::.*?::", re.DOTALL)
_MARKUP = re.compile(r"\s*\[(html|plain|markdown|moodle)\]")
_WEIGHT = re.compile(r"\s*%(-?\d+(?:[.,]\d*)?)%")
_TAG = re.compile(r"\[tag:([^\][]*)\]")
_ANY_MARK = re.compile("(?=[~=])")
_LIKELY_MARK = re.compile(r"(?=~)|^(?==)|(?<= )(?==\S)", re.MULTILINE)


def read_gift(lines: Iterable[str]) -> Iterator[Found]:
    """`lines` have no space at either end."""
    for line, text, tags in _blocks(lines):
        yield _question(line, text, tags)


def _blocks(lines: Iterable[str]) -> Iterator[tuple[int, str, list[str]]]:
    """A blank line ends a question, unless more of its options follow."""
    start, block, tags = 0, list[str](), list[str]()
    is_open = after_blank = False
    for number, line in enumerate(lines, 1):
        if not line:
            after_blank = True
            continue
        if block and after_blank and not (is_open and line[0] in "=~#}"):
            yield start, "\n".join(block), tags
            block, tags, is_open = [], [], False
        after_blank = False
        if line.startswith("//"):
            tags += _TAG.findall(line)
        elif block or not line.startswith("$CATEGORY:"):
            start = start if block else number
            block.append(line := _ESCAPED.sub(lambda escape: _STAND_INS[escape[1]], line))
            if "{" in line or "}" in line:
                is_open = line.rfind("{") > line.rfind("}")
    if block:
        yield start, "\n".join(block), tags


def _question(line: int, source: str, tags: list[str]) -> Found:
    if title := _TITLE.match(source):
        source = source[title.end() :]
    markup = named[1] if (named := _MARKUP.match(source)) else "moodle"
    before, opening, rest = source.partition("{")
    answers, closing, after = rest.partition("}")
    answers, explanation = answers.rsplit("####", 1) if "####" in answers else (answers, "")
    texts = (each.translate(_RESTORE) for each in (_stem(before, after), explanation))
    excerpt, asked, why = split_passage(*texts)
    stem = _text(asked, markup)
    if "}" in before or opening != closing.replace("}", "{"):
        return Skipped(line, "unreadable", stem, "Its { and } do not pair up.")
    if "{" in rest:
        reason = "It has several sets of answers. Put a blank line between questions."
        return Skipped(line, "cloze", _text(before, markup), reason)
    if type_ := _other_type(answers.strip()) if opening else "description":
        return Skipped(line, type_, stem)
    question = Question(
        stem,
        (),
        _text(why, markup),
        level_among(tags),
        line=line,
        losses=lost_media(before + answers + after),
        excerpt=excerpt,
    )
    options = [_option(each, markup) for each in _split(answers.strip())]
    return with_options(question, options, picks_one="=" in answers)


def _stem(before: str, after: str) -> str:
    """Text after the answers makes them a gap, unless it is a stray stop after a whole question."""
    after = "" if after.lstrip().startswith("//") else after.rstrip()
    if not after:
        return before
    if not re.search(r"\w", re.sub("</?[a-z]+>", "", after)):
        if before.rstrip().endswith(("?", ".")):
            return before
        if GAP in with_gaps(before):
            return before.rstrip() + after
    return before + GAP + after


def _other_type(answers: str) -> str:
    if not answers:
        return "essay"
    if answers.startswith("#"):
        return "numerical"
    if "~" in answers:
        return ""
    if "=" in answers and "->" in answers:
        return "matching"
    is_true_false = answers.partition("#")[0].strip().upper() in ("T", "TRUE", "F", "FALSE")
    return "true/false" if is_true_false else "short answer"


def _split(answers: str) -> list[str]:
    """Where each option has a line, the = of "#Because 2 + 2 = 4" does not start another."""
    starts = [line[:1] for line in answers.split("\n")]
    marks = _LIKELY_MARK if "=" in starts and "~" in starts else _ANY_MARK
    return [option for option in marks.split(answers) if option.strip()]


def _option(source: str, markup: str) -> ScoredOption:
    percent: float = FULL_MARKS if source[0] == "=" else 0
    source = source[1:] if source[0] in "=~" else source
    if weight := _WEIGHT.match(source):
        percent, source = float(weight[1].replace(",", ".")), source[weight.end() :]
    text, _, feedback = source.partition("#")
    return ScoredOption(_text(text, markup), percent, feedback and _text(feedback, markup))


def _text(source: str, markup: str) -> str:
    if named := _MARKUP.match(source):
        markup, source = named[1], source[named.end() :]
    return plain_text(source.translate(_RESTORE), markup)


def write_gift(title: str, questions: Sequence[Question]) -> bytes:
    category = f"$CATEGORY: {title.replace('/', '//')}\n"  # one slash would make a subcategory
    return "\n".join([category, *map(_written, questions)]).encode()


def _written(question: Question) -> str:
    markup, name, stem = "[plain]", question.printed_stem[:60], question.printed_stem
    if question.excerpt:  # only HTML keeps its paragraphs apart
        question = in_html(question)
        markup, stem = "[html]", question.stem
    lines = [
        "// " + " ".join(f"[tag:{tag}]" for tag in question.tags),
        f"::{name.translate(_ESCAPE)}::{markup}{stem.translate(_ESCAPE)} {{",
        *(_written_option(choice, markup) for choice in question.choices),
    ]
    if question.explanation:
        lines.append("\t####" + _escaped(question.explanation, markup))
    return "\n".join([*lines, "}\n"])


def _written_option(choice: Choice, markup: str) -> str:
    feedback = choice.feedback and " #" + _escaped(choice.feedback, markup)
    return "\t" + ("=" if choice.is_right else "~") + _escaped(choice.text, markup) + feedback


def _escaped(text: str, markup: str) -> str:
    """No escape keeps a leading %50% or [html] literal, but naming the markup first does."""
    return (markup if text.startswith(("%", "[")) else "") + text.translate(_ESCAPE)
