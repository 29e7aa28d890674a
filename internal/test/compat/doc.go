// Package compat holds what users of release 1 have on their disks: a design, the schema and the Go code that were
// exported from it, and a program written against the API. Every later release must pass its tests with these
// files as they are, so add to them and never edit them.
//
// It also runs the frozen cases of docs/conformance: the Go client and the released TypeScript client decode them,
// the encoder writes their bits, and that TypeScript client plays against today's server. The Go,
// TypeScript and C# clients of today decode those of wire 2.
//
// Another stored save archive is engine/testdata/version1.save, and another recording
// engine/record/testdata/version1.rec.
package compat
