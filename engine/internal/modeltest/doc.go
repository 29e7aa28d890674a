// Package modeltest plays random games on random schemas over bad links, and checks the seven guarantees of
// docs/replication.md against a naive model. The model knows the manual and the engine's public API and nothing
// of its workings: it decides everything again, for every object and client, on every tick.
//
// A game has four parts. First come random actions, while links black out, break, resume and change their delay, the server pauses or
// runs slowly, and clients come and go. Some games then have a siege, which tries to starve objects and to pile up ended
// ones. Then changes stop, and everything must converge. Last, the server makes a few more calls and closes.
//
//	go test ./engine/internal/modeltest -seeds 10000
//	go test ./engine/internal/modeltest -first 4711 -seeds 1 -story
package modeltest
