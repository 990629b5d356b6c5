# A short front for Meson. Every target installs the Debian packages that it lacks.
BUILD ?= build
PREFIX ?= /usr/local
PYTHON ?= /usr/bin/python3
SETUP_build-asan = -Db_sanitize=address,undefined -Db_lundef=false -Doptimization=1
SETUP_build-tsan = -Db_sanitize=thread -Db_lundef=false -Doptimization=1
SETUP_build-fuzz := $(SETUP_build-asan) -Dc_args='-fsanitize=fuzzer-no-link -fno-sanitize-recover=all'

# Debian 12 packages neither GCC 16 nor Node.js 26. Without the one, its Clang 22 builds ringside;
# without the other, the tests that need it skip.
is_at_least = $(shell test "$$($(1) 2>/dev/null | tr -d v | cut -d. -f1)" -ge $(2) 2>/dev/null && echo yes)
ifeq ($(origin CC)$(call is_at_least,cc -dumpversion,16),default)
export CC = clang-22
endif
ifneq ($(findstring clang,$(CC)),)
COMPILER = clang
# Tests put their own malloc() ahead of the sanitizer's, which must then be a library, as GCC's is.
SETUP_build-asan += -Dc_link_args='-shared-libsan -Wl,-rpath,$(shell $(CC) -print-resource-dir)/lib/linux'
endif
TEST_MODULES = $(if $(call is_at_least,node --version,26),node_modules)

.PHONY: all demo test test-programs test-vm lint format bench install deb clean FORCE

all: $(BUILD)/build.ninja
	ninja -C $(BUILD)

%/build.ninja: FORCE
	@tools/install-packages build $(COMPILER)
	@test -f $@ || meson setup $* -Dwerror=true $(SETUP_$*)

demo: all
	@tools/install-packages demo
	$(CC) -O2 -g demo/wordcount.c -o $(BUILD)/wordcount
	$(BUILD)/ringside record -o $(BUILD)/demo.data -- $(BUILD)/wordcount
	$(BUILD)/ringside report -i $(BUILD)/demo.data --rows 15
	$(BUILD)/ringside export -i $(BUILD)/demo.data --format svg -o flame.svg
	@echo 'Open flame.svg in a browser.'

test-programs: $(BUILD)/build.ninja
	ninja -C $(BUILD) all test-programs

test: $(TEST_MODULES)
	@tools/install-packages build test
	$(MAKE) test-programs BUILD=build
	$(MAKE) test-programs BUILD=build-asan
	$(MAKE) test-programs BUILD=build-tsan
	$(PYTHON) -m pytest --builds build,build-asan,build-tsan

test-vm: all
	@tools/install-packages test vm
	$(PYTHON) -m pytest tests/vm

lint: all node_modules
	@tools/install-packages lint
	tools/lint

# PEERS/bin holds perf-6.12 and samply. ONLY names suites of bench/suites.
export PEERS ?= $(CURDIR)/build-peers
bench: test-programs node_modules
	@tools/install-packages test bench
	test ! -x ../shared/get-peers || ../shared/get-peers $(PEERS)
	$(PYTHON) bench/run.py $(ONLY)

install: all
	meson configure $(BUILD) --prefix $(abspath $(PREFIX:~/%=$(HOME)/%)) --libdir lib
	meson install -C $(BUILD) --quiet
	test -n '$(DESTDIR)' || test $$(id -u) != 0 || ldconfig

# Builds in a copy, since dpkg writes into the tree and beside it.
deb:
	@tools/install-packages build deb $(COMPILER)
	rm -rf build-deb && mkdir -p build-deb/source
	git ls-files -z | xargs -0 cp -a --parents -t build-deb/source
	cd build-deb/source && dpkg-buildpackage --build=binary --no-sign

# For the browser's tests and linters only.
node_modules: package-lock.json
	npm ci --engine-strict --ignore-scripts --no-audit --no-fund --silent
	@touch $@

format:
	git ls-files -co --exclude-standard '*.c' '*.h' '*.cc' | xargs clang-format-22 -i

clean:
	rm -rf build build-*
