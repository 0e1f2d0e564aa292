"""Corpora, and the patterns that are learned from them."""

import json
from pathlib import Path
from zipfile import ZipFile

from benchmarks.features.declaring import Amount, Feature, MakeFile, command
from benchmarks.features.site import Site
from clozewise.environment import shipped

_WORDS = Amount(3_000, "words")
_SCRIPTS = Amount(15, "essays")


def _reference(site: Site, words: int) -> Path:
    return site.file("reference.txt", site.inputs.text(words))


def _scripts(site: Site, count: int) -> list[str]:
    lines = (site.inputs.data / "learner/fce/fce-train.json").read_text("utf-8").splitlines(True)
    return site.inputs.random.sample(lines, count)


def _errors(site: Site, count: int) -> Path:
    return site.file("errors.json", "".join(_scripts(site, count)))


def _drafts(site: Site, count: int) -> Path:
    """A script with its examiner's corrections stands for its second draft."""
    path = site.file("drafts.zip", b"")
    with ZipFile(path, "w") as archive:
        for number, script in enumerate(map(json.loads, _scripts(site, count))):
            archive.writestr(f"Draft1/essay{number}.txt", text := script["text"])
            for start, end, correction, *_ in reversed(script["edits"][0][1]):
                text = text if correction is None else text[:start] + correction + text[end:]
            archive.writestr(f"Draft2/essay{number}.txt", text)
    return path


def _upload(site: Site, words: int) -> None:
    teacher = site.teacher()
    with _reference(site, words).open("rb") as file, site.timed():
        listed = teacher.fetch("/desk/corpora/", {"kind": "reference", "file": file})
        assert "reference.txt" in teacher.poll(listed)


def _add(kind: str, amount: Amount, make: MakeFile) -> Feature:
    return Feature(f"corpus_{kind}_command", amount, command("corpus", "add", make, "--as", kind))


_SEEDS = str(shipped("fixtures") / "reading/seeds.tsv")

FEATURES = [
    Feature("corpus_page", _WORDS, _upload),
    _add("reference", _WORDS, _reference),
    _add("errors", _SCRIPTS, _errors),
    _add("drafts", _SCRIPTS, _drafts),
    Feature(
        "patterns_command",
        Amount(400_000, "words"),
        command("patterns", "learn", _SEEDS, _reference),
    ),
]
