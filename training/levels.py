"""Fit the sentence grader to CEFR-SP's training part: `python -m training.levels DATA_DIR`."""

import sys
from pathlib import Path
from statistics import fmean

import numpy as np
from sklearn.linear_model import LinearRegression

from clozewise import environment
from generation.language.levels import Grader
from generation.language.sentence import Parser, Sentence
from training.files import write_json
from training.labelled import untokenised


def read_graded(path: Path, parser: Parser) -> list[tuple[Sentence, list[int]]]:
    """Each sentence with its two experts' levels. The few that parse as several are left out."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
    texts = (untokenised(row[0]) for row in rows)
    return [
        (sentences[0], [int(level) for level in row[1:]])
        for row, sentences in zip(rows, parser.parse(texts), strict=True)
        if len(sentences) == 1
    ]


def main(data: Path) -> None:
    shelves = environment.shelves()
    graded = read_graded(data / "levels/CEFR-SP_Wikiauto_train.txt", shelves.parser())
    features = [Grader({}).features(sentence) for sentence, _ in graded]
    levels = np.array([fmean(levels) for _, levels in graded])
    # The data is mostly B1 and B2. Unweighted, the fit would grade nearly everything so.
    _, classes, sizes = np.unique(np.round(levels + 0.01), return_inverse=True, return_counts=True)
    model = LinearRegression(fit_intercept=False).fit(
        [list(each.values()) for each in features], levels, sample_weight=sizes[classes] ** -0.5
    )
    weights = {name: round(w, 4) for name, w in zip(features[0], model.coef_, strict=True)}
    write_json(shelves.fixtures / "levels.json", weights, indent=2)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
