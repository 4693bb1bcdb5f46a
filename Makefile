# The short way in. CMake does the work; see README.md.
BUILD ?= build
CMAKE_FLAGS ?=

.PHONY: all run test bench gpu-check clean needs-build needs-test needs-bench

all: needs-build
	@cmake -G Ninja -B $(BUILD) $(CMAKE_FLAGS) | sed -n '/Leaving out/p'
	@cmake --build $(BUILD) --target vivace vivace_static vivace_shared

run: all
	$(BUILD)/vivace

test: needs-test all
	@cmake --build $(BUILD)
	ctest --test-dir $(BUILD) --output-on-failure --no-tests=error -j $$(nproc)

# Takes SECTIONS and the paths of peers, such as LIFEALG=program; see docs/performance.md.
bench: needs-bench all
	@cmake --build $(BUILD) --target vivace-bench
	VIVACE=$(BUILD)/vivace BGOLLY="$$(command -v bgolly)" $(BUILD)/vivace-bench $(SECTIONS)

gpu-check: needs-test all
	@cmake --build $(BUILD)
	tools/pack-gpu-check $(BUILD) "$(BINARY_BANTER)"

clean:
	rm -rf $(BUILD)

needs-build needs-test needs-bench:
	@tools/install-packages $(@:needs-%=%)

.NOTPARALLEL:
