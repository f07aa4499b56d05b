BIN := .venv/bin
INSTALLED := .venv/installed
export PATH := $(PATH):$(CURDIR)/.tools/bin

.PHONY: help install try test bench lint pins redis

help:
	@echo "make try      write a sample article to article.md"
	@echo "make test     run the tests"
	@echo "make bench    time Copydesk beside a stock ADK bot (options in ARGS)"
	@echo "make lint     check style, types and imports"
	@echo "make install  only set up .venv"
	@echo "make pins     update requirements.txt from pyproject.toml (UPGRADE=1 for newer releases)"

install: $(INSTALLED)

$(INSTALLED): requirements.txt
	@sh scripts/install-venv.sh
	@touch $@

redis:
	@sh scripts/install-redis.sh

try: install
	$(BIN)/copydesk write "How do small harbours schedule pilots?" --source bot/sandbox/pages \
		--yes --out article.md $(if $(GOOGLE_API_KEY),,--sandbox)

test: install redis
	$(BIN)/pytest -n auto --maxprocesses 8

bench: install redis
	$(BIN)/python -m benchmarks.speed $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

pins: install
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make pins" $(if $(UPGRADE),--upgrade) \
		--output-file requirements.txt
