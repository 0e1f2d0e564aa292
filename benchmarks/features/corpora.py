"""Corpora, and the patterns that are learned from them."""

from pathlib import Path
from zipfile import ZipFile

from benchmarks.features.declaring import Amount, Feature, MakeFile, command
from benchmarks.features.site import Site
from clozewise.environment import shipped

_WORDS = Amount(3_000, "words")


def _reference(site: Site, words: int) -> Path:
    return site.file("reference.txt", site.inputs.text(words))


def _errors(site: Site, count: int) -> Path:
    scripts = (site.inputs.data / "learner/fce/fce-train.json").read_text("utf-8").splitlines(True)
    return site.file("errors.json", "".join(site.inputs.random.sample(scripts, count)))


def _drafts(site: Site, count: int) -> Path:
    folder, path = site.inputs.data / "learner/argrewrite", site.file("drafts.zip", b"")
    essays = zip(*(sorted(each.iterdir()) for each in sorted(folder.glob("Draft?"))), strict=True)
    with ZipFile(path, "w") as archive:
        for drafts in site.inputs.random.sample(list(essays), count):
            for draft in drafts:
                archive.write(draft, draft.relative_to(folder))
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
    _add("errors", Amount(20, "scripts"), _errors),
    _add("drafts", Amount(3, "essays"), _drafts),
    Feature(
        "patterns_command",
        Amount(400_000, "words"),
        command("patterns", "learn", _SEEDS, _reference),
    ),
]
