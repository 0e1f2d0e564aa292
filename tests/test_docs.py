"""The manual names only pages, headings, pictures and files that exist."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
PACKAGES = "clozewise tutor generation itembank jobs benchmarks training".split()
FOLDERS = [*PACKAGES, *"docs fixtures static templates tests".split()]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link and picture, as a file and an anchor."""
    text = re.sub(r"`[^`]*`", "", prose(page))
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', text):
        if not re.match(r"\w+:", target):
            name, _, anchor = target.partition("#")
            yield (page.parent / name).resolve() if name else page, anchor


@each_page
def test_every_link_and_picture_resolves(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]

    assert broken == []


@each_page
def test_every_file_named_exists(page):
    """A path is from the root. A module may also be named by the end of its path."""
    names = re.findall(r"`([\w/.-]+)`", prose(page))
    paths = [name for name in names if "/" in name and name.split("/")[0] in FOLDERS]
    modules = [name for name in names if name.endswith(".py") and name not in paths]
    known = [*ROOT.glob("*.py"), *(path for f in FOLDERS for path in (ROOT / f).rglob("*.py"))]

    assert [path for path in paths if not (ROOT / path).exists()] == []
    assert [name for name in modules if not any(path.match(name) for path in known)] == []


def test_every_page_and_picture_can_be_reached_from_the_readme():
    reached, waiting = set(), [ROOT / "README.md"]
    while waiting:
        file = waiting.pop()
        if file not in reached and file in PAGES:
            waiting += [target for target, _ in links(file)]
        reached.add(file)

    assert {*ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/images/*")} - reached == set()


def test_the_source_names_only_pages_that_exist():
    files = [*ROOT.iterdir(), *(path for f in FOLDERS for path in (ROOT / f).rglob("*"))]
    suffixes = {"", ".py", ".toml", ".yaml", ".html", ".js"}
    missing = [
        f"{file}: {name}"
        for file in files
        if file.is_file() and file.suffix in suffixes
        for name in re.findall(r"\bdocs/[\w/]+\.md", file.read_text("utf-8", errors="ignore"))
        if not (ROOT / name).exists()
    ]

    assert missing == []
