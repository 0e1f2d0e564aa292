"""The plain text of a field that Moodle holds as HTML or Markdown."""

import re
from functools import cache
from html import unescape
from typing import TYPE_CHECKING

from itembank.content import GAP

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BREAKS = frozenset(
    "blockquote br dd div dt h1 h2 h3 h4 h5 h6 hr li ol p pre table td th tr ul".split()
)
_INLINE = "a audio b big code em font i img mark s small span strong sub sup u video".split()
_HTML = re.compile(rf"</?(?:{'|'.join([*_BREAKS, *_INLINE])})(?:\s|/?>)|&#?\w+;|<!--", re.I)
_MEDIA = re.compile(r"<(?:img|audio|video|iframe|object|embed)\b|@@PLUGINFILE@@|!\[", re.I)
# html.parser takes quadratic time on tags that are never closed: 40 seconds for 90 kB of them.
_NOT_TEXT = re.compile(
    r"""<!--.*?(?:-->|\Z) | <(?:script|style)\b.*?(?:</(?:script|style)>|\Z) | <[!?][^<>]*+>
    | <(/?)([a-z][\w:-]*+)((?:"[^"<]*+"|[^<>])*+)>""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_DESCRIPTION = re.compile(r"""\balt=(?:"([^"]*)|'([^']*))""", re.IGNORECASE)
_LONGEST_MARKDOWN = 20_000  # too long for an item already, and slow to parse


def plain_text(source: str, markup: str) -> str:
    """`markup` is Moodle's name for it. Its default, "moodle", is text that may hold HTML."""
    if markup.startswith("plain"):
        return source
    if markup == "markdown" and len(source) <= _LONGEST_MARKDOWN:
        gaps_kept = re.sub("_{3,}", lambda gap: r"\_" * len(gap[0]), source)
        return _html_text(_markdown().renderInline(gaps_kept))
    if markup == "html":
        return _html_text(source)
    # The option "<br>" in a question about HTML is not markup.
    return (_html_text(source).strip() or source) if _HTML.search(source) else source


def lost_media(source: str) -> tuple[str, ...]:
    return ("Its picture, sound or video is left out.",) if _MEDIA.search(source) else ()


@cache
def _markdown() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def _html_text(source: str) -> str:
    """An option that is only a picture is given by the picture's description."""
    first, *parts = _NOT_TEXT.split(source)
    pieces, descriptions = [unescape(first)], list[str]()
    for at in range(0, len(parts), 4):
        closes, tag, attributes, text = (part or "" for part in parts[at : at + 4])
        tag, text = tag.lower(), unescape(text)
        is_underlined = not closes and (tag == "u" or "underline" in attributes)
        if is_underlined and text.isspace() and len(text) > 1:
            text = f" {GAP} "
        if tag == "img":
            descriptions += map("".join, _DESCRIPTION.findall(attributes))
        pieces.append(" " + text if tag in _BREAKS else text)
    whole = "".join(pieces)
    return whole if whole.strip() else unescape(" ".join(descriptions))
