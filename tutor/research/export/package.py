"""Make an export, from one snapshot of the database."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import pyarrow as pa
import pyarrow.compute as pc

from tutor.accounts.models import User
from tutor.research.cohorts import Cohort, StudyCohort
from tutor.research.export import tables
from tutor.research.export.answers import choices, pairs, transactions, within_dates
from tutor.research.export.catalogue import Catalogue
from tutor.research.export.codebook import data_package
from tutor.research.export.columns import Column, looked_up, no_collecting, numbered
from tutor.research.export.designs import cohort_row, rating_rows, study_item_rows
from tutor.research.export.files import Files
from tutor.research.export.histories import Batch, batches_of, read_histories
from tutor.research.export.items import write_items
from tutor.research.export.orders import Order
from tutor.research.export.people import participant_rows, session_columns
from tutor.research.export.schema import Format, Table
from tutor.research.export.snapshot import snapshot

type Report = Callable[[str, int, int], None]  # what is happening, how much is done, of how much


class Made(NamedTuple):
    path: Path
    answers: int
    members: dict[str, list[int]]  # the ids of those in it, by cohort


@contextmanager
def staged_export(
    order: Order, researcher: User | None, target: Path, now: datetime, report: Report
) -> Iterator[Made]:
    """Made beside `target`, as a zip file if that is one. Rename it in the block, or it is lost."""
    with TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as scratch:
        folder = Path(scratch, "export")
        folder.mkdir(mode=0o700)
        with snapshot(), Files(folder, order.formats) as files:
            writer = _Writer(order, files, now)
            writer.write(order.cohorts_for(researcher), report)
        codebook = data_package(order.formats, order.as_json(), now)
        (folder / "datapackage.json").write_text(json.dumps(codebook, indent=2), encoding="utf-8")
        path = _zipped(folder, report) if target.suffix.lower() == ".zip" else folder
        yield Made(path, files.rows[tables.ANSWERS], writer.members)


def _zipped(folder: Path, report: Report) -> Path:
    path, files = folder.with_suffix(".zip"), sorted(folder.iterdir())
    path.touch(mode=0o600)
    with ZipFile(path, "w", compresslevel=1) as archive:
        for done, file in enumerate(files):
            report("Compressing", done, len(files))
            archive.write(
                file, file.name, ZIP_STORED if file.suffix == ".parquet" else ZIP_DEFLATED
            )
            file.unlink()
    return path


class _Writer:
    def __init__(self, order: Order, files: Files, now: datetime) -> None:
        self.members = defaultdict[str, list[int]](list)
        self._order, self._files, self._now = order, files, now
        self._catalogue, self._versions = Catalogue(), set[int]()

    def write(self, cohorts: list[Cohort], report: Report) -> None:
        self._files.write_rows(tables.COHORTS, map(cohort_row, cohorts))
        for cohort in cohorts:
            self.members[cohort.name] = []
            if isinstance(cohort, StudyCohort):
                self._write_design(cohort)
        batches = [batch for cohort in cohorts for batch in batches_of(cohort)]
        done, total = 0, sum(batch.size for batch in batches)
        for batch in batches:
            report(f"Exported {self._files.rows[tables.ANSWERS]:,} answers", done, total)
            self._write_batch(batch)
            done += batch.size
        report("Exporting the items", total, total)
        write_items(self._versions, self._files)

    def _write_design(self, cohort: StudyCohort) -> None:
        items = list(study_item_rows(cohort))
        self._versions.update(item["version_id"] for item in items)
        self._files.write_rows(tables.STUDY_ITEMS, items)
        self._files.write_rows(tables.RATINGS, rating_rows(cohort))

    @no_collecting()
    def _write_batch(self, batch: Batch) -> None:
        cohort, files = batch.cohort, self._files
        sessions, histories = read_histories(batch)
        histories |= self._catalogue.describe(histories["version_id"], histories["option_ids"])
        answers = within_dates(histories, cohort.filters)
        sessions = session_columns(batch, sessions, answers, self._now)
        sessions |= self._keys(tables.SESSIONS, cohort, len(sessions["session"]))
        answers |= self._keys(tables.ANSWERS, cohort, len(answers["showing"]))
        answers |= choices(answers["responses"], self._order.with_typed_text) | {
            "session_id": looked_up(
                answers["session"], sessions["session"], sessions["session_id"]
            ),
            "follows_answer_id": looked_up(
                answers["follows"], answers["showing"], answers["answer_id"]
            ),
        }
        participants = list(participant_rows(batch, answers))

        self.members[cohort.name] += [each["pk"] for each in participants]
        self._versions.update(pc.unique(answers["version_id"]).to_pylist())
        files.write_rows(tables.PARTICIPANTS, participants)
        files.write(tables.SESSIONS, sessions)
        files.write(tables.ANSWERS, answers)
        files.write(tables.PAIRS, pairs(cohort, histories, answers))
        if Format.DATASHOP in files.formats:
            files.write(tables.DATASHOP, transactions(answers))

    def _keys(self, table: Table, cohort: Cohort, count: int) -> dict[str, Column]:
        """Rows are numbered afresh. The database's ids would show who did what in which order."""
        first = self._files.rows[table] + 1
        return {table.key: numbered(first, count), "cohort": pa.repeat(cohort.name, count)}
