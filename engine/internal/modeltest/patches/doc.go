// Package patches is the model test for versions. Each seed makes a random schema and a random patch of it. A server
// runs one of the two, and clients of both play one match over bad links.
//
// Every state and call that the other version's client gets must be the server's, as package evolve converts it. Half
// the patches only rename, reorder, add and tune. With those, the values must also read the same by name, which is
// checked without evolve.
//
//	go test ./engine/internal/modeltest/patches -seeds 10000
package patches
