// Package everytype is the Go code that release 1 exported from docs/conformance/release1/every-type.yaml. It must
// go on compiling as it is.
package everytype
