# Recipes use nothing from a Unix shell, so that they also run under Windows's own.
VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN = $(VENV)/Scripts
else
PYTHON ?= python3
BIN = $(VENV)/bin
endif
PY = "$(BIN)/python"
BUILD = "$(BIN)/jupyter-book" build . -W -n --keep-going
PYTEST = $(PY) -m pytest
QUICK_TESTS = $(PYTEST) --quiet -m "not slow"
NEED_NO_BOOK = bayescore tests/library tests/bank tests/course
NEED_NO_BOOK += tests/release/test_library.py tests/release/test_homework.py
NEED_A_BROWSER = tests/browser tests/release/test_storage.py
STAMP = $(PY) -c "import pathlib; pathlib.Path('$@').touch()"

.PHONY: book serve pyodide pdf data test test-source test-site test-browser test-slow test-all lint bench clean

book: $(VENV)/book-installed
	$(BUILD)

pdf: $(VENV)/book-installed
	$(PY) -m workedout.printing

data: $(VENV)/book-installed
	$(PY) -m bayescore.download

# The build's own report is left out, so that the one address printed is the right one.
serve: $(VENV)/book-installed
	@echo Bringing the book up to date. The first time takes a minute.
	@$(PY) -c "import subprocess as s, sys; sys.exit(s.call(sys.argv[1:], stdout=s.DEVNULL))" $(BUILD)
	@$(PY) -m hosting.serve $(if $(PORT),--port $(PORT))

pyodide: $(VENV)/book-installed
	$(PY) -m hosting.pyodide _build/html/pyodide $(if $(PYODIDE_FROM),--from "$(PYODIDE_FROM)")

# One job builds the book and drives the browser. The other two parts take about as long.
test: $(VENV)/dev-installed
	@"$(MAKE)" --jobs 2 --keep-going --no-print-directory test-source test-browser test-site

test-source: $(VENV)/dev-installed
	$(QUICK_TESTS) --without-book $(NEED_NO_BOOK)

test-site: $(VENV)/dev-installed book
	$(QUICK_TESTS) tests $(addprefix --ignore=,$(NEED_NO_BOOK) $(NEED_A_BROWSER))

test-browser: $(VENV)/dev-installed book
	$(QUICK_TESTS) $(NEED_A_BROWSER)

test-slow: $(VENV)/dev-installed $(VENV)/labs-installed $(VENV)/peers-installed node_modules/.package-lock.json pdf book pyodide
	$(PYTEST) --numprocesses 2 --dist worksteal -m slow

test-all: node_modules/.package-lock.json pdf pyodide test test-slow

lint: $(VENV)/dev-installed node_modules/.package-lock.json
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy
	"$(BIN)/lint-imports"
	npm run --silent lint

bench: $(VENV)/dev-installed
	$(PY) -m benchmarks

clean:
	$(PYTHON) -c "import shutil; shutil.rmtree('_build', ignore_errors=True)"

$(VENV)/book-installed: requirements.txt constraints.txt pyproject.toml
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or later is needed. Name one: make PYTHON=python3.13')"
	$(PYTHON) -m venv $(VENV)
	$(PY) -m pip install --quiet -r requirements.txt
	@$(STAMP)

$(VENV)/dev-installed: $(VENV)/book-installed requirements-dev.txt requirements-marking.txt
	$(PY) -m pip install --quiet -r requirements-dev.txt
	@$(STAMP)

$(VENV)/labs-installed: $(VENV)/dev-installed requirements-labs.txt
	$(PY) -m pip install --quiet -r requirements-labs.txt
	@$(STAMP)

$(VENV)/peers-installed: $(VENV)/book-installed requirements-peers.txt
	$(PYTHON) -m venv --without-pip $(VENV)/peers
	$(PY) -m pip --python $(VENV)/peers install --quiet --no-compile -r requirements-peers.txt
	@$(STAMP)

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
