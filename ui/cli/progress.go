package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressDelay is how long work goes on before it earns a bar.
const progressDelay = 400 * time.Millisecond

// progress is a bar on standard error. It draws only on a terminal, and only once the work has taken a while.
// One goroutine at a time uses it.
type progress struct {
	terminal io.Writer // nil when there is none
	title    string
	start    time.Time
	bar      *progressbar.ProgressBar
}

// progress starts a bar. Call its finish before printing anything.
func (a *app) progress(title string) *progress {
	p := &progress{title: title, start: time.Now()}
	if file, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		p.terminal = file
	}
	return p
}

// set shows that done out of total steps are complete. It is cheap enough to call every tick.
func (p *progress) set(done, total int) {
	if p.terminal == nil || total <= 0 || time.Since(p.start) < progressDelay {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetDescription(p.title),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	if p.bar.GetMax() != total {
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(min(done, total)) // a bar that cannot be drawn is no reason to stop the work
}

// finish erases the bar. It may be called more than once.
func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	p.terminal, p.bar = nil, nil
}
