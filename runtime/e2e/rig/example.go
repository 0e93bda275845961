package rig

import "gdpilot/runtime/example"

// Example is a shared headless editor on the example game. Tests must leave its files as they are.
var Example = &Pool{Files: example.FS}
