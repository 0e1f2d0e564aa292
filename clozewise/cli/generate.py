import json
from typing import IO, TYPE_CHECKING

import click

from clozewise.cli.console import ProgressPrinter, check_language, say
from itembank.content import Kind, Role

if TYPE_CHECKING:
    from generation.drafts import Draft


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--kind", type=click.Choice([k.value for k in Kind]), default=Kind.PREPOSITION.value)
@click.option("--l1", default="", callback=check_language, help="The learners' first language.")
@click.option("--limit", type=click.IntRange(min=1), help="Print at most this many items.")
@click.option("--all", "everything", is_flag=True, help="Add the items below the quality cut.")
@click.option("--marked", is_flag=True, help="Make an item of each [word].")
@click.option("--paper", is_flag=True, help="Use the published method: no back-off and no veto.")
@click.option("--word-list", type=click.File("rb"), help="A table of words and their levels.")
@click.option("--encoding", default="", help="Of a text file, if it is misread.")
def generate(
    file: IO[bytes],
    kind: str,
    l1: str,
    limit: int | None,
    everything: bool,
    marked: bool,
    paper: bool,
    word_list: IO[bytes] | None,
    encoding: str,
) -> None:
    """Print draft items from FILE as JSON Lines, best first."""
    from clozewise import environment
    from generation.documents.paragraphs import find_paragraphs
    from generation.documents.reading import read_file
    from generation.language.word_lists import read_word_list
    from generation.whole_text import (
        Request,
        draft_marked_text,
        draft_text,
        draft_text_as_published,
    )

    if kind != Kind.PREPOSITION:
        raise click.ClickException(f"This version makes preposition items only, not {kind} items.")
    if marked and paper:
        raise click.UsageError("--paper chooses its own gaps, so it cannot go with --marked.")
    limits = environment.limits()
    request = Request(
        find_paragraphs(read_file(getattr(file, "name", ""), file, limits, encoding)),
        limits,
        language=l1,
        word_list=read_word_list(word_list.name, word_list, limits) if word_list else {},
        everything=everything,
    )
    way = draft_marked_text if marked else draft_text_as_published if paper else draft_text
    for draft in way(request, environment.shelves(), ProgressPrinter(), say)[:limit]:
        click.echo(json.dumps(_as_json(draft), ensure_ascii=False).encode())


def _as_json(draft: "Draft") -> dict[str, object]:
    content = draft.content
    return {
        "kind": draft.kind,
        "stem": content.stem,
        "key": content.key,
        "distractors": content.texts(Role.DISTRACTOR),
        "line": draft.line,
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
