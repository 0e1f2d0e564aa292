"""Moodle XML. Three of its types can be a question with one set of options and one answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from xml.etree.ElementTree import Element

from itembank.content import GAP
from itembank.exchange.marks import FULL_MARKS, ScoredOption, with_options
from itembank.exchange.markup import lost_media, plain_text
from itembank.exchange.passages import in_html, split_passage
from itembank.exchange.questions import (
    MULTIPLE_CHOICE,
    Choice,
    Found,
    Question,
    Skipped,
    level_among,
)
from itembank.exchange.xml_files import DECLARATION, add, elements, written

_TYPES = {
    "truefalse": "true/false",
    "shortanswer": "short answer",
    "match": "matching",
    "multianswer": "cloze",
    "multichoiceset": "multiple answers",
    "oumultiresponse": "multiple answers",
    "gapselect": "select missing words",
    "ddwtos": "drag and drop into text",
}
_NUMBERED_GAP = re.compile(r"\[\[(\d{1,4})\]\]")  # It depends [[1]] you.
_EMBEDDED = re.compile(r"\{\d*:([A-Z_]+):((?:\\.|[^\\{}])*+)\}")  # It depends {1:MC:=on~of} you.
_EMBEDDED_CHOICE = re.compile("MULTICHOICE(_[VHS]+)?|MC[VH]?S?")
_EMBEDDED_OPTION = re.compile(r"(=|%-?\d+(?:\.\d+)?%)?((?:\\.|[^\\#])*)#?(.*)", re.DOTALL)


def read_moodle_xml(text: str) -> Iterator[Found]:
    for line, element in elements(text, "question"):
        if element.get("type") != "category":
            yield _question(line, element)


def _question(line: int, element: Element) -> Found:
    type_, stem = element.get("type", "unknown")[:40], element.find("questiontext")
    markup = "html" if stem is None else stem.get("format", "moodle")
    shown = "".join(_source(each) for each in (stem, *element.iterfind("answer")))
    is_illustrated = element.findtext("image", "").strip()  # before Moodle 2
    feedback = element.find("generalfeedback")
    excerpt, asked, explanation = split_passage(_source(stem), _source(feedback))
    question = Question(
        plain_text(asked, markup),
        (),
        plain_text(explanation, markup if feedback is None else feedback.get("format", markup)),
        level_among([_source(tag) for tag in element.iterfind("tags/tag")]),
        line=line,
        losses=lost_media("<img>" if is_illustrated else shown),
        excerpt=excerpt,
    )
    found: Found | None = None
    if type_ == "multichoice":
        found = _multichoice(question, element, markup)
    elif type_ in ("gapselect", "ddwtos"):
        found = _missing_word(question, element)
    elif type_ in ("cloze", "multianswer"):
        found = _cloze(question)
    return found or Skipped(line, _TYPES.get(type_, type_), question.stem)


def _multichoice(question: Question, element: Element, markup: str) -> Found:
    options = []
    for answer in element.iterfind("answer"):
        try:
            percent = float(answer.get("fraction", "").replace(",", ".") or 0)
        except ValueError:
            reason = "An option’s fraction is not a number."
            return Skipped(question.line, MULTIPLE_CHOICE, question.stem, reason)
        feedback = _text(answer.find("feedback"), markup)
        options.append(ScoredOption(_text(answer, markup), percent, feedback))
    picks_one = element.findtext("single", "").strip().lower() not in ("false", "0")
    return with_options(question, options, picks_one=picks_one)


def _missing_word(question: Question, element: Element) -> Found | None:
    words = [*element.iterfind("selectoption"), *element.iterfind("dragbox")]
    numbers = _NUMBERED_GAP.findall(question.stem)
    if len(numbers) != 1 or not 1 <= int(numbers[0]) <= len(words):
        return None
    key = words[int(numbers[0]) - 1]
    options = [
        ScoredOption(_text(word, "moodle"), FULL_MARKS if word is key else 0)
        for word in words
        if word.findtext("group") == key.findtext("group")
    ]
    stem = _NUMBERED_GAP.sub(GAP, question.stem)
    return with_options(replace(question, stem=stem), options, picks_one=True)


def _cloze(question: Question) -> Found | None:
    gaps = _EMBEDDED.findall(question.stem)
    if len(gaps) != 1 or not _EMBEDDED_CHOICE.fullmatch(gaps[0][0]):
        return None
    options = []
    for source in filter(None, re.split(r"(?<!\\)~", gaps[0][1])):
        mark, *texts = _EMBEDDED_OPTION.findall(source.strip())[0]
        text, feedback = (re.sub(r"\\(.)", r"\1", each) for each in texts)
        percent = FULL_MARKS if mark == "=" else float(mark.strip("%") or 0)
        options.append(ScoredOption(text, percent, feedback))
    stem = _EMBEDDED.sub(GAP, question.stem)
    return with_options(replace(question, stem=stem), options, picks_one=True)


def _text(field: Element | None, markup: str) -> str:
    return "" if field is None else plain_text(_source(field), field.get("format", markup))


def _source(field: Element | None) -> str:
    if field is None:
        return ""
    text = field.find("text")
    return (field.text or "") if text is None else "".join(text.itertext())


def write_moodle_xml(title: str, questions: Sequence[Question]) -> bytes:
    category = Element("question", type="category")
    add(category, "category/text", title.replace("/", "//"))
    body = "".join(
        written((_typed_element if question.typing else _element)(question))
        for question in questions
    )
    return f"{DECLARATION}<quiz>\n{written(category)}{body}</quiz>\n".encode()


def _element(question: Question) -> Element:
    element = Element("question", type="multichoice")
    add(element, "name/text", question.printed_stem[:60])
    question = in_html(question)
    _add_html(element, "questiontext", question.stem)
    _add_html(element, "generalfeedback", question.explanation)
    add(element, "single", "true")
    add(element, "shuffleanswers", "true")
    add(element, "answernumbering", "abc")
    for choice in question.choices:
        answer = _add_html(element, "answer", choice.text)
        answer.set("fraction", str(FULL_MARKS if choice.is_right else 0))
        if choice.feedback:
            _add_html(answer, "feedback", choice.feedback)
    return _tagged(element, question)


def _typed_element(question: Question) -> Element:
    """The cloze type, with a short answer in each blank: {1:SHORTANSWER:=grey~=gray~gris#No.}"""
    type_ = "SHORTANSWER_C" if question.typing and question.typing.match_case else "SHORTANSWER"
    blanks = [f"{{1:{type_}:{'~'.join(map(_embedded, each))}}}" for each in question.blanks]
    lines = [*map(_inert, question.lead_in), question.filled(blanks, _inert)]
    element = Element("question", type="cloze")
    add(element, "name/text", question.printed_stem[:60])
    _add_html(element, "questiontext", "".join(f"<p>{line}</p>" for line in lines))
    _add_html(element, "generalfeedback", escape(question.explanation))
    return _tagged(element, question)


def _embedded(choice: Choice) -> str:
    answer = _inert(choice.text).replace("*", "\\*")  # which would match anything
    return f"={answer}" if choice.is_right else f"%0%{answer}#{_inert(choice.feedback)}"


def _inert(text: str) -> str:
    """As HTML, with an entity for each mark that means something in a cloze."""
    return re.sub(r"[{}~#\\]", lambda mark: f"&#{ord(mark[0])};", escape(text, quote=False))


def _tagged(element: Element, question: Question) -> Element:
    tags = add(element, "tags")
    for tag in question.tags:
        add(tags, "tag/text", tag)
    return element


def _add_html(parent: Element, tag: str, html: str) -> Element:
    field = add(parent, tag, format="html")
    add(field, "text", html)
    return field
