"""On SQLite, how long does large work hold up a learner's tap, or a teacher's small text?"""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.faults.audit import ACTIVE_JOBS, count
from benchmarks.faults.people import Learners, Teacher
from benchmarks.faults.sites import Embedded
from benchmarks.installation import wait_for
from benchmarks.load import LEARNERS, Load, in_shell
from benchmarks.report import Figure
from benchmarks.texts import corpus_lines, first_words

_ITEMS = 20_000
_QUESTION = "Plan {} depends {{=on ~of#Not this one. ~from ~at ####We depend on it.}} us.\n\n"

_CANCEL = "from jobs.control import cancel_job; [*map(cancel_job, Job.objects.all())]"
_ADD_CORPUS = """from pathlib import Path
from generation.corpus_imports import add_corpus
add_corpus(Path({!r}), "reference", "")"""
_COPY = """from itembank.copying import copy_items
copy_items(Item.objects.filter(status="draft"), Bank.objects.create())"""
_MINING = "SELECT count(*) FROM jobs_job WHERE task = 'generation.mine_corpus' AND done > 0"


def measure_holdups(folder: Path, data: Path) -> list[Figure]:
    folder.mkdir(parents=True)
    with ExitStack() as stack:
        return _School(Embedded(folder, stack), data).measure()


class _School:
    def __init__(self, site: Embedded, data: Path) -> None:
        load = Load(site.installation, items=2_000, answers=LEARNERS * 1_000)
        self._site, self._learners, self._teacher = site, Learners(site, load), Teacher(site, load)
        self._data, self._lines = data, corpus_lines(data, "tatoeba")
        self._figures: list[Figure] = []

    def measure(self) -> list[Figure]:
        with self._learners.practising():
            self._seconds_to_draft()  # the models are loaded
            self._jobs()
            self._writes()
        return self._figures

    def _jobs(self) -> None:
        site, corpus = self._site, self._data.resolve() / "corpora/wikipedia-en.txt.gz"
        with self._taps_during("small_texts"):
            self._small_texts("alone")
        self._teacher.add_text(first_words(self._lines, 300_000))
        self._small_texts("beside_a_large_text", "of 300,000 words")
        in_shell(site.installation, _CANCEL)
        with self._taps_during("corpus_import"):
            in_shell(site.installation, _ADD_CORPUS.format(str(corpus)))
            wait_for(lambda: count(site, _MINING), 600)
            self._small_texts("beside_a_corpus")
        in_shell(site.installation, _CANCEL)

    def _writes(self) -> None:
        installation = self._site.installation
        (code,), quiz = self._site.query("SELECT code FROM classes_classroom")[0], "quiz.gift"
        (installation.folder / quiz).write_text("".join(map(_QUESTION.format, range(_ITEMS))))
        with self._taps_during("rebuild", f"of {LEARNERS} learners with 1,000 answers each"):
            installation.run("manage", "rebuild_progress", timeout=1800).check_returncode()
        with self._taps_during("item_import", f"of {_ITEMS:,} items"):
            installation.run("import-items", quiz, "--class", code, timeout=1800).check_returncode()
        in_shell(installation, _CANCEL)  # the check of the new items
        with self._taps_during("bank_copy", "of those items"):
            in_shell(installation, _COPY)

    def _small_texts(self, name: str, note: str = "") -> None:
        """The middle one of three, each of 500 words."""
        times = sorted(self._seconds_to_draft() for _ in range(3))
        if name != "alone" and not count(self._site, ACTIVE_JOBS):
            raise RuntimeError("The large job ended before the small ones.")
        self._figures.append(Figure(f"small_text_s_{name}", times[1], note))

    def _seconds_to_draft(self) -> float:
        began, text = time.perf_counter(), self._teacher.add_text(first_words(self._lines, 500))
        is_done = f"""SELECT count(*) FROM itembank_passage p JOIN jobs_job j ON j.id = p.job_id
            WHERE p.id = {text} AND j.status = 'done'"""
        wait_for(lambda: count(self._site, is_done), 600)
        return time.perf_counter() - began

    @contextmanager
    def _taps_during(self, name: str, note: str = "") -> Iterator[None]:
        answers, began = self._learners.answers, time.perf_counter()
        first = len(answers)
        yield
        seconds, last = time.perf_counter() - began, len(answers)
        wait_for(lambda: len(answers) >= last + LEARNERS)  # with any that were still held up
        times = [each.seconds for each in answers[first:]]
        note = f"{len(times)} taps, in {seconds:.0f} s {note}"
        self._figures.append(Figure(f"slowest_tap_s_during_{name}", max(times), note))
