"""First languages by ISO 639 code, each named in English and in itself."""

import re

OTHER = "und"

LANGUAGES = [
    ("sq", "Albanian · Shqip"),
    ("am", "Amharic · አማርኛ"),
    ("ar", "Arabic · العربية"),
    ("bn", "Bengali · বাংলা"),
    ("bg", "Bulgarian · Български"),
    ("ca", "Catalan · Català"),
    ("zh", "Chinese · 中文"),
    ("hr", "Croatian · Hrvatski"),
    ("cs", "Czech · Čeština"),
    ("da", "Danish · Dansk"),
    ("nl", "Dutch · Nederlands"),
    ("en", "English"),
    ("tl", "Filipino"),
    ("fi", "Finnish · Suomi"),
    ("fr", "French · Français"),
    ("de", "German · Deutsch"),
    ("el", "Greek · Ελληνικά"),
    ("he", "Hebrew · עברית"),
    ("hi", "Hindi · हिन्दी"),
    ("hu", "Hungarian · Magyar"),
    ("id", "Indonesian · Bahasa Indonesia"),
    ("it", "Italian · Italiano"),
    ("ja", "Japanese · 日本語"),
    ("ko", "Korean · 한국어"),
    ("ms", "Malay · Bahasa Melayu"),
    ("no", "Norwegian · Norsk"),
    ("ps", "Pashto · پښتو"),
    ("fa", "Persian · فارسی"),
    ("pl", "Polish · Polski"),
    ("pt", "Portuguese · Português"),
    ("pa", "Punjabi · ਪੰਜਾਬੀ"),
    ("ro", "Romanian · Română"),
    ("ru", "Russian · Русский"),
    ("sr", "Serbian · Српски"),
    ("sk", "Slovak · Slovenčina"),
    ("so", "Somali · Soomaali"),
    ("es", "Spanish · Español"),
    ("sw", "Swahili · Kiswahili"),
    ("sv", "Swedish · Svenska"),
    ("ta", "Tamil · தமிழ்"),
    ("th", "Thai · ไทย"),
    ("tr", "Turkish · Türkçe"),
    ("uk", "Ukrainian · Українська"),
    ("ur", "Urdu · اردو"),
    ("vi", "Vietnamese · Tiếng Việt"),
    (OTHER, "Another language"),
]

_BY_NAME = {name.casefold(): code for code, names in LANGUAGES for name in names.split(" · ")}


def language_name(code: str) -> str:
    """In English."""
    return dict(LANGUAGES).get(code, code).split(" · ")[0]


def language_code(text: str) -> str:
    """The code "es" for "ES", "es-MX" or "Spanish". Raises ValueError for what names none."""
    name = text.strip().casefold()
    code = _BY_NAME.get(name) or re.split("[-_]", name)[0]
    if not re.fullmatch("[a-z]{2,3}|", code):
        raise ValueError(f"“{text}” is not a language code such as es or zh")
    return code
