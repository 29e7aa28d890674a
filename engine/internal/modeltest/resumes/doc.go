// Package resumes is the model test for resuming. Each seed plays a game in a room, on virtual time, while its clients'
// links lose packets, change, go silent and break. The clients differ in their wire and in their schema's version, and
// one field has an `accuracy`.
//
// Each client must stay the same connection, and keep its objects. Every state that it holds must be one that the
// server had, and the last must be the server's last. Reliable calls must run once and in order for each object, both ways.
//
//	go test ./engine/internal/modeltest/resumes -seeds 10000
//	go test ./engine/internal/modeltest/resumes -first SEED -seeds 1 -v
package resumes
