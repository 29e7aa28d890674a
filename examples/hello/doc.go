// Package hello is a server and a client of one screen each. From this folder, in two terminals:
//
//	go run ./server
//	go run ./client -say "good morning"
//
// Both load hello.schema.yaml, which is exported from the design hello.yaml.
package hello

//go:generate go run -tags headless github.com/repwright/repwright export hello.yaml -o hello.schema.yaml
