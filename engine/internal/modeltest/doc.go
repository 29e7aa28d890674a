// Package modeltest plays random games on random schemas over bad links, and checks the seven guarantees of
// docs/replication.md against a naive model. The model knows the manual and the engine's public API and nothing
// of its workings: it decides everything again, for every object and client, on every tick.
//
//	go test ./engine/internal/modeltest -seeds 10000
//	go test ./engine/internal/modeltest -first 4711 -seeds 1 -story
package modeltest
