PYTHON ?= python3
DATA ?= data
BIN := .venv/bin
READY := .venv/ready
TOOLS_READY := .venv/tools-ready

.PHONY: demo test check bench weights

demo: $(READY)
	$(BIN)/acamrit-tui demo

test: $(READY)
	$(BIN)/pytest -q -n auto

check: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	$(BIN)/python -m tools.measure.bench $(DATA) $(BENCH)

# STEPS='matrix genesis' runs only those; STEPS='--from semtag' runs one and all that depend on it.
weights: $(TOOLS_READY)
	$(BIN)/python -m tools.weights $(DATA) $(STEPS)

$(TOOLS_READY): $(READY)
	$(BIN)/pip install --quiet --editable '.[tools]'
	touch $@

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/python -m compileall -q acamrit_tui pipeline
	touch $@
