GO_BUILD = CGO_ENABLED=0 go build -trimpath

.PHONY: build generate drift lint test

build:
	$(GO_BUILD) -o bin/gdpilot ./runtime/cmd/gdpilot

generate:
	go generate ./...

drift:
	go run ./gen -check

lint:
	@test -z "$$(gofmt -l .)" || { gofmt -l .; echo "These files need gofmt."; exit 1; }
	go vet ./...
	go tool staticcheck ./...
	go run ./runtime/cmd/gdlint

test:
	go test -race -timeout 20m ./...
