# `make help` lists the targets. Everything that is built or fetched goes under build/.

PINNED_HOST   := 2.1.358
OUTDATED_HOST := 2.1.325
GOLANGCI_LINT := v2.15.0
# The committed headway.wasm repeats byte for byte only with these two.
CORE_GO       := go1.26.8
BINARYEN      := 121

# The Claude Code that the tests drive: `make test HOST_VERSION=2.1.333`.
export HOST_VERSION ?= $(PINNED_HOST)
# The folder that holds the assembled mod and a marketplace that lists it.
MARKETPLACE ?= build
# A built core to assemble it with: `CORE=plugin/headway.wasm make test` tests the one that ships.
CORE        ?=
FUZZ_TIME   ?= 30s

export CGO_ENABLED := 0
# With these flags the same source gives the same bytes in any folder.
GO_BUILD := go build -trimpath -buildvcs=false -ldflags='-s -w'
# These keep the core under 6 MB. Only the standard library loses its bounds and nil checks.
CORE_BUILD := GOOS=wasip1 GOARCH=wasm GOEXPERIMENT=nogreenteagc $(GO_BUILD) -buildmode=c-shared -tags nosha256 \
	-gcflags='std=-B -d=disablenil' -gcflags='mvdan.cc/...=-l'
WASM_OPT ?= build/tools/binaryen-$(BINARYEN)/bin/wasm-opt
NODE_BIN := tools/node_modules/.bin
E2E      := go test -count=1 ./cmd/internal/e2e

.DELETE_ON_ERROR:
.PHONY: help install demo build binaries mod plugin plugin-is-fresh dist host test \
	lint lint-go lint-scripts declarations bench fuzz fit pictures clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

install: build/bin/headway ## Install the mod into your Claude Code
	build/bin/headway install

demo: build/bin/headway ## Watch a bundled plan play, with no Claude Code
	@build/bin/headway replay --speed 20 testdata/demo.jsonl

build: binaries mod ## Build the binaries into build/bin and the mod into build/plugin

binaries: build/bin/headway build/bin/headway-board

# Go knows what is out of date, so it is always asked.
build/bin/%: FORCE
	$(GO_BUILD) -o $@ ./cmd/$*
FORCE:

mod:
	rm -rf "$(MARKETPLACE)/plugin" "$(MARKETPLACE)/.claude-plugin"
	mkdir -p "$(MARKETPLACE)"
	tar -c --exclude '*.go' --exclude '*.wasm' --exclude plugin/tsconfig.json --exclude plugin/.claude-plugin/types \
		.claude-plugin plugin | tar -x -C "$(MARKETPLACE)"
	$(if $(CORE),cp "$(CORE)" "$(MARKETPLACE)/plugin/headway.wasm",$(CORE_BUILD) -o "$(MARKETPLACE)/plugin/headway.wasm" ./cmd/headway-wasm)

plugin: build/headway.wasm ## Refresh plugin/headway.wasm, the copy that marketplaces install
	install -m 644 $< plugin/headway.wasm

plugin-is-fresh: build/headway.wasm
	@cmp -s $< plugin/headway.wasm || { echo 'plugin/headway.wasm is stale: run `make plugin` and commit it.' >&2; exit 1; }

build/headway.wasm: $(WASM_OPT) FORCE
	GOTOOLCHAIN=$(CORE_GO) $(CORE_BUILD) -o $@ ./cmd/headway-wasm
	$(WASM_OPT) --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int \
		--low-memory-unused --zero-filled-memory -Oz -Oz $@ -o $@

