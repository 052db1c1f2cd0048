# Short names for the usual jobs. The build itself is CMake's.
PREFIX ?= /usr/local
# Ninja's own default is two more than the cores, which small machines lack the memory for.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: all demo test test-page test-python wheel deb sanitize sanitize-threads fuzz install bench format lint clean
.NOTPARALLEL:

all:
	@scripts/install-packages build
	cmake --preset release -DWORTKERN_TESTS=OFF --log-level=WARNING
	cmake --build --preset release -j $(JOBS)

demo: all
	build/wortkern study examples/register.csv -o build/demo

test: PRESET = release
sanitize: PRESET = sanitizers
sanitize-threads: PRESET = threads
sanitize-threads: TOOLS = clang
test sanitize sanitize-threads:
	@scripts/install-packages build test $(TOOLS)
	cmake --preset $(PRESET) -DWORTKERN_TESTS=ON --log-level=WARNING
	cmake --build --preset $(PRESET) -j $(JOBS)
	ctest --preset $(PRESET) -j $(JOBS) --no-tests=error

FUZZ_SECONDS ?= 30
fuzz:
	@scripts/install-packages build test clang
	cmake --preset fuzz -DWORTKERN_TESTS=ON --log-level=WARNING
	cmake --build --preset fuzz -j $(JOBS) --target fuzzer
	tests/fuzz/run $(FUZZ_SECONDS) $(TARGETS)

test-page: web/node_modules
	@scripts/install-packages build page
	cmake --preset release --log-level=WARNING
	cmake --build --preset release -j $(JOBS) --target wortkern
	cd web && npm test

deb: all
	@scripts/install-packages deb
	cd build && cpack

wheel:
	scripts/build-wheel

test-python:
	scripts/check-wheel

web/node_modules: web/package.json
	@command -v npm >/dev/null || scripts/install-packages node
	cd web && npm install --no-audit --no-fund && touch node_modules

install: all
	cmake --install build --prefix "$(PREFIX)"

# DATA=folder reaches the script through the environment.
bench: all
	bench/run $(ARGS)

format:
	@scripts/install-packages lint
	scripts/sources c++ | xargs -0 clang-format-14 -i
	scripts/sources python | xargs -0 scripts/python-tool ruff format

lint: web/node_modules
	@scripts/install-packages build test lint python
	scripts/sources c++ | xargs -0 clang-format-14 --dry-run --Werror
	python3 -B -m unittest discover -q -s scripts
	cd web && npm run lint
	python3 scripts/check_includes.py
	python3 scripts/check_type_names.py
	scripts/sources python | xargs -0 scripts/python-tool ruff check
	scripts/sources python | xargs -0 scripts/python-tool ruff format --check
	scripts/sources python | grep -zvE '(^|/)(tests/|test_[^/]*$$)' | xargs -0 scripts/python-tool mypy
	cmake --preset release -DWORTKERN_TESTS=ON -DWORTKERN_PYTHON=ON --log-level=WARNING \
	  -Dpybind11_DIR="$$(scripts/python-tool pybind11-config --cmakedir)"
	python3 scripts/tidy.py --jobs $(JOBS)

clean:
	rm -rf build
