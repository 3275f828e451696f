PYTHON ?= python3
SRC ?= examples/transformer
VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: analyze test lint typecheck clean

analyze: $(INSTALLED)
	@$(BIN)/ramekin analyze "$$SRC" $(ARGS)
analyze: export SRC := $(value SRC)

test: $(INSTALLED)
	$(BIN)/pytest -q -n auto

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy needs the folders under the name that they are installed as.
typecheck: $(INSTALLED)
	@rm -rf build/typing/ramekin && mkdir -p build/typing/ramekin
	@ln -s "$(CURDIR)"/api/* "$(CURDIR)"/engine "$(CURDIR)"/extract "$(CURDIR)"/npu build/typing/ramekin/
	@mkdir build/typing/ramekin/rules && ln -s "$(CURDIR)"/rules/__init__.py build/typing/ramekin/rules/
	cd build/typing && "$(CURDIR)"/$(BIN)/mypy --config-file "$(CURDIR)"/pyproject.toml -p ramekin

clean:
	rm -rf $(VENV) build *.egg-info engine/*.so

$(INSTALLED): pyproject.toml setup.py $(wildcard engine/core/*)
	@test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@echo "Installing Ramekin into $(VENV) and compiling its solver"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@
