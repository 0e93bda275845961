// Package e2e tests the built binary against real editors and games.
package e2e

import (
	"os"
	"testing"

	"gdpilot/runtime/e2e/rig"
)

type args = rig.Args

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }
