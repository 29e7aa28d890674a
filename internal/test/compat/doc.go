// Package compat holds what users of release 1 have on their disks: a design, the schema and the Go code that were
// exported from it, and a program written against the API. Every later release must pass its tests with these
// files as they are, so add to them and never edit them.
//
// The stored save archive is engine/testdata/version1.save, and the recording engine/record/testdata/version1.rec.
package compat
