// Package version names this build.
package version

// Number is the release. The addon's plugin.cfg states the same.
var Number = "0.1.0"
