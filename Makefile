PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# These are a release's settings. Every command starts from them, so that they share one build cache.
export CGO_ENABLED = 0
export GOFLAGS += -trimpath

# Other systems and the race detector need every package compiled again, which is quicker unoptimised.
QUICK_BUILD = -gcflags='all=-N -l -dwarf=false'

# The end-to-end tests start dozens of editors, which start sooner when glibc takes memory in large pieces.
QUICK_MALLOC = GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432:glibc.malloc.tcache_count=1000

# Runs the rest of a recipe's line with a Godot that was found or fetched.
WITH_GODOT = GODOT_BIN="$$(go run ./runtime/cmd/getgodot)" && export GODOT_BIN &&

.PHONY: build generate drift snapshot lint test demo bench dist

build:
	go build -ldflags='-s -w' -o bin/ ./runtime/cmd/gdpilot

generate:
	go generate ./...

drift:
	go run ./gen -check

snapshot:
	go run ./gen -snapshot

lint:
	@unformatted="$$(gofmt -l .)" && test -z "$$unformatted" || { echo "These files need gofmt: $$unformatted"; exit 1; }
	go vet ./...
	GOOS=darwin go vet $(QUICK_BUILD) ./runtime/cmd/... ./runtime/proc
	GOOS=windows go vet $(QUICK_BUILD) ./runtime/cmd/... ./runtime/proc
	go tool staticcheck ./...
	$(WITH_GODOT) go run ./runtime/cmd/gdlint runtime/example/game

test:
	@bash .ci/packages
	CGO_ENABLED=1 go test -race $(QUICK_BUILD) $$(go list ./... | grep -v /e2e)
	$(WITH_GODOT) $(QUICK_MALLOC) go test -timeout 30m ./runtime/e2e/...

demo: build
	$(WITH_GODOT) go run ./runtime/cmd/demo bin/gdpilot

bench:
	@bash .ci/packages
	$(WITH_GODOT) go test -run '^$$' -bench . -benchtime 1x -timeout 60m -p 1 ./gen ./runtime/e2e

dist:
	rm -rf dist
	go run ./runtime/cmd/dist $(PLATFORMS)
