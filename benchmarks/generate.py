"""Time `clozewise generate` on texts of 500 to 50,000 words, start-up included."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import timed
from benchmarks.report import Figure, arguments, report
from benchmarks.texts import corpus_lines, first_words


def measure(data: Path, folder: Path) -> Iterator[Figure]:
    yield Figure("help_seconds", timed(folder, "--help").seconds)
    lines = corpus_lines(data, "wikipedia")
    for words in (500, 5_000, 50_000):
        text = folder / "text.txt"
        text.write_text(first_words(lines, words), encoding="utf-8")
        run = timed(folder, "generate", text)
        note = f"{len(run.output.splitlines())} items, {run.peak_megabytes:.0f} MB"
        yield Figure(f"seconds_for_{words}_words", run.seconds, note)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        report(measure(arguments(__doc__).parse_args().data, Path(temporary)))
