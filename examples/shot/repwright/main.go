// Repwright is the usual commands, built with the example's serializer so that they measure it in place of its
// `like` type:
//
//	go run ./examples/shot/repwright sim examples/shot/shot.yaml
package main

import (
	"context"
	"os"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/shot"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), cli.Options{
		Args:       os.Args[1:],
		Extensions: loopback.Extensions{Serializers: []engine.Serializer{shot.Serializer}},
		// Editor: ui.Run adds the window.
	}))
}
