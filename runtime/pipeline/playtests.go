package pipeline

// playtests owns the games that run without an editor.
type playtests struct{}

func newPlaytests(*Pipeline) *playtests { return &playtests{} }

func (*playtests) close() {}

// playtestsOf gives a server tool the playtests of its project.
type playtestsOf struct{ *call }
