//go:build !cgo

package main

import "github.com/repwright/repwright/ui/cli"

// Without cgo there is no window, and the program has the commands alone.
var editor = cli.Options{}.Editor
