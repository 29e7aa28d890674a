//go:build cgo

package ui

import (
	"context"
	"os"
	"runtime/debug"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/shell"
	"github.com/repwright/repwright/ui/internal/version"
)

const appID = "io.github.repwright.editor"

// gcPercent is half of Go's default. A large run holds much and allocates little, so this saves memory for little time.
const gcPercent = 50

// Run opens the editor on a design file, or on an example when file is "", and returns when the window is closed
// or ctx ends. Work that is unsaved when ctx ends is offered again at the next start. Run must be called on the
// main goroutine, and only once.
func Run(ctx context.Context, file string, extensions loopback.Extensions) error {
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	}
	app.SetMetadata(fyne.AppMetadata{
		ID: appID, Name: "Repwright", Version: version.String(), Icon: look.Logo,
		Migrations: map[string]bool{"fyneDo": true},
	})
	a := app.NewWithID(appID)
	editor := shell.New(a, shell.Options{Extensions: extensions, StateDir: a.Storage().RootURI().Path(), Do: fyne.Do})
	editor.Window.SetMaster()
	editor.Start(file)
	defer context.AfterFunc(ctx, func() { fyne.Do(a.Quit) })()
	editor.Window.ShowAndRun()
	return editor.Close()
}
