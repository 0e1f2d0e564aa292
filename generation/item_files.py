"""Read a teacher's file of questions, within the limits and with what is known of English."""

from typing import IO

from generation.documents.lines import tidy
from generation.limits import Limits, read_bounded
from generation.prepositions.phrases import PREPOSITIONS
from itembank.exchange.reading import Reading, Rules, read_questions
from itembank.exchange.vetting import Language

# No gap is ever made of these, but teachers' own items have them.
_RARER_PREPOSITIONS = """
    according to, ahead of, alongside, amid, amongst, apart from, because of, besides, close to,
    due to, except, in front of, in spite of, instead of, next to, on top of, out of, per, round,
    thanks to, underneath, unlike, up to, via
"""
_ENGLISH = Language(tidy, PREPOSITIONS | set(map(tidy, _RARER_PREPOSITIONS.split(","))))


def read_item_file(name: str, file: IO[bytes], limits: Limits, encoding: str = "") -> Reading:
    rules = Rules(_ENGLISH, limits.import_items, limits.unpacked_bytes)
    return read_questions(name, read_bounded(file, limits), rules, encoding)
