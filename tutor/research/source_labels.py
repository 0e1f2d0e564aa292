from itembank.languages import language_name
from tutor.studies.design.sources import TEACHER


def source_label(source: str) -> str:
    """For the names in `studies.design.sources`. A method has the name that exports give it."""
    kind, _, name = source.partition(":")
    if source == TEACHER:
        return "Typed in or imported"
    if kind == "method":
        return f"Method: {name}"
    return f"{'Pivot' if kind == 'pivot' else 'First language'}: {language_name(name)}"
