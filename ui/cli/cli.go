// Package cli is Repwright's command line. It needs no display and no cgo.
//
// A team with serializers or prioritizers of its own builds the same commands around them:
//
//	func main() {
//		os.Exit(cli.Run(context.Background(), cli.Options{
//			Args:       os.Args[1:],
//			Extensions: loopback.Extensions{Serializers: game.Serializers},
//		}))
//	}
package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/repwright/repwright/loopback"
)

// Options says what Run does and where it writes.
type Options struct {
	// Args is the command line, without the program's name.
	Args []string
	// Stdout takes results, and Stderr problems and progress. Nil means the process's own.
	Stdout, Stderr io.Writer
	// Extensions is passed to every command and to the editor.
	Extensions loopback.Extensions
	// Editor opens the window on a design, or on an example when file is empty, and returns when the window
	// closes. It runs on the goroutine that called Run. Nil makes a build with the commands alone.
	Editor func(ctx context.Context, file string, extensions loopback.Extensions) error
}

// Run carries out one command line and returns the exit status: 0 for success, 1 when a design, an
// expectation or the work itself fails, and 2 for wrong usage.
//
// An interrupt or SIGTERM asks the command to stop, as the end of ctx does. A second one ends the process.
func Run(ctx context.Context, o Options) int {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	app := &app{
		stdout:     cmp.Or(o.Stdout, io.Writer(os.Stdout)),
		stderr:     cmp.Or(o.Stderr, io.Writer(os.Stderr)),
		extensions: o.Extensions,
		editor:     o.Editor,
		stop:       stop,
	}
	root := rootCommand(app)
	root.SetArgs(append([]string{}, o.Args...)) // given nil, cobra would read os.Args
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return statusOK
	}
	// A bad flag stops the parser, perhaps before it has reached --json.
	app.json = app.json || asksForJSON(o.Args)
	return app.fail(cmd, err)
}
