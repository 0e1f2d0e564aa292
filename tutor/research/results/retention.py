"""Retention and control, broken down. `practice.retention` finds the pairs."""

from collections.abc import Iterable, Mapping

import pandas as pd

from itembank.languages import language_name
from tutor.practice.retention import Pair
from tutor.research.results.frames import rate
from tutor.research.results.tables import Rows, Table

_MATCHES = _EXACT, _SIMILAR, _TYPED = "Same usage", "Same pattern", "Typed"
_SERIES = ("Retention", "Control")
_DELAYS = {"1 day": 1, "2–6 days": 2, "7–13 days": 7, "14–20 days": 14, "21 days or more": 21}
_GRADES = {"Below grade 6": 0, "Grades 6–8": 6, "Grades 9–11": 9, "Grade 12 or above": 12}


def retention_tables(
    pairs: Iterable[Pair], answers: pd.DataFrame, grades: Mapping[int, float]
) -> list[Table]:
    """`grades` are the experts' means, by usage. A study's `answers` have a session's `number`."""
    rows = [(p.first.answer, _match(p), p.delay_days, p.check.is_correct) for p in pairs]
    checks = pd.DataFrame(rows, columns=["answer", "match", "delay", "is_retained"])
    every = checks.merge(answers, on="answer")
    matches = pd.Series(pd.Categorical(every["match"], _MATCHES))
    exact = every[every["match"] == _EXACT]
    breakdowns = {
        "delay": _binned(exact["delay"], _DELAYS),
        "level": exact["level"].fillna("No level"),
        "kind": exact["kind"].map(str.capitalize),
        "first language": exact["language"].map(lambda code: language_name(code) or "Not given"),
    }
    if exact["usage"].isin(list(grades)).any():
        breakdowns["experts’ grade"] = _binned(exact["usage"].map(grades), _GRADES)
    if "number" in exact:
        breakdowns = {"session": exact["number"].map("After session {}".format)} | breakdowns
    note = (
        "Retention is the share of wrong answers that were right at the next unseen sentence on a "
        "later day, and control is the same for right answers. The tables that follow count "
        "only chosen answers on the same usage."
    )
    return [
        _table("retention", "Retention and control", note, "Check", every, matches),
        *(
            _table(f"retention by {by}", f"By {by}", "", by.capitalize(), exact, labels)
            for by, labels in breakdowns.items()
            if len(exact)
        ),
    ]


def _match(pair: Pair) -> str:
    if pair.is_typed:
        return _TYPED
    return _EXACT if pair.match == "exact" else _SIMILAR


def _binned(values: pd.Series[float], starts: Mapping[str, int]) -> pd.Series[str]:
    return pd.cut(values.astype(float), [*starts.values(), 1e9], right=False, labels=list(starts))


def _table(
    name: str, title: str, note: str, heading: str, pairs: pd.DataFrame, labels: pd.Series[str]
) -> Table:
    rows: Rows = [
        [str(label), *(rate(own[own["is_correct"] == was], "is_retained") for was in (False, True))]
        for label, own in pairs.groupby(labels, observed=True)
    ]
    return Table(name, title, note, [heading, *_SERIES], rows, _SERIES)
