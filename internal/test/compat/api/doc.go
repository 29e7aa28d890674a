// Package api guards the exported Go names. Its test describes today's public packages, and has apidiff compare
// that with the stored description of each release. `make test-api` runs it.
//
// A description is one file of Go source that declares everything a program can reach. engine.Server becomes
// Engine_Server. A type of an internal package that a public one exposes, as engine.Role does, gets an unexported
// name. apidiff follows such a type through a rename, and still compares its fields and methods. So an internal
// package may move, and may not lose what programs can use.
//
// For a new release, run the test with -artifacts, and store its api.txt as testdata/releaseN.txt. Never edit an
// older one.
package api
