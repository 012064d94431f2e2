PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
READY := .venv/ready

.PHONY: demo test check bench

demo: $(READY)
	$(BIN)/acamrit-tui demo

test: $(READY)
	$(BIN)/pytest -q -n auto

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python -m tools.measure.bench $(DATA) $(BENCH)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q acamrit_tui pipeline
	touch $@
