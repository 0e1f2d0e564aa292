"""Item analysis of a study or a class."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from tutor.research.results.frames import rate
from tutor.research.results.tables import Cell, Rows, Table
from tutor.research.statistics.items import PLAUSIBLE_SHARE, alpha, discrimination, draw

_HEADINGS = ["Item", "Key", "Facility", "Discrimination", "Plausible", "Upper and lower half"]


def with_session_scores(answers: pd.DataFrame) -> pd.DataFrame:
    """In a study, a participant's strength is how they did in that session."""
    marks = answers.groupby("session")["is_correct"]
    total, count = marks.transform("sum"), marks.transform("size")
    rest = (total - answers["is_correct"]) / np.maximum(count - 1, 1)
    return answers.assign(score=total / count, rest=rest)


def item_table(
    answers: pd.DataFrame, options: pd.DataFrame, labels: Mapping[str, str], most: int | None
) -> Table:
    """`answers` have a `score` and a `rest`. `labels` name the conditions that tell items apart."""
    texts = options.set_index(["version", "option"])["text"].to_dict()
    keys = options[options["is_key"]].groupby("version")["text"].first().to_dict()
    right = set(options[options["is_key"]].set_index(["version", "option"]).index)
    items = answers.groupby(["sentence", "version", "condition"]).indices.values()
    rows: Rows = []
    for places in sorted(items, key=len, reverse=True)[:most]:
        own = answers.iloc[places]
        version, stem, condition = (own[name].iat[0] for name in ("version", "stem", "condition"))
        shown = sorted({option for ids in own["shown"] for option in ids})
        wrong = {each: texts[version, each] for each in shown if (version, each) not in right}
        rows.append(
            [
                f"{stem} ({labels[condition]})" if condition in labels else stem,
                keys[version],
                rate(own),
                discrimination(own["is_correct"].to_numpy(float), own["rest"].to_numpy(float)),
                *_draws(own, wrong),
            ]
        )
    note = (
        f"First sights only. A plausible option draws {PLAUSIBLE_SHARE:.0%} of both the upper and "
        "the lower half. The most answered come first"
    )
    cut = f"; the download has all {len(items)}." if len(rows) < len(items) else "."
    return Table("items", "Item analysis", note + cut, _HEADINGS, rows)


def alpha_table(answers: pd.DataFrame, groups: Mapping[int, int], label: str) -> Table:
    """Of a first session, over those in each group who answered all of the same items."""
    rows: Rows = []
    for group, own in answers.groupby(answers["learner"].map(groups)):
        tests = Counter(own.groupby("learner")["version"].agg(frozenset))
        usual = max(tests, key=lambda versions: (len(versions), tests[versions]))
        marks = own.pivot(index="learner", columns="version", values="is_correct")
        whole = marks[list(usual)].dropna().to_numpy(float)
        rows.append([f"{label} {group}", *whole.shape, alpha(whole)])
    note = "Cronbach’s, for those who finished the same items. Later sessions differ for everybody."
    return Table("alpha", "Alpha", note, ["Test", "Participants", "Items", "Alpha"], rows)


def _draws(answers: pd.DataFrame, wrong: Mapping[int, str]) -> tuple[Cell, Cell]:
    scores, chosen = answers["score"].to_numpy(float), answers["chosen"].to_numpy()
    draws = {}
    for option, text in wrong.items():
        saw_it = np.array([option in ids for ids in answers["shown"]])
        if found := draw((chosen[saw_it] == option).astype(float), scores[saw_it]):
            draws[text] = found
    if not draws:
        return None, None
    plausible = sum(each.is_plausible for each in draws.values())
    shares = (f"{text}: {upper:.0%} and {lower:.0%}" for text, (upper, lower) in draws.items())
    return f"{plausible} of {len(draws)}", "; ".join(shares)
