package engine

// bindings is what the typed API keeps for one server or client. Its zero value is ready.
type bindings struct{}
