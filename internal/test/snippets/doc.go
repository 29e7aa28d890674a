// Package snippets has only tests. They hold the manual's Go code to the library as it is.
//
// Every snippet is checked by the Go type checker, against generated code and the names in testdata/given.go.txt. A
// page that quotes a whole example must match it instead, and that example's own tests run it.
package snippets
