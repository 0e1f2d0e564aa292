PYTHON ?= python$(shell cat .python-version)
DATA ?= ../shared/data
BIN = .venv/bin
BENCHMARKS = prepositions vocabulary reading explanations captions learning answers scale \
	pages phone features export backup sizing faults

.PHONY: run test lint audit test-servers translations wheel bench

# make run ARGS="--lan --port 8080"
run: .venv/.installed
	@exec $(BIN)/clozewise start $(ARGS)

# Two processes, which each load the models. A file's tests stay together, for its fixtures.
test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The tests that touch a database or a worker, on TEST_DATABASE_URL and TEST_BROKER_URL.
test-servers: .venv/.installed-dev
	@test -n "$$TEST_DATABASE_URL" -a -n "$$TEST_BROKER_URL" \
		|| { echo "Set TEST_DATABASE_URL and TEST_BROKER_URL." >&2; exit 1; }
	$(BIN)/pytest -m "django_db or installation" $(ARGS)

# Needs the package index's vulnerability data. --strict fails on a package that it cannot check.
audit: .venv/.installed
	$(PYTHON) -m venv .venv/audit
	.venv/audit/bin/pip install --quiet pip-audit
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+cpu$$//' > .venv/audit/installed.txt
	.venv/audit/bin/pip-audit --strict --no-deps --disable-pip -r .venv/audit/installed.txt

# Collect new strings into locale/, and compile it. Needs GNU gettext.
translations: .venv/.installed-dev
	$(BIN)/python manage.py makemessages --all --no-location --no-obsolete -i .venv -i tests
	$(BIN)/python manage.py compilemessages -i .venv

wheel: .venv/.installed-dev
	rm -rf dist
	$(BIN)/python -m build --wheel

bench: .venv/.installed-dev
	for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name $(DATA) || exit; done

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable '.[dev]'
	touch $@ .venv/.installed
