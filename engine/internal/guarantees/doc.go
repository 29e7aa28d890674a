// Package guarantees holds only tests: what the engine promises, in a user's words and through its public API.
package guarantees
