package server

// Playtests launches games without an editor, and runs scenarios.
type Playtests any
