"""What experts said of items, and how far they agree. Intervals are clustered by item."""

from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from tutor.research.results.frames import rate
from tutor.research.results.options import MCNEMAR_HEADINGS, by_source, mcnemar_rows
from tutor.research.results.tables import Cell, Rows, Table
from tutor.research.source_labels import source_label
from tutor.research.statistics.paired import kappa
from tutor.research.statistics.rates import Estimate, estimate
from tutor.studies.design.rating import GRADE_BANDS, Verdict
from tutor.studies.design.sources import TEACHER

_PLAUSIBILITY = [Verdict.PLAUSIBLE, Verdict.SOMEWHAT, Verdict.OBVIOUS]


def rating_tables(judgements: pd.DataFrame, options: pd.DataFrame) -> list[Table]:
    judged = judgements.merge(options, on=["version", "option"])
    judged["is_right"] = judged["verdict"] == Verdict.RIGHT
    judged["is_plausible"] = judged["verdict"] == Verdict.PLAUSIBLE
    wrong = judged[~judged["is_key"]]
    agreement = ["Judgement", "Raters", "n", "Kappa", "Low", "High"]
    return [
        _reliability(judged),
        _plausibility(wrong),
        *_tests(wrong),
        _grades(wrong),
        _authors(wrong),
        Table("agreement", "Agreement", "Cohen’s kappa.", agreement, list(_agreements(judged))),
    ]


def _by_item(rows: pd.DataFrame, outcomes: pd.Series[bool]) -> Estimate:
    return estimate(outcomes, rows["version"])


def _each_option(judged: pd.DataFrame) -> pd.DataFrame:
    agrees = judged["is_right"] == judged["is_key"]
    is_reliable = agrees.groupby([judged["version"], judged["option"]]).transform("all")
    return judged.assign(is_reliable=is_reliable).drop_duplicates(["version", "option"])


def _reliability(judged: pd.DataFrame) -> Table:
    options = _each_option(judged)
    wrong, keys = options[~options["is_key"]], options[options["is_key"]]
    parts = [(source_label(str(name)), own) for name, own in by_source(wrong).groupby("source")]
    parts += [("All wrong options", wrong), ("Keys", keys)]
    rows: Rows = [[label, rate(own, "is_reliable", "version")] for label, own in parts]
    note = "Wrong options that every expert judged wrong, and keys that every expert judged right."
    return Table("reliability", "Reliability", note, ["Source", "Reliable"], rows, ["Reliable"])


def _plausibility(wrong: pd.DataFrame) -> Table:
    rows: Rows = [
        [
            source_label(str(source)),
            *(_by_item(own, own["verdict"] == each) for each in _PLAUSIBILITY),
            rate(own, "is_close", "version"),
        ]
        for source, own in by_source(wrong[~wrong["is_right"]]).groupby("source")
    ]
    headings = ["Source", *(each.capitalize() for each in _PLAUSIBILITY), "Close in meaning"]
    note = "Of all the experts’ judgements on options that they found wrong."
    return Table("plausibility", "Plausibility", note, headings, rows, ["Plausible"])


def _tests(wrong: pd.DataFrame) -> list[Table]:
    measures = [("Reliable", _each_option(wrong), "is_reliable")]
    measures += [(f"Plausible to {n}", own, "is_plausible") for n, own in wrong.groupby("rater")]
    rows = [[name, *row] for name, own, of in measures for row in mcnemar_rows(own, "version", of)]
    note = "Exact, over the items that have an option from both sources."
    table = Table("rating tests", "McNemar’s test", note, ["Measure", *MCNEMAR_HEADINGS], rows)
    return [table] if rows else []


def _grades(wrong: pd.DataFrame) -> Table:
    ratings = wrong.drop_duplicates(["rater", "version"])
    rows: Rows = [
        [band, _by_item(ratings, ratings["grade"] == n)] for n, band in GRADE_BANDS.items()
    ]
    return Table("grades", "Grade bands", "", ["Band", "Ratings"], rows, ["Ratings"])


def _authors(wrong: pd.DataFrame) -> Table:
    by_person = wrong.assign(is_human=[TEACHER in each for each in wrong["sources"]])
    ratings = by_person.groupby(["version", "rater"]).agg(
        is_human=("is_human", "all"), grade=("grade", "first"), plausible=("is_plausible", "sum")
    )
    rows: Rows = [
        [
            "A person" if is_human else "A program",
            own.index.get_level_values("version").nunique(),
            float(own["grade"].mean()),
            float(own["plausible"].mean()),
        ]
        for is_human, own in ratings.groupby("is_human")
    ]
    headings = ["Wrong options by", "Items", "Mean grade", "Plausible options an item"]
    return Table("authors", "Human-written and generated", "", headings, rows)


def _agreements(judged: pd.DataFrame) -> Iterator[list[Cell]]:
    found_wrong = judged[~judged["is_right"]]
    measures = {
        "Grade band": (judged.drop_duplicates(["rater", "version"]).assign(option=0), "grade"),
        "Right or wrong": (judged, "is_right"),
        "Plausibility": (found_wrong, "verdict"),
        "Closeness in meaning": (found_wrong, "is_close"),
    }
    for name, (rows, column) in measures.items():
        wide = rows.pivot(index=["version", "option"], columns="rater", values=column)
        for first, second in combinations(wide.columns, 2):
            both = wide[[first, second]].dropna()
            yield [name, f"{first} and {second}", len(both), *kappa(both[first], both[second])]
