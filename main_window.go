//go:build cgo && !headless

package main

import "github.com/repwright/repwright/ui"

var editor = ui.Run
