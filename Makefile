PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock
PYTEST := $(BIN)/python -m pytest
TYPESCRIPT := npx --yes -p typescript@5.9.3 -p openapi-typescript@7.13.0

.PHONY: demo test lint types browsers faults bench reference screenshots lock

demo: .venv/installed
	@exec $(BIN)/contest demo $(ARGS)

# Without a browser, only the pages' tests fail.
test: .venv/installed-dev
	@$(BIN)/python -m compileall -q contest workers
	@-$(BIN)/python -m tests.support.browser > /dev/null
	$(PYTEST) -n 3 --dist worksteal $(ARGS)

# The pages' checks need Node.js.
lint: .venv/installed-dev types browsers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npx --yes @biomejs/biome@2.6.11 ci

# Checks the scripts that begin with `// @ts-check`, against the server's own shapes.
types: .venv/installed-dev
	@mkdir -p build
	$(BIN)/python -m docs.openapi > build/openapi.json
	$(TYPESCRIPT) openapi-typescript build/openapi.json -o build/api.d.ts --root-types --root-types-no-schema-prefix
	$(TYPESCRIPT) tsc

# Holds each page's scripts to the oldest browsers that the docs promise for it.
browsers: .venv/installed-dev
	npm install --silent --no-save --no-package-lock --prefix build \
		eslint@8.57.1 eslint-plugin-compat@6.0.2 eslint-plugin-ecmascript-compat@3.2.1
	$(BIN)/python -m tests.support.oldest_browsers

faults: .venv/installed-dev
	FAULTS=long $(PYTEST) -n 3 --dist worksteal -m '' -rP --show-capture=stdout tests/faults $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m bench $(ARGS)

reference: .venv/installed-dev
	$(BIN)/python -m docs.reference
	$(BIN)/python -m tests.support.surface

screenshots: .venv/installed-dev
	$(BIN)/python -m docs.screenshots $(ARGS)

lock: .venv/installed-dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev pyproject.toml -o requirements.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("This needs Python 3.11 or later. Name one, as in: make demo PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing into .venv ..."
	@$(INSTALL) -e .
	@touch $@

.venv/installed-dev: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing into .venv, with the test tools ..."
	@$(INSTALL) -e '.[dev]'
	@touch $@ .venv/installed
