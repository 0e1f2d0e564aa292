import re

from charset_normalizer import from_bytes

from jobs.errors import ReadableError

# What a teacher can name, when a preview shows wrong letters.
ENCODINGS = [
    ("", "Detect it"),
    ("utf_8", "UTF-8"),
    ("cp1252", "Windows, Western European"),
    ("cp1250", "Windows, Central European"),
    ("cp1251", "Windows, Cyrillic"),
    ("cp1254", "Windows, Turkish"),
    ("cp1256", "Windows, Arabic"),
    ("gb18030", "Chinese, simplified"),
    ("cp950", "Chinese, traditional"),
    ("cp932", "Japanese"),
    ("cp949", "Korean"),
    ("mac_roman", "Mac, Western European"),
]

# English is saved in one of these. With more candidates, short files are misread.
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# With no byte-order mark these fit nearly any bytes, but English in them has zeros.
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19]")


class NotTextError(ReadableError):
    pass


def decode(data: bytes, named: str = "") -> str:
    encoding = named or encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len((data[: error.start] + b".").splitlines())
        raise NotTextError(
            f"Line {line} is not text in the encoding {named}."
            if named
            else f"Line {line} has a character that is not UTF-8: the file is damaged there, or "
            "is in a mixed or unusual encoding. Retype the character, or save the file as UTF-8."
        ) from error
    except (LookupError, ValueError) as error:
        raise NotTextError(f"There is no encoding called {named}.") from error
    if named and _CONTROL_CHARACTER.search(text):
        raise NotTextError(f"The file is not text in the encoding {named}.")
    return text.removeprefix("\ufeff")


def encoding_of(data: bytes) -> str:
    """UTF-8 with a bad byte is still UTF-8: as Windows-1252, its "é" would be "Ã©"."""
    has_many_zeros = data.count(0) > len(data) // 10
    candidates = _USUAL_ENCODINGS + (_UNMARKED_UTF_16 if has_many_zeros else [])
    matches = from_bytes(data, cp_isolation=candidates, threshold=1.0)
    # Valid UTF-8 is never chance, though the library may rate it below Windows-1252.
    match = min(
        matches, key=lambda each: each.encoding != "utf_8" or "\0" in str(each), default=None
    )
    if _CONTROL_CHARACTER.search(data.decode(match.encoding if match else "utf_8", "replace")):
        raise NotTextError(
            "The file holds binary data, or text in an unusual encoding. Save it as UTF-8."
        )
    if match is None or (match.encoding == "cp1252" and _is_garbled(str(match))):
        return "utf_8"
    return match.encoding


def _is_garbled(text: str) -> bool:
    from ftfy.badness import is_bad

    return is_bad("\n".join(line for line in text.split("\n") if not line.isascii()))
