PYTHON ?= python3
SRC ?= examples/transformer
VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
FRAMEWORKS := .venv-frameworks

.PHONY: analyze test test-frameworks test-install vsix test-vscode benchmark operations reference lint typecheck clean

analyze: $(INSTALLED)
	@$(BIN)/ramekin analyze "$$SRC" $(ARGS)
analyze: export SRC := $(value SRC)

test: $(INSTALLED)
	$(BIN)/pytest -q -n auto

test-frameworks: $(INSTALLED) $(FRAMEWORKS)/.installed
	$(BIN)/python tests/frameworks/run.py --python $(FRAMEWORKS)/bin/python $(ARGS)
	$(if $(ARGS),,$(BIN)/python tests/frameworks/signatures.py --python $(FRAMEWORKS)/bin/python)
	$(if $(ARGS),,$(BIN)/python tests/frameworks/pairs.py --python $(FRAMEWORKS)/bin/python)
	$(if $(ARGS),,$(BIN)/python tests/frameworks/devices.py --python $(FRAMEWORKS)/bin/python)
	$(if $(ARGS),,$(BIN)/python tests/frameworks/weights.py --python $(FRAMEWORKS)/bin/python)
	$(if $(ARGS),,$(BIN)/python tests/frameworks/live.py --python $(FRAMEWORKS)/bin/python)
	$(if $(ARGS),,$(BIN)/python benchmarks/contracts.py --python $(FRAMEWORKS)/bin/python tests/frameworks:modules.py)

benchmark: $(INSTALLED)
	$(BIN)/python benchmarks/everything.py $(ARGS)

operations: $(INSTALLED)
	$(BIN)/python tests/frameworks/operations.py docs/generated/operations.md

reference: $(INSTALLED)
	$(BIN)/python tests/reference.py

test-install: $(INSTALLED)
	$(BIN)/python tests/installed.py $(ARGS)

vsix: vscode/node_modules/.package-lock.json
	@mkdir -p dist
	cd vscode && npx vsce package --allow-missing-repository --skip-license --out ../dist/ramekin.vsix

test-vscode: $(INSTALLED) vsix
	node vscode/test/run.js dist/ramekin.vsix $(BIN)/python $(ARGS)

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
	rm -rf $(VENV) $(FRAMEWORKS) build dist *.egg-info engine/*.so vscode/node_modules

vscode/node_modules/.package-lock.json: vscode/package-lock.json
	cd vscode && npm ci --ignore-scripts --no-audit --no-fund

$(INSTALLED): pyproject.toml setup.py $(wildcard engine/core/*)
	@test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	@echo "Installing Ramekin into $(VENV) and compiling its solver"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@

# What builds on PyTorch comes without its dependencies, so that it cannot replace the pinned version.
$(FRAMEWORKS)/.installed: tests/frameworks/requirements.txt tests/frameworks/on_torch.txt
	@test -x $(FRAMEWORKS)/bin/python || $(PYTHON) -m venv $(FRAMEWORKS)
	@echo "Installing the real frameworks into $(FRAMEWORKS)"
	@$(FRAMEWORKS)/bin/python -m pip install --quiet --disable-pip-version-check -r tests/frameworks/requirements.txt
	@$(FRAMEWORKS)/bin/python -m pip install --quiet --disable-pip-version-check --no-deps -r tests/frameworks/on_torch.txt
	@touch $@
