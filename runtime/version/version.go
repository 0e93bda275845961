// Package version names this build.
package version

// Number is the release. `make dist` may set it with -ldflags.
var Number = "0.1.0"
