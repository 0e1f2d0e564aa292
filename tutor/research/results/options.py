"""Which sources of wrong options draw learners."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import pandas as pd

from tutor.research.results.frames import rate
from tutor.research.results.tables import Cell, Rows, Table
from tutor.research.source_labels import source_label
from tutor.research.statistics.paired import mcnemar, paired_t
from tutor.studies.design.rating import Verdict

MCNEMAR_HEADINGS = ["Sources", "n", "Only the first", "Only the second", "p"]


def by_source(options: pd.DataFrame) -> pd.DataFrame:
    """A row for each source of each option, since several may propose the same one."""
    return options.explode("sources").dropna(subset="sources").rename(columns={"sources": "source"})


def mcnemar_rows(options: pd.DataFrame, case: str, outcome: str) -> Iterator[list[Cell]]:
    """For each two sources of a sort, over the cases that have both, by each one's best option."""
    best = by_source(options).sort_values("place").drop_duplicates([case, "source"])
    wide = best.pivot(index=case, columns="source", values=outcome)
    for first, second in combinations(wide.columns, 2):
        both = wide[[first, second]].dropna().astype(bool)
        if len(both) and first.partition(":")[0] == second.partition(":")[0]:
            names = f"{source_label(first)} against {source_label(second)}"
            yield [names, len(both), *mcnemar(both[first], both[second])]


def selection_tables(lures: pd.DataFrame, judgements: pd.DataFrame) -> list[Table]:
    rows: Rows = [
        [source_label(str(source)), rate(own, "is_chosen")]
        for source, own in by_source(lures).groupby("source")
    ]
    note = "How often a wrong option was chosen when it was shown, at first sight of a sentence."
    tables = [
        Table("selection", "Selection by source", note, ["Source", "Chosen"], rows, ["Chosen"])
    ]
    if tests := list(mcnemar_rows(lures, "answer", "is_chosen")):
        note = "Exact. It takes each answer as independent, as the paper does, so p is too small."
        tables.append(Table("selection tests", "McNemar’s test", note, MCNEMAR_HEADINGS, tests))
    if len(judged := _with_verdicts(lures, judgements)):
        rows = [
            [each.capitalize(), rate(judged[judged["verdict"] == each], "is_chosen")]
            for each in Verdict
        ]
        title, note = "Selection by experts’ verdict", "Of options on which all the experts agree."
        tables.append(Table("selection by verdict", title, note, ["Verdict", "Chosen"], rows))
    return tables


def comparison_tables(answers: pd.DataFrame, sources: Mapping[str, str]) -> list[Table]:
    (first, first_label), (second, second_label) = sorted(sources.items())
    facility = answers.groupby(["sentence", "condition"])["is_correct"].mean().unstack()
    both = facility.reindex(columns=[first, second]).dropna()
    rows: Rows = [
        [label, rate(answers[answers["condition"] == source])]
        for source, label in sorted(sources.items())
    ]
    test = [f"{first_label} minus {second_label}", len(both), *paired_t(both[first], both[second])]
    return [
        Table(
            "comparison",
            "Right answers by source of the options",
            "Without the warm-up items, and any sentence that the participant had seen before.",
            ["Source", "Right"],
            rows,
            ["Right"],
        ),
        Table(
            "comparison test",
            "Paired t-test",
            "Over sentences, on the share of participants who were right with each source.",
            ["Sources", "Sentences", "Difference", "Low", "High", "t", "p"],
            [test],
        ),
    ]


def _with_verdicts(lures: pd.DataFrame, judgements: pd.DataFrame) -> pd.DataFrame:
    verdicts = judgements[["version", "option", "verdict"]].drop_duplicates()
    return lures.merge(verdicts.drop_duplicates(["version", "option"], keep=False))
