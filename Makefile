PYTHON ?= python3
BIN := .venv/bin
CHECK_VERSION := import sys; sys.version_info >= (3, 15) or sys.exit("Paradigmata needs Python 3.15, and $(PYTHON) is \
%d.%d. Install it, then run: make run PYTHON=python3.15" % sys.version_info[:2])

.PHONY: run test lint

run: .venv/installed
	$(BIN)/paradigmata serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -q --numprocesses auto --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	@$(PYTHON) -c '$(CHECK_VERSION)'
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev,meaning,postgres]'
	touch $@
