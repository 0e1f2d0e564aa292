"""How a feature is declared. Most are one line:

Feature("results_page", ANSWERS, page("results/"))
Feature("generate_command", WORDS, command("generate", text_file))
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.features.site import LEARNERS, USUAL_ANSWERS, USUAL_ITEMS, Site

type Work = Callable[[Site, int], None]  # given the input's size, it times what a user waits for
type MakeFile = Callable[[Site, int], Path]

_VISITS = 3  # the first compiles the page's templates, and the median leaves that out
_LONG_SECONDS = 0.25  # one visit is enough


class Amount(NamedTuple):
    usual: int
    unit: str


class Feature(NamedTuple):
    name: str
    amount: Amount | None  # None if it has no input, and so is timed once
    work: Work
    by_name_at: tuple[int, ...] = ()  # the scales at which it is too long to run unasked


# What the installation's class has stored. A fifth of the items are drafts.
ANSWERS = Amount(USUAL_ANSWERS, "answers")
OWN_ANSWERS = Amount(USUAL_ANSWERS // LEARNERS, "answers")
ITEMS = Amount(USUAL_ITEMS, "items")
APPROVED = Amount(USUAL_ITEMS * 4 // 5, "items")


def page(path: str, *, as_learner: bool = False) -> Work:
    """A page or a download. `path` is under the class's, and may name the ids in `Site.school`."""

    def work(site: Site, size: int) -> None:
        visitor = site.learner() if as_learner else site.teacher()
        for _ in range(_VISITS):
            with site.timed():
                visitor.fetch(path.format_map(site.school))
            if site.times[-1].seconds > _LONG_SECONDS:
                break

    return work


def command(*arguments: str | MakeFile) -> Work:
    """An argument may name what is in `Site.school`, or be a function that makes the input."""

    def work(site: Site, size: int) -> None:
        given = [
            each(site, size) if callable(each) else each.format_map(site.school)
            for each in arguments
        ]
        with site.timed():
            site.run(*given)

    return work
