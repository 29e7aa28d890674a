// Package behaviour holds every client to the cases of docs/conformance/behaviour. It has only tests.
package behaviour
