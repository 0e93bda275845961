// Package rig drives the built binary and real Godot processes for the end-to-end tests.
package rig

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"gdpilot/runtime/godot"
	"gdpilot/tools/api"
)

// suite is what all tests of a run share.
var suite struct {
	scratch, binary, godot string

	mu        sync.Mutex
	cleanups  []func()
	succeeded map[string]bool
}

// Main builds the binary and runs the tests. A full run also fails if a public tool was never called successfully.
func Main(m *testing.M) int {
	flag.Parse()
	var err error
	if suite.godot, err = godot.Find(); err != nil {
		log.Fatalf("%v `make test` fetches it.", err)
	}
	suite.scratch = must(filepath.EvalSymlinks(must(os.MkdirTemp("", "gdpilot-e2e"))))
	defer os.RemoveAll(suite.scratch)
	suite.binary = filepath.Join(suite.scratch, "gdpilot")
	// Built as a release is, so that the benchmarks measure what users get.
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", suite.binary, "gdpilot/runtime/cmd/gdpilot")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		log.Fatalf("build: %v\n%s", err, output)
	}
	suite.succeeded = map[string]bool{}
	code := m.Run()
	for _, cleanup := range slices.Backward(suite.cleanups) {
		cleanup()
	}
	if code != 0 || !isFullRun() {
		return code
	}
	if missed := slices.DeleteFunc(api.Catalog.Names(), func(name string) bool { return suite.succeeded[name] }); len(missed) > 0 {
		fmt.Println("FAIL: no test called these tools successfully:", missed)
		return 1
	}
	return 0
}

func isFullRun() bool {
	return !slices.ContainsFunc([]string{"test.run", "test.skip", "test.list"}, func(name string) bool { return flag.Lookup(name).Value.String() != "" })
}

// Binary is the path of the gdpilot under test.
func Binary() string { return suite.binary }

// Godot is the path of the engine.
func Godot() string { return suite.godot }

// owner is whatever ends a process or removes a folder when it is done: a test, or the suite.
type owner interface {
	Cleanup(func())
	TempDir() string
}

// forSuite owns what outlives the test that first asked for it.
type forSuite struct{}

func (forSuite) Cleanup(cleanup func()) {
	suite.mu.Lock()
	defer suite.mu.Unlock()
	suite.cleanups = append(suite.cleanups, cleanup)
}

func (forSuite) TempDir() string { return must(os.MkdirTemp(suite.scratch, "shared")) }

func noteSuccess(tool string) {
	suite.mu.Lock()
	defer suite.mu.Unlock()
	suite.succeeded[tool] = true
}

// must is for set-up that only a broken machine can fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
