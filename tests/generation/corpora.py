"""Mine a small corpus without a database."""

from generation.corpora.formats.kinds import CorpusKind, read_corpus
from generation.corpora.records import Malformed, Slip
from generation.corpora.workbench import Workbench
from generation.limits import Limits


def records(path, kind, language=""):
    return list(read_corpus(path, CorpusKind(kind), language, Limits()))


def mined(shelves, folder, name, text, kind, language=""):
    """The path of the table that a file with this text gives."""
    (folder / name).write_text(text, encoding="utf-8")
    bench = Workbench(folder / f"{name}.bench")
    staged = bench.stage(records(folder / name, kind, language))
    while bench.mine_some(shelves.parser):
        pass
    path = shelves.corpora / f"{staged.digest}.sqlite3"
    with bench.publishing(path) as table:
        table.execute("INSERT INTO sources VALUES (?, ?, ?)", (staged.digest, name, name))
    return path


def slips(found):
    return [(each.language, each.wrong, each.right) for each in found if isinstance(each, Slip)]


def faults(found):
    return [each.line for each in found if isinstance(each, Malformed)]
