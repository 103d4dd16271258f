# `make` only builds. demo, test, lint and bench first install what they lack. See docs/development.md.
PRESET ?= default
OCTAVE = octave-cli --norc --no-history --quiet
NAME = gpulab-$(shell sed -n 's/^Version: \([0-9.]*\).*/\1/p' DESCRIPTION)
DISTRIBUTED = CHANGELOG.md CMakeLists.txt CMakePresets.json COPYING DESCRIPTION LICENSE Makefile README.md \
              pre_install.m bench cmake docs examples include m src tests tools

.PHONY: all demo test test-packages sanitize lint bench dist package functions windows test-windows clean

# Configures afresh, to notice what has been installed since the last time.
prepare = tools/setup build $(1) && cmake --preset $(PRESET) --log-level=WARNING >/dev/null

all: build/build.ninja
	@cmake --build build

build/build.ninja:
	cmake --preset $(PRESET)

# It builds only what Octave needs on this machine.
demo:
	@if nvidia-smi >/dev/null 2>&1; then tools/setup fetch && tools/fetch-cuda compiler cufft; fi
	@$(call prepare)
	@cmake --build build --target for_octave
	@$(OCTAVE) --eval "addpath('build/octave'); gpulab_demo('build/demo')"

test:
	@$(call prepare,test)
	@cmake --build build --target all tests
	@python3 tests/run.py $(ONLY)

test-packages:
	@$(call prepare,test packages)
	@tools/setup-debian-root
	@cmake --build build
	@python3 tests/package/run.py $(ONLY)

sanitize:
	@tools/setup build test && cmake --preset sanitize --log-level=WARNING >/dev/null
	@tools/sanitize $(ONLY)

lint:
	@$(call prepare,test lint)
	@tools/lint $(ONLY)

bench:
	@$(call prepare,bench)
	@cmake --build build
	@.venv/bin/python bench/run.py $(OPTIONS)

dist:
	@mkdir -p build
	@tar -czf build/$(NAME).tar.gz --sort=name --owner=0 --group=0 --transform='s,^,$(NAME)/,S' \
	  --exclude=__pycache__ --exclude='*.mex*' --exclude=octave-workspace $(DISTRIBUTED)
	@echo "Wrote build/$(NAME).tar.gz"

package:
	@tools/setup build
	@tools/package

functions: all
	@$(OCTAVE) --eval "addpath('build/octave'); fputs(stdout, gpulab_call('coverage'));" >docs/functions.md

windows:
	@tools/setup windows
	@cmake -S cmake/windows -B build/windows -G Ninja --log-level=WARNING >/dev/null
	@rm -f build/windows/*.zip
	@cmake --build build/windows --target package

test-windows: windows
	@tools/setup wine
	@cmake --build build/windows --target stand_in nvcuda
	@python3 tests/windows/run.py build/windows/*.zip $(ONLY)

clean:
	rm -rf build
