// Package tuning holds the pages that search for better settings while the editor stays in use.
package tuning

import (
	"context"
	"time"

	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// Subject is a design, and the scenario on which it is measured.
type Subject struct {
	Path, Text string
	Options    loopback.Options
	Title      string // such as "the scenario duel"
}

// Editor is what the pages need of the window.
type Editor struct {
	// WithSubject calls use with the design as it is now, unless that has errors.
	WithSubject func(use func(Subject))
	// Change makes one step of the history. edit runs on another goroutine.
	Change func(label string, edit func(text []byte) ([]byte, error)) *workspace.Pending
	// Do runs a function on the UI goroutine.
	Do func(func())
}

// while returns a function like Do that runs nothing once ctx has ended.
func (e Editor) while(ctx context.Context) func(func()) {
	return func(fn func()) {
		e.Do(func() {
			if ctx.Err() == nil {
				fn()
			}
		})
	}
}

// progressInterval spares the UI goroutine: runs report every tick.
const progressInterval = 250 * time.Millisecond

// showProgress shows an empty bar, and returns what another goroutine calls to fill it.
func showProgress(bar *widget.ProgressBar, do func(func())) func(done, total int) {
	bar.SetValue(0)
	bar.Show()
	var reported time.Time
	return func(done, total int) {
		if time.Since(reported) >= progressInterval {
			reported = time.Now()
			do(func() { bar.SetValue(float64(done) / float64(max(total, 1))) })
		}
	}
}
