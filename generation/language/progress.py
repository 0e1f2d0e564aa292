"""How long work tells its caller what it is doing."""

from collections.abc import Callable

type Progress = Callable[[str, int, int], None]  # what is happening, how much is done, of how much
type Say = Callable[[str], None]  # takes a note for the teacher, such as what was left out


def quiet(message: str, done: int, total: int) -> None:
    """A `Progress` for callers who want none."""
