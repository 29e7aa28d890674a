package unit

import "time"

// The engine's defaults that the layers above it also need.
const (
	// DefaultTimeout is how long a peer may be silent.
	DefaultTimeout = 10 * time.Second
	// DefaultMaxClients is how many clients one server takes.
	DefaultMaxClients = 4096
)
