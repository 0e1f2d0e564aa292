import json
import subprocess
import sys

import pytest
from django.core.management import call_command

from tests.cast import MARKET
from tests.commands import run
from tests.generation.corpus_samples import DRAFT_1, DRAFT_2, M2


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.models
def test_generate_prints_json_lines_and_needs_no_set_up(installation):
    result = installation.run("generate", MARKET, "--kind", "preposition", "--limit", 5)

    items = lines(result.stdout)
    assert (result.returncode, len(items)) == (0, 5)
    for item in items:
        line = MARKET.read_text(encoding="utf-8").splitlines()[item["line"] - 1]
        fits = {candidate["text"]: candidate["fits"] for candidate in item["candidates"]}
        assert item["kind"] == "preposition"
        assert item["stem"].replace("___", item["key"]) in line
        assert [fits[text] for text in item["distractors"]] == [False] * len(item["distractors"])
        assert all(candidate["methods"] for candidate in item["candidates"])
    assert not installation.data.exists()


@pytest.mark.models
def test_a_declined_mark_is_explained_on_standard_error():
    result = run("generate", "-", "--marked", "--l1", "es", input="I want [to] rely [on] you.")

    assert [item["stem"] for item in lines(result.stdout)] == ["I want to rely ___ you."]
    assert "Line 1: [to] is declined" in result.stderr


@pytest.mark.models
def test_paper_mode_reports_each_methods_coverage():
    result = run("generate", MARKET, "--paper")

    assert result.exit_code == 0
    assert result.stderr.count("Coverage") == 4


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        ([], "", "The file is empty."),
        (["--marked"], "We wait for the bus.", "No gap is marked"),
        (["--kind", "reading", "--marked"], "We wait [for] the bus.", "are for gap items"),
        (["--asker", "patterns"], "We wait for the bus.", "need --kind reading"),
        (
            ["--kind", "vocabulary", "--pivot", "de,elvish"],
            "We wait.",
            "known ones are ar (Arabic)",
        ),
        (["--kind", "vocabulary", "--recipe", "900.900"], "We wait.", "is not a recipe"),
        (["--pivot", "de"], "We wait for the bus.", "need --kind vocabulary"),
        (["--l1", "Klingon"], "We wait for the bus.", "not a language code"),
        (["--encoding", "nonsense"], "We wait for the bus.", "nonsense"),
    ],
)
def test_a_failure_exits_non_zero_with_one_message(arguments, text, message):
    result = run("generate", "-", *arguments, input=text)

    assert (result.exit_code != 0, result.stdout) == (True, "")
    assert message in result.stderr


def test_typed_items_are_not_a_kind_that_can_be_generated():
    assert "'typed' is not one of" in run("generate", MARKET, "--kind", "typed").stderr


def test_a_bad_setting_is_named():
    result = run("generate", MARKET, env={"CLOZEWISE_MAX_TEXT_BYTES": "lots"})

    assert "CLOZEWISE_MAX_TEXT_BYTES must be a whole number" in result.stderr


@pytest.mark.models
def test_models_check_runs_each_model():
    checked = run("models", "check", "--pivot", "de").stdout.splitlines()

    assert [line.split(" (")[0] for line in checked if line.endswith(": works")][:6] == [
        "English parser",
        "language model",
        "dictionary",
        "question answerer",
        "fact checker",
        "translation through de",
    ]


@pytest.mark.models
@pytest.mark.installation
def test_corpus_add_needs_no_server_and_names_the_file_that_it_refuses(installation, tmp_path):
    for name, text in (("a.m2", M2), ("e_v1.txt", DRAFT_1), ("e_v2.txt", DRAFT_2)):
        (tmp_path / name).write_text(text)

    errors = installation.run("corpus", "add", "e_v1.txt", "a.m2", "--as", "errors", "--l1", "fi")
    drafts = installation.run("corpus", "add", "e_v1.txt", "e_v2.txt", "--as", "drafts")
    installation.run("corpus", "remove", "a.m2")

    assert (errors.returncode, drafts.returncode) == (1, 0)
    assert "e_v1.txt: It looks like plain text" in errors.stderr
    assert [(each["name"], each["language"]) for each in lines(errors.stdout)] == [("a.m2", "fi")]
    assert [each["kind"] for each in lines(installation.run("corpus", "list").stdout)] == ["drafts"]


@pytest.mark.parametrize("module", ["clozewise.wsgi", "clozewise.cli"])
def test_the_web_server_and_the_command_line_start_without_a_model(module, installation):
    heavy = {"torch", "spacy", "stanza", "transformers", "nltk", "ctranslate2"}
    code = f"import sys, {module}; print({heavy} & set(sys.modules))"

    output = subprocess.check_output([sys.executable, "-c", code], env=installation.environment)

    assert output == b"set()\n"


@pytest.mark.django_db
def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)

    assert "No changes detected" in capsys.readouterr().out
