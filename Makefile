# Each target first installs what it needs into .venv, at the versions in constraints.txt.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python .venv --compile-bytecode --constraints constraints.txt

export DO_NOT_TRACK := 1

.PHONY: run test lint docs bench constraints

run: .venv/installed
	$(BIN)/kedro run --env training
	$(BIN)/kedro run --env inference

test: .venv/installed-test
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-lint .venv/installed-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed-test
	$(BIN)/python -m tests.support.reference

bench: .venv/installed
	$(BIN)/python -m benchmarks $(ARGS)

# Keeps each pin that still fits. To take newer versions, add ARGS=--upgrade.
constraints: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --extra test --extra lint \
		--no-header --no-annotate pyproject.toml --output-file constraints.txt $(ARGS)

.venv/installed: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) --editable .
	$(BIN)/python -m compileall -q src
	@touch $@

.venv/installed-%: .venv/installed
	$(INSTALL) --editable '.[$*]'
	@touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check "$$(grep '^uv==' constraints.txt)"
