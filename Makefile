# Every target installs the system packages that it lacks: see .ci/need. `make help` lists the targets.

LINT_VERSION := 2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)
APIDIFF_VERSION := v0.0.0-20261121134650-e1094eeca1b5
APIDIFF := .tools/apidiff-$(APIDIFF_VERSION)
# tsc and Biome, at the versions in its lock file.
TYPESCRIPT := export/internal/typescript
NODE_TOOLS := $(TYPESCRIPT)/node_modules/.package-lock.json
# .ci/need puts the .NET SDK here if the system has none.
export PATH := $(CURDIR)/.tools/dotnet/lib/dotnet:$(PATH)

# The lint target runs all of go vet's checks.
TEST := go test -vet=off
# The packages that start goroutines, apart from the windows.
CONCURRENT := ./engine ./engine/capture ./engine/prometheus ./engine/rooms/... ./engine/udp ./engine/netcode ./engine/quic ./engine/webtransport ./engine/ws ./engine/internal/transport/... \
	./loopback/... ./preview/... ./examples/arena/server/... ./examples/arena/internal/...
# Their long tests that add no concurrent code to the others'. The race detector would spend minutes on them.
SERIAL := AnHourPlays|TooManyObjects|HeaderBeyondTheLimit|MadeUpScenario|FuzzCaptureRecords|TheShortSequence|NoChangeOfOneByte|ATunedServer
# What a game's server may link, and the commands.
HEADLESS := ./schema/... ./engine/... ./ui/cli ./examples/hello/... ./examples/arena/server ./examples/arena/bots

.NOTPARALLEL:
.PHONY: build run test lint lint-typescript test-unit test-api test-race test-builds test-window bench bench-csharp screenshots dist dist-windows-editor clean help

build: ## Build ./repwright, with the editor
	@.ci/need desktop
	go build -o repwright .

run: build ## Open the editor, on FILE=design.yaml or on an example
	./repwright $(if $(FILE),"$(FILE)")

test: lint lint-typescript test-unit test-api test-race test-builds test-arm64 test-window ## Run every check

lint: $(LINT) ## Check formatting, the linters with go vet among them, and the import rules
	@.ci/need desktop
	@files=$$(gofmt -l .) && test -z "$$files" || { echo "gofmt would change:" $$files; exit 1; }
	GOGC=300 $(LINT) run ./...

lint-typescript: $(NODE_TOOLS) ## Type-check and lint the TypeScript runtime and the arena's page
	CGO_ENABLED=0 go generate ./examples/arena/internal/web
	cd $(TYPESCRIPT) && npm run --silent check

test-unit: $(NODE_TOOLS) ## Run the tests
	@.ci/need desktop browser redis csharp
	$(TEST) ./...

test-api: $(APIDIFF) ## Check that no exported Go name of a release has broken
	@.ci/need desktop
	REPWRIGHT_APIDIFF="$(CURDIR)/$(APIDIFF)" $(TEST) -count=1 ./internal/test/compat/api

test-race: ## Run the concurrent packages' tests under the race detector
	@.ci/need compiler redis
	$(TEST) -race -short -skip '$(SERIAL)' $(CONCURRENT)
	$(TEST) -race -run Workers ./engine/internal/guarantees

test-builds: ## Build without cgo and for WebAssembly, and check that no server links Fyne
	CGO_ENABLED=0 go build . $(HEADLESS)
	GOOS=js GOARCH=wasm go build ./engine ./engine/ws ./engine/predict
	@deps=$$(go list -deps $(HEADLESS) && CGO_ENABLED=0 go list -deps .) || exit 1; \
	if echo "$$deps" | grep fyne; then echo "a program with no window links Fyne"; exit 1; fi

.PHONY: test-arm64 fuzz
test-arm64: ## Check that an emulated arm64 sends the same bytes (Linux)
ifeq ($(shell uname),Linux)
	@.ci/need qemu
	@mkdir -p .tools
	go run ./examples/designs/digests > .tools/digests
	GOARCH=arm64 CGO_ENABLED=0 go run -exec qemu-aarch64 ./examples/designs/digests | diff .tools/digests -
else
	@echo "Skipping the comparison with arm64, which needs qemu's user mode."
endif

FUZZTIME ?= 1m
fuzz: ## Fuzz each parser in turn, for FUZZTIME
	@git grep -oE '^func Fuzz[A-Za-z]+' -- '*_test.go' | while IFS=': ' read -r file _ name; do \
		go test "./$$(dirname "$$file")" -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x || exit 1; \
	done

test-window: ## Drive the real window under Xvfb (Linux)
ifeq ($(shell uname),Linux)
	@.ci/need desktop xvfb
	REPWRIGHT_WINDOW_TEST=1 xvfb-run -a -s '-screen 0 1280x720x24' $(TEST) -count=1 -run TestRealWindow ./ui/
else
	@echo "Skipping the test of the real window, which needs Xvfb."
endif

bench: ## Measure the engine
	go run ./examples/bench

bench-csharp: ## Measure a frame of the C# client
	@.ci/need csharp
	go test ./export/internal/csharp -run - -bench Room -benchtime 3000x

screenshots: ## Retake the manual's pictures
	@.ci/need desktop xvfb
	docs/images/retake.sh

dist: ## Pack the commands for Linux, macOS and Windows, and on Linux the editor, into dist/
	.ci/dist commands
ifeq ($(shell uname),Linux)
	@.ci/need desktop
	.ci/dist linux-editor
endif

dist-windows-editor: ## Cross-build the Windows editor into dist/
	@.ci/need mingw
	.ci/dist windows-editor

clean: ## Remove what the other targets made
	rm -rf repwright dist .tools $(TYPESCRIPT)/node_modules examples/arena/internal/web/schema.ts

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-20s %s\n", $$1, $$2 }' Makefile

$(NODE_TOOLS): $(TYPESCRIPT)/package-lock.json
	@.ci/need node
	cd $(TYPESCRIPT) && npm ci --ignore-scripts --no-audit --no-fund

$(LINT):
	@mkdir -p .tools
	@if [ "$$(golangci-lint version --short 2>/dev/null)" = $(LINT_VERSION) ]; then \
		ln -sf "$$(command -v golangci-lint)" $@; \
	else \
		echo "Building golangci-lint $(LINT_VERSION), once."; \
		GOGC=300 GOBIN="$(CURDIR)/.tools" go install -ldflags=-w github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION) && \
		mv -f .tools/golangci-lint $@; \
	fi

# It is kept out of go.mod, where it would raise the versions that every game builds with.
$(APIDIFF):
	GOBIN="$(CURDIR)/.tools" go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)
	mv -f .tools/apidiff $@
