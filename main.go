// Repwright designs replicated game state. With no command it opens the editor; `repwright --help` lists the rest.
package main

import (
	"context"
	"os"

	"github.com/repwright/repwright/ui/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), cli.Options{Args: os.Args[1:], Editor: editor}))
}
