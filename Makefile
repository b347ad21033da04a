# The build as OpenBench asks for it: make EXE=name [EVALFILE=net] [FEATURES=tune]

EXE = lossage
FEATURES =
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
suffix := $(if $(filter Windows_NT,$(OS)),.exe)
program := $(if $(suffix),$(EXE:.exe=).exe,$(EXE))

# Make's own abspath splits a path at its blanks.
absolute = $(if $(filter /%,$(firstword $1))$(findstring :,$1),$1,$(CURDIR)/$1)
export LOSSAGE_NETWORK := $(if $(EVALFILE),$(call absolute,$(EVALFILE)))

# OpenBench names cargo as the C compiler.
unexport CC CXX

# Running the program first stops the build if the network is unsound.
.PHONY: all
all:
	$(CARGO) build --locked --release --package lossage --features "$(FEATURES)" --target-dir "$(CARGO_TARGET_DIR)"
	"$(CARGO_TARGET_DIR)/release/lossage$(suffix)" --version
	cp -f "$(CARGO_TARGET_DIR)/release/lossage$(suffix)" "$(program)"
