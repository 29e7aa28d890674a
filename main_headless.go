//go:build !cgo || headless

package main

import "github.com/repwright/repwright/ui/cli"

// Without cgo, or with the tag headless, there is no window, and the program has the commands alone.
var editor = cli.Options{}.Editor
