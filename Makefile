PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: book serve pyodide pdf data test lint bench clean

book: $(VENV)/book-installed
	$(BIN)/jupyter-book build . -W -n --keep-going

pdf: $(VENV)/book-installed
	$(BIN)/python book/_print/make_pdf.py

data: $(VENV)/book-installed
	$(BIN)/python -m bayescore.download

# The build's own report is left out, so that the one address printed is the right one.
serve:
	@echo "Bringing the book up to date. The first time takes a few minutes."
	@$(MAKE) book >/dev/null
	@exec $(BIN)/python -m hosting.serve $(if $(PORT),--port $(PORT))

pyodide: $(VENV)/book-installed
	$(BIN)/python -m hosting.pyodide _build/html/pyodide

test: $(VENV)/dev-installed
	$(BIN)/python -m pytest

lint: $(VENV)/dev-installed node_modules/.package-lock.json
	$(BIN)/python -m ruff check .
	$(BIN)/python -m ruff format --check .
	$(BIN)/python -m mypy
	npm run --silent lint

bench: $(VENV)/dev-installed
	$(BIN)/python -m benchmarks

clean:
	rm -rf _build

$(VENV)/book-installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one: make PYTHON=python3.13")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

$(VENV)/dev-installed: $(VENV)/book-installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@# The cell runner is also tested with Pyodide's matplotlib, which has no wheel for Python 3.15.
	$(BIN)/python -m pip install --quiet --upgrade --no-deps --target $(VENV)/pyodide-matplotlib 'matplotlib==3.10.8; python_version < "3.15"'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
