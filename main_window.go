//go:build cgo

package main

import "github.com/repwright/repwright/ui"

var editor = ui.Run
