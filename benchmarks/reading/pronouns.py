"""Pronoun resolution on GAP, where two names of the pronoun's gender compete for it."""

import csv
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from benchmarks.report import Figure, share
from generation.language.sentence import Parser
from generation.language.taxonomy import Taxonomy
from generation.reading.pronouns.mentions import Mention
from generation.reading.pronouns.resolving import Belief, likely_in, weigh_antecedents
from generation.reading.speech.reporting import find_statements
from generation.reading.statements import Place, Statement
from generation.shelves import Shelves

type Row = Mapping[str, str]

_NEITHER = "neither"


def measure(data: Path, shelves: Shelves, scratch: Path) -> Iterator[Figure]:
    """Where A or B is right, any other phrase counts as wrong, even if it is the same person."""
    with (data / "reading" / "gap-validation.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    parser, taxonomy = shelves.naming_parser(), shelves.taxonomy()
    forced, sure = [], []
    for row in rows:
        belief = _belief(row, parser, taxonomy)
        truth = next((name for name in "AB" if row[f"{name}-coref"] == "TRUE"), _NEITHER)
        if truth != _NEITHER:
            forced.append(_choice(row, belief) == truth)
        if noun := likely_in(belief):
            sure.append(_named(row, noun) == truth)
    yield share("gap_accuracy_forced_a_or_b", sum(forced), len(forced))
    yield share("gap_coverage_sure", len(sure), len(rows))
    yield share("gap_accuracy_sure", sum(sure), len(sure))


def _belief(row: Row, parser: Parser, taxonomy: Taxonomy) -> Belief:
    statements = find_statements([row["Text"]], parser)
    place = _place_at(statements, row["Text"], int(row["Pronoun-offset"]))
    return weigh_antecedents(statements, taxonomy).get(place, {}) if place else {}


def _place_at(statements: Sequence[Statement], text: str, offset: int) -> Place | None:
    """None inside speech, which is reworded or left out."""
    for number, each in enumerate(statements):
        for token in each.sentence.tokens if _is_verbatim(each, text) else ():
            if each.start + token.start == offset:
                return Place(number, token.position)
    return None


def _is_verbatim(statement: Statement, text: str) -> bool:
    return statement.sentence.text == text[statement.start : statement.end]


def _choice(row: Row, belief: Belief) -> str:
    """A, when there is nothing to choose by."""
    shares: Counter[str] = Counter()
    for noun, weight in belief.items():
        shares.update({_named(row, noun): weight})
    return max("AB", key=shares.__getitem__)


def _named(row: Row, noun: Mention) -> str:
    """Which of the two names it is, there or at another mention."""
    offset = noun.statement.start + noun.token.start
    here = [n for n in "AB" if 0 <= offset - int(row[f"{n}-offset"]) < len(row[n])]
    alike = [n for n in "AB" if noun.token.text in row[n].split()]
    return [*here, *alike, _NEITHER][0]
