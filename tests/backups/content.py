"""Digests of all that is stored, read through the ORM and not by the backup's own code."""

import json
from hashlib import sha256

from django.apps import apps
from django.conf import settings

from tutor.practice.records import answers_of, retention_pairs


def table_digests():
    """One for each column, so that a later migration can add columns, or change a named one."""
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: _of_table(model) for model in models}


def file_digests():
    folder = settings.DATA_FOLDER
    files = [folder / "secret", *folder.glob("corpora/**/*"), *folder.glob("captioners/**/*")]
    return {
        file.relative_to(folder).as_posix(): sha256(file.read_bytes()).hexdigest()[:16]
        for file in sorted(files)
        # A copy of a corpus that is being mined has the same rows, in other bytes.
        if file.is_file() and not file.name.startswith("bench-")
    }


def retention_of(classroom):
    pairs = retention_pairs(answers_of(classroom))
    return _digest([(p.measure, p.match, p.first.answer, p.check.answer) for p in pairs])


def _of_table(model):
    fields = model._meta.local_concrete_fields
    rows = list(model._base_manager.values_list("pk", *(field.attname for field in fields)))
    columns = {
        field.column: _digest([(row[0], row[place]) for row in rows])
        for place, field in enumerate(fields, 1)
    }
    return {"rows": len(rows), "columns": columns}


def _digest(values):
    lines = (json.dumps(each, sort_keys=True, default=str, ensure_ascii=False) for each in values)
    text = "\n".join(sorted(lines)).replace(str(settings.DATA_FOLDER), "")
    return sha256(text.encode()).hexdigest()[:16]
