"""A text in which a teacher taps the words to practise."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape

from django.core.paginator import Page, Paginator
from django.utils.safestring import SafeString, mark_safe

from generation.documents.paragraphs import Paragraph, paragraphs_of
from generation.marked import WORD, Mark
from itembank.models import Passage

_CHARACTERS_A_PAGE = 8_000
type _Numbered = list[tuple[int, Paragraph]]


@dataclass(frozen=True)
class Tappable:
    """A page of a text, in which each word is a checkbox named by its paragraph and offset."""

    page: Page[_Numbered]

    def marks(self, ticked: Iterable[str]) -> list[Mark]:
        wanted = set(ticked)
        return [
            Mark(number, word.start(), word[0])
            for number, paragraph in self.page[0]
            for word in WORD.finditer(paragraph.text)
            if f"{number}.{word.start()}" in wanted
        ]

    def paragraphs(self) -> Iterator[SafeString]:
        """Not a template's loop, which would take a tenth of a second for a page's words."""
        for number, paragraph in self.page[0]:
            html: list[str] = []
            end = 0
            for word in WORD.finditer(paragraph.text):
                box = f'<input type="checkbox" name="word" value="{number}.{word.start()}">'
                html += (
                    escape(paragraph.text[end : word.start()]),
                    f"<label>{box}{escape(word[0])}</label>",
                )
                end = word.end()
            yield mark_safe("".join(html) + escape(paragraph.text[end:]))


def tappable(passage: Passage, page: str | None) -> Tappable:
    pages: list[_Numbered] = [[]]
    size = 0
    for number, paragraph in enumerate(paragraphs_of(passage.text)):
        if size >= _CHARACTERS_A_PAGE:
            pages.append([])
            size = 0
        pages[-1].append((number, paragraph))
        size += len(paragraph.text)
    return Tappable(Paginator(pages, 1).get_page(page))
