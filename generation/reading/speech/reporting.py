"""A passage's sentences, with its direct speech made indirect."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generation.language.sentence import Parser, Sentence
from generation.reading.pronouns.genders import Genders
from generation.reading.speech.moods import addressed_by_name
from generation.reading.speech.people import Person, person_at
from generation.reading.speech.pieces import Piece, cut
from generation.reading.speech.rewording import Report, reword
from generation.reading.speech.tags import Tag
from generation.reading.speech.turns import Utterance, find_speakers, find_utterances
from generation.reading.statements import Statement


class _Reworded(NamedTuple):
    report: Report
    source: Piece | Utterance


def find_statements(paragraphs: Sequence[str], parser: Parser) -> list[Statement]:
    """In the text's order. Speech that cannot be safely reported is left out.

    A reporting clause that tells more than who spoke, or whose speech is all left out, becomes
    narration: "Mia spoke, turning away." So a pronoun after it still has its antecedent.
    """
    pieces = cut(paragraphs)
    speakers = find_speakers(pieces, parser)
    tags = {tag.piece: tag for tag in speakers.values()}
    utterances = find_utterances(pieces, speakers)
    narration = [each for each in pieces if not each.quotation and each not in tags]
    parsed = list(parser.parse([each.text for each in narration] + [u.text for u in utterances]))
    statements = [
        Statement(sentence, piece.paragraph, start, start + len(sentence.text))
        for piece, sentences in zip(narration, parsed, strict=False)
        for sentence in sentences
        for start in [piece.start + sentence.start]
    ]
    genders = Genders([s.sentence for s in statements], [t.sentence for t in tags.values()])
    rewordings = list(_reports(utterances, parsed[len(narration) :], genders))
    rewordings = [*_clauses(list(tags.values()), rewordings), *rewordings]
    reparsed = parser.parse([each.report.text for each in rewordings])
    statements += [
        _statement(rewording, sentences[0])
        for rewording, sentences in zip(rewordings, reparsed, strict=True)
        if len(sentences) == 1
    ]
    return sorted(statements, key=lambda each: (each.paragraph, each.start))


def _reports(
    utterances: list[Utterance], parsed: list[list[Sentence]], genders: Genders
) -> Iterator[_Reworded]:
    named: dict[Piece, Person] = {}  # “Stop, Tom. You are late.”
    for utterance, (sentence, *others) in zip(utterances, parsed, strict=True):
        tag = utterance.tag
        if name := addressed_by_name(sentence):
            named[tag.piece] = person_at(sentence, name, genders)
        listener = named.get(tag.piece)
        if tag.listener and not listener:
            listener = person_at(tag.sentence, tag.listener, genders)
        if not others and (report := reword(sentence, tag, listener, genders)):
            yield _Reworded(report, utterance)


def _clauses(tags: list[Tag], rewordings: list[_Reworded]) -> Iterator[_Reworded]:
    reported = {each.source.tag.piece for each in rewordings if isinstance(each.source, Utterance)}
    for tag in tags:
        if tag.tells_more or tag.piece not in reported:
            yield _Reworded(Report(tag.narration(), {}), tag.piece)


def _statement(rewording: _Reworded, sentence: Sentence) -> Statement:
    report, source = rewording
    positions: dict[int | None, int] = {token.start: token.position for token in sentence.tokens}
    shifted = {
        positions[pronoun]: positions.get(person)
        for pronoun, person in report.shifted.items()
        if pronoun in positions
    }
    is_reported = isinstance(source, Utterance)
    return Statement(sentence, source.paragraph, source.start, source.end, is_reported, shifted)
