// Package estimates is the model test for `accuracy`. Each seed makes a class of random numeric types, and plays it
// through storms of loss and tight budgets, with calms between them. In a calm every client must be within the bound of
// what the game wrote, on every tick, and as far off as the server believes.
//
//	go test ./engine/internal/modeltest/estimates -seeds 10000
package estimates
