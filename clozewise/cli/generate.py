import json
from typing import IO, TYPE_CHECKING

import click

from clozewise.cli.console import ProgressPrinter, check_language, check_pivots, say
from generation.reading.askers import Asker
from generation.vocabulary.source_names import Source
from itembank.content import GENERATED_KINDS, Kind, Level, Role

if TYPE_CHECKING:
    from generation.drafts import Draft


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--kind", type=click.Choice([k.value for k in GENERATED_KINDS]), default=Kind.PREPOSITION.value
)
@click.option("--l1", default="", callback=check_language, help="The learners' first language.")
@click.option("--limit", type=click.IntRange(min=1), help="Print at most this many items.")
@click.option("--all", "everything", is_flag=True, help="Add the items below the quality cut.")
@click.option("--marked", is_flag=True, help="Make an item of each [word].")
@click.option("--words", type=click.File("rb"), help="Make items of the words in this list only.")
@click.option("--paper", is_flag=True, help="Use the published method, which has no veto.")
@click.option("--word-list", type=click.File("rb"), help="A table of words and their levels.")
@click.option("--encoding", default="", help="Of a text file, if it is misread.")
@click.option(
    "--level",
    type=click.Choice(Level, case_sensitive=False),
    help="Vocabulary: choose words for a class at this level.",
)
@click.option(
    "--pivot",
    "pivots",
    multiple=True,
    callback=check_pivots,
    help="Vocabulary: translate through this language. Repeat it, or give several: de,es.",
)
@click.option(
    "--source",
    "sources",
    type=click.Choice([each.value for each in Source]),
    multiple=True,
    help="Vocabulary: take options from here only. It can be repeated.",
)
@click.option("--recipe", help="Vocabulary: --paper with 30.30 (its default), 900.1 or 1.900.")
@click.option(
    "--asker",
    "askers",
    type=click.Choice([each.value for each in Asker]),
    multiple=True,
    help="Reading: take questions from here only.",
)
@click.option(
    "--patterns",
    type=click.Path(exists=True, dir_okay=False),
    help="Reading: use this file from `clozewise patterns learn`.",
)
def generate(
    file: IO[bytes],
    kind: str,
    l1: str,
    limit: int | None,
    everything: bool,
    marked: bool,
    words: IO[bytes] | None,
    paper: bool,
    word_list: IO[bytes] | None,
    encoding: str,
    level: Level | None,
    pivots: list[str],
    sources: tuple[str, ...],
    recipe: str | None,
    askers: tuple[str, ...],
    patterns: str | None,
) -> None:
    """Print draft items from FILE as JSON Lines, best first."""
    from clozewise import environment
    from generation import whole_text
    from generation.documents.paragraphs import find_paragraphs
    from generation.documents.reading import read_file
    from generation.language.word_lists import read_word_list, read_words
    from generation.orders import Order
    from generation.vocabulary.paper import Recipe

    is_vocabulary = kind == Kind.VOCABULARY
    if kind == Kind.READING and (marked or words or paper):
        raise click.UsageError("--marked, --words and --paper are for gap items, not for reading.")
    if kind != Kind.READING and (askers or patterns):
        raise click.UsageError("--asker and --patterns need --kind reading.")
    if not is_vocabulary and (level or pivots or sources or recipe):
        raise click.UsageError("--level, --pivot, --source and --recipe need --kind vocabulary.")
    if not is_vocabulary and paper and (marked or words):
        raise click.UsageError("--paper chooses its own gaps, so it cannot go with --marked.")
    if (paper or recipe) and sources:
        raise click.UsageError("The published recipe has one source, so it takes no --source.")
    if marked and words:
        raise click.UsageError("Choose the gaps with --marked or with --words, not both.")
    limits = environment.limits()
    order = Order(
        kinds=[Kind(kind)],
        language=l1,
        level=level,
        word_list=read_word_list(word_list.name, word_list, limits) if word_list else {},
        words=read_words(words.name, words, limits) if words else (),
        sources=sources,
        pivots=pivots,
        recipe=Recipe.parse(recipe or "30.30") if is_vocabulary and (paper or recipe) else None,
        askers=askers,
        patterns_file=patterns or "",
    )
    paragraphs = find_paragraphs(read_file(getattr(file, "name", ""), file, limits, encoding))
    if paper and not is_vocabulary:
        way = whole_text.draft_prepositions_as_published
    else:
        way = whole_text.draft_marked_text if marked else whole_text.draft_text
    request = whole_text.Request(paragraphs, order, limits, everything)
    for draft in way(request, environment.shelves(), ProgressPrinter(), say)[:limit]:
        click.echo(json.dumps(_as_json(draft), ensure_ascii=False).encode())


def _as_json(draft: Draft) -> dict[str, object]:
    content = draft.content
    return {
        "kind": draft.kind,
        "stem": content.stem,
        "key": content.key,
        "distractors": content.texts(Role.DISTRACTOR),
        "line": draft.line,
        "evidence": content.excerpt and content.excerpt.evidence,
        "source": next(iter(content.options[0].methods), None),
        "level": content.level and content.level.name,
        "usage": content.practises and str(content.practises.usage),
        "pattern": content.practises and str(content.practises.pattern),
        "quality": round(draft.quality, 3),
        "doubt": draft.doubt or None,
        "candidates": [
            {
                "text": each.text,
                "methods": list(each.evidence),
                "fits": each.fits,
                "risk": round(each.risk, 4),
                "share": round(each.share, 3),
                "evidence": each.evidence,
            }
            for each in draft.candidates
        ],
    }
