# Needs Python 3.11 or later and Rust 1.91 or later. Everything else goes into .venv.
PYTHON ?= python3
BIN := .venv/bin
RUST := Cargo.toml $(shell find rust -name '*.rs')

.PHONY: demo test lint format wheel check-install fuzz bench quality model clean

demo: .venv/built
	$(BIN)/swarmsum summarize examples/en --words 80
	@echo
	$(BIN)/swarmsum summarize examples/ar --words 80

test: .venv/built .venv/test
	cargo test --quiet
	$(BIN)/pytest -q

lint: .venv/built .venv/test .venv/lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	cargo fmt --check
	rustfmt --check --edition 2024 benches/lede_crate/src/main.rs
	PYO3_PYTHON=$(abspath $(BIN)/python) cargo clippy --quiet --all-targets --features python -- -D warnings
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --mypy-config-file pyproject.toml swarmsum._core

format: .venv/lint
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	cargo fmt

# The wheel is built from the sdist, which proves that the sdist is whole.
wheel: .venv/made
	rm -rf dist
	$(BIN)/maturin build --release --sdist --out dist

check-install: wheel
	.ci/check-install $(PYTHON) dist/*.whl

fuzz: .venv/built .venv/test .venv/fuzz
	$(BIN)/pytest -q tests/test_fuzz.py --hypothesis-profile fuzz
	fuzz/run core 300
	fuzz/run readers 300

bench: .venv/built .venv/test .venv/bench
	$(BIN)/pytest -q benches --benchmark-quiet

quality: .venv/built .venv/test .venv/bench
	PYTHONPATH=tests:training $(BIN)/python benches/quality.py
	PYTHONPATH=tests:training $(BIN)/python benches/group_quality.py

model: .venv/built .venv/test .venv/bench
	PYTHONPATH=tests $(BIN)/python training/fit.py

clean:
	rm -rf .venv dist target python/swarmsum/*.so

.venv/made:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv 'maturin>=1.9.4,<2'
	touch $@

.venv/built: .venv/made pyproject.toml $(RUST)
	VIRTUAL_ENV=$(abspath .venv) PATH="$(abspath $(BIN)):$$PATH" maturin develop --release --uv
	touch $@

.venv/test .venv/lint .venv/bench .venv/fuzz: .venv/%: .venv/made pyproject.toml
	$(BIN)/uv pip install --quiet --python $(BIN)/python -r pyproject.toml --all-extras --group test --group $*
	touch $@