build/tools/binaryen-%/bin/wasm-opt:
	@command -v micromamba >/dev/null || { echo 'Install micromamba, or set WASM_OPT to the path of wasm-opt $*.' >&2; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/build/tools/binaryen-$*" --override-channels --channel conda-forge binaryen=$*

# PLATFORMS narrows it: `make dist PLATFORMS='linux/amd64 darwin/arm64'`.
VERSION ?= $(shell git describe --tags --always --dirty)
DIST    ?= dist
dist: ## Build archives and checksums for Linux, macOS and Windows into dist/
	go run ./cmd/internal/dist -o "$(DIST)" -version "$(VERSION)" $(if $(PLATFORMS),-platforms "$(PLATFORMS)")

host: build/host/$(HOST_VERSION)/claude build/host/$(OUTDATED_HOST)/claude build/host/pinned ## Fetch the Claude Code releases that the tests drive

build/host/%/claude:
	npm install --prefix $(@D) --ignore-scripts --no-save --no-audit --no-fund @anthropic-ai/claude-code@$*
	cd $(@D) && ln -s "$$(ls node_modules/@anthropic-ai/claude-code-*/claude | head -n 1)" claude

# A plain `go test` finds the host through this link.
build/host/pinned: build/host/$(PINNED_HOST)/claude FORCE
	@ln -sfn $(PINNED_HOST) $@

# The tests that drive the host have no network, so every module is fetched first.
# Go reports no skip unless it is verbose, hence the last line.
test: host ## Run every test, with the real Claude Code against a scripted API
	go mod download
	go test -count=1 -timeout 30m ./...
	@go test -v -run 'CutOffFromTheMachine|Markup' ./cmd/internal/hosttest ./cmd/headway-board/internal/web | sed -n 's/.*skipped: /Skipped /p'

lint: lint-go lint-scripts ## Lint the Go, TypeScript and JavaScript, and check their types

lint-go: build/tools/golangci-lint-$(GOLANGCI_LINT)
	build/tools/golangci-lint run ./...
	GOOS=wasip1 GOARCH=wasm build/tools/golangci-lint run ./cmd/headway-wasm/...

build/tools/golangci-lint-%:
	GOBIN="$(CURDIR)/build/tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
	touch $@

lint-scripts: $(NODE_BIN) declarations
	for project in plugin $$(find cmd -name tsconfig.json); do $(NODE_BIN)/tsc --project $$project || exit 1; done
	PATH="$(CURDIR)/$(NODE_BIN):$$PATH" oxlint --config tools/oxlint.json --type-aware --deny-warnings .

$(NODE_BIN): tools/package-lock.json
	npm ci --prefix tools --ignore-scripts --no-audit --no-fund
	touch $@

declarations: host ## Have Claude Code write its type declarations into plugin/, for editors too
	$(E2E) -run '^TestHostDeclaresItsAPI$$' -declarations "$(CURDIR)/plugin"

bench: host ## Run every benchmark
	go test -p 1 -run '^$$' -bench . -benchmem -timeout 60m ./...

fuzz: ## Run each fuzz test for FUZZ_TIME
	@git grep --untracked -o '^func Fuzz[A-Za-z0-9_]*' -- '*_test.go' | while IFS=': ' read -r file _ name; do \
		echo "$$name in $$file"; \
		go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZ_TIME) "./$${file%/*}" || exit 1; \
	done

# REPOSITORIES says which folders share one: `make fit CORPUS=corpus REPOSITORIES=sources.tsv`.
fit: ## Refit the estimate to the transcripts in CORPUS, and redraw its calibration plot
	go run ./cmd/internal/fit -groups "$(REPOSITORIES)" -model estimate/fitted.go -plot docs/images/calibration.svg \
		"$(or $(CORPUS),$(error name a folder of transcripts: make fit CORPUS=FOLDER))"

pictures: host ## Redraw docs/images from the real host's screen and the real dashboard
	$(E2E) -run '^TestPictures' -patience 3m -pictures "$(CURDIR)/docs/images"
	go test -count=1 ./cmd/headway-board/internal/web -run '^TestPictures' -pictures "$(CURDIR)/docs/images"

clean: ## Remove everything that was built or fetched
	rm -rf build dist tools/node_modules
