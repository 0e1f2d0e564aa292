"""The prose of an HTML or Markdown source, with the source's line numbers."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from generation.documents.lines import BULLET, Line, tidy

_BLOCKS = frozenset(
    """
    address article aside blockquote body caption dd details div dl dt figcaption figure footer
    form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr ul
    """.split()
)
_NOT_PROSE = frozenset("button nav noscript script select style svg template title".split())
_FRONT_MATTER = re.compile(r"\A---\r?\n[\w-]+:.*\n(?:.*\n){0,200}?---\r?\n")


def html_lines(source: str, first_number: int = 1) -> list[Line]:
    reader = _ProseReader(first_number)
    # No tag ends in the tail, and the parser would search all of it again at each "<".
    tagged, end, tail = source.rpartition(">")
    reader.feed(tagged + end + tail.replace("<", "&lt;"))
    reader.close()
    reader.end_line()
    return reader.lines


def markdown_lines(source: str) -> list[Line]:
    source = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), source)
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    lines: list[Line] = []
    bullet = ""
    for token in markdown.parse(source):
        if token.type == "list_item_open":
            bullet = BULLET
        elif token.type in {"inline", "html_block"} and token.map:
            html = bullet + markdown.renderer.render([token], markdown.options, {})
            lines += [*html_lines(html, token.map[0] + 1), Line(token.map[1], "")]
            bullet = ""
    return lines


class _ProseReader(HTMLParser):
    def __init__(self, first_number: int) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self._offset = first_number - 1
        self._pieces: list[str] = []
        self._number = first_number
        self._bullet = ""
        self._hidden_by = ""
        self._runs_on = False

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Browsers take Word's <![if …]> as a comment, where the base class may give up."""
        return self.parse_bogus_comment(i)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_footnote = tag == "sup" and "".join(self._pieces[-1:]).endswith(tuple('.,”")'))
        if tag in _NOT_PROSE or is_footnote:
            self._hidden_by = self._hidden_by or tag
        elif tag == "br":
            self.end_line()
        elif tag in _BLOCKS:
            self._end_block()
            self._bullet = BULLET if tag == "li" else self._bullet

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden_by:
            self._hidden_by = ""
        elif tag in _BLOCKS:
            self._end_block()

    def handle_data(self, data: str) -> None:
        if self._hidden_by:
            return
        for index, piece in enumerate(data.split("\n")):
            if index:
                self.end_line(is_soft=True)
            self._number = self._offset + self.getpos()[0] + index
            self._pieces.append(piece)

    def end_line(self, is_soft: bool = False) -> None:
        """A line break in the source is soft: a browser shows a space."""
        if text := tidy("".join(self._pieces)):
            self.lines.append(Line(self._number, self._bullet + text, self._runs_on))
            self._bullet = ""
        self._runs_on = is_soft and (bool(text) or self._runs_on)
        self._pieces.clear()

    def _end_block(self) -> None:
        self.end_line()
        if self.lines and self.lines[-1].text:
            self.lines.append(Line(self._number, ""))
