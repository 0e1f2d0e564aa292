"""Each teacher's page against a learner's tap, with 100,000 items and 1,000,000 answers stored.

One client takes turns over HTTP on loopback: a learner of the class of 200 answers, and then the
teacher opens a page, which so has to count a new answer. It uses PostgreSQL if TEST_DATABASE_URL
is set, and else SQLite.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.installation import Installation, installation_in
from benchmarks.load import Browser, in_shell
from benchmarks.report import Figure, arguments, report

_CLASS = "/desk/classes/{classroom}/"
# `school.fill_for_teacher` gives the values.
PAGES = {
    "classes": "/desk/",
    "invitations": "/desk/invite/",
    "texts": _CLASS,
    "new_text": _CLASS + "texts/new/",
    "text": _CLASS + "texts/{text}/",
    "tap_words": _CLASS + "texts/{text}/tap/",
    "queue": _CLASS + "items/",
    "queue_drafts": _CLASS + "items/?status=draft",
    "queue_filtered": _CLASS + "items/?kind=preposition&level=5",
    "search": _CLASS + "items/?search=sentence+4711",
    "search_with_no_match": _CLASS + "items/?search=zebra",
    "starter_bank": _CLASS + "items/starter/",
    "inbox": _CLASS + "items/inbox/",
    "mistakes": _CLASS + "items/mistakes/",
    "explanations": _CLASS + "items/explanations/",
    "typed_answers": _CLASS + "items/{item}/typed/",
    "new_typed_item": _CLASS + "items/new/typed/",
    "acceptance": _CLASS + "items/acceptance/",
    "new_item": _CLASS + "items/new/",
    "edit_item": _CLASS + "items/{item}/edit/",
    "regrade": _CLASS + "items/{item}/regrade/",
    "banks": _CLASS + "items/banks/",
    "bank": "/desk/classes/{other}/items/banks/{bank}/",
    "import": _CLASS + "items/import/",
    "export": _CLASS + "items/export/",
    "worksheet": _CLASS + "items/worksheet/",
    "settings": _CLASS + "settings/",
    "learners": _CLASS + "learners/",
    "roster": _CLASS + "learners/import/",
    "cards": _CLASS + "learners/cards/",
    "card_picture": _CLASS + "learners/{learner}/card/qr.svg",
    "manage_learner": _CLASS + "learners/{learner}/manage/",
    "assignments": _CLASS + "assignments/",
    "new_assignment": _CLASS + "assignments/new/?text={text}",
    "assignment": _CLASS + "assignments/{assignment}/",
    "results": _CLASS + "results/",
    "results_all_time": _CLASS + "results/?period=all",
    "learner": _CLASS + "learners/{learner}/",
}
_LEARNERS, _ROUNDS, _WARM_UP = 200, 25, 4


def measure(installation: Installation, items: int, answers: int) -> Iterator[Figure]:
    code = f"fill_for_teacher({_LEARNERS}, {items}, {answers})"
    imports = "import json; from benchmarks.school import fill_for_teacher"
    school = json.loads(in_shell(installation, f"{imports}; print(json.dumps({code}))"))
    teacher = Browser(installation.port, school["teacher"])
    learners = [Browser(installation.port, cookie) for cookie in school["cookies"]]
    times = defaultdict(list)
    for round_ in range(_WARM_UP + _ROUNDS):
        for number, (name, path) in enumerate(PAGES.items()):
            tap_ms = learners[number % len(learners)].tap(school["page"], round_ % 4 != 3)
            began = time.perf_counter()
            teacher.call(path.format_map(school))
            if round_ >= _WARM_UP:
                times[name].append((time.perf_counter() - began) * 1000)
                times["tap"].append(tap_ms)
    tap_ms = median(times.pop("tap"))
    yield Figure("tap_ms", tap_ms)
    for name, each in times.items():
        note = f"{median(each):.1f} ms; slowest {max(each):.0f} ms"
        yield Figure(f"{name}_over_tap", median(each) / tap_ms, note)
    yield Figure("worst_over_tap", max(map(median, times.values())) / tap_ms, "target: 10")


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--answers", type=int, default=1_000_000)
    options = parser.parse_args()
    with TemporaryDirectory() as folder, installation_in(Path(folder)) as running:
        running.start()
        report(measure(running, options.items, options.answers))
