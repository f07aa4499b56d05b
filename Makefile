BIN := .venv/bin
INSTALLED := .venv/installed
export PATH := $(PATH):$(CURDIR)/.tools/bin:$(CURDIR)/.gitea-tools/bin

.PHONY: help install try test bench lint docs wheel-check pins redis

help:
	@echo "make try          open a local page with the bot behind it (options in ARGS)"
	@echo "make test         run the tests"
	@echo "make bench        time Copydesk beside a stock ADK bot (options in ARGS)"
	@echo "make lint         check style, types, imports, dependencies and the manual"
	@echo "make docs         write the generated parts of the manual"
	@echo "make wheel-check  install the wheel elsewhere and use it (or FROM=git+file://...)"
	@echo "make install      only set up .venv"
	@echo "make redis        also install redis-server, if there is none"
	@echo "make pins         update requirements.txt from pyproject.toml (UPGRADE=1 for newer releases)"

install: $(INSTALLED)

$(INSTALLED): requirements.txt
	@sh scripts/install-venv.sh
	@touch $@

redis: install
	@sh scripts/install-redis.sh

try: install redis
	$(BIN)/copydesk try $(ARGS)

# Tests start dozens of processes, and without bytecode each would compile the project again.
test: install redis
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --maxprocesses 8 -rfEs

bench: install redis
	$(BIN)/python -m benchmarks.speed $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deptry agents bot
	$(BIN)/python -m scripts.docs --check

docs: install
	$(BIN)/python -m scripts.docs

wheel-check: install redis
	sh scripts/check-wheel.sh $(FROM)

pins: install
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make pins" $(if $(UPGRADE),--upgrade) \
		--output-file requirements.txt
