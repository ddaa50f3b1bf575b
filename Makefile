# Every target sets up .venv itself. `make demo` and `make test` need only Python 3.11+, git and make.
BIN := .venv/bin
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo --preserve-env env "PATH=$$PATH:/usr/sbin")

.PHONY: help install install-dev demo test lint test-action docs lock eval bench sweep

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' Makefile | awk -F'|' '{printf "make %-12s %s\n", $$1, $$2}'

install: ## Set up .venv/bin/specpanel
	@bash scripts/install.sh .venv runtime

install-dev:
	@bash scripts/install.sh .venv runtime dev

demo: install ## Review the example spec from recorded replies; needs no key
	@$(BIN)/specpanel demo
	@echo; echo 'Here, specpanel is $(BIN)/specpanel.'

test: install-dev ## Run the tests; needs no key
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: install-dev ## Check style, types and imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-action: install-dev ## Lint and run the action, workflows and image; needs Debian or Ubuntu, root and conda
	@mkdir -p .tools
	$(AS_ROOT) scripts/install_action_tools.sh
	$(AS_ROOT) scripts/offline.sh $(BIN)/python -B -m pytest -p no:cacheprovider -m action tests/action $(ARGS)
	$(BIN)/python -m tests.schemas.install
	$(BIN)/python -m pytest -m schemas

docs: install-dev ## Refresh the generated files, and the generated blocks in the docs
	$(BIN)/python scripts/sync_docs.py

lock: ## Write requirements/ from pyproject.toml; ARGS=--upgrade takes newer versions
	@bash scripts/install.sh .venv
	scripts/lock.sh .venv/uv/bin/uv $(ARGS)

eval: install-dev ## Run the evaluation
	$(BIN)/python -m evals $(ARGS)

bench: install-dev ## Run the benchmarks
	$(BIN)/python -m benchmarks $(ARGS)

sweep: install-dev ## Inject every fault at every step of a pull request's life
	SPECPANEL_SWEEP=all $(BIN)/python -m pytest -n auto tests/bot/test_sweep.py $(ARGS)
