package dialogs

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// Tune is what the tuning dialog works on.
type Tune struct {
	Path    string // of the design
	Text    func() string
	Options preview.TuneOptions
	Accept  func(preview.Proposal) error // makes the proposal's edit
	Do      func(func())                 // runs a function on the UI goroutine
}

type tuner struct {
	Tune
	*modal
	budget   *parts.Box
	progress *widget.ProgressBar
	summary  *parts.Paragraph
	list     *fyne.Container
	start    *widget.Button
	offered  []*widget.Button // the buttons of the proposals that lose nothing
	cancel   func()           // nil unless the tuner is running
}

// progressInterval spares the UI goroutine: the tuner reports every tick.
const progressInterval = 250 * time.Millisecond

// Tune runs the tuner in the background, and lists its proposals to be accepted one by one.
func (h *Host) Tune(o Tune) {
	t := &tuner{
		Tune: o, modal: h.newModal(), budget: h.box(), progress: widget.NewProgressBar(),
		summary: parts.NewParagraph("", ""), list: container.NewVBox(),
	}
	t.onClosed = t.stop
	t.progress.TextFormatter = func() string { return "" }
	t.budget.SetPlaceHolder("none")
	t.budget.OnKey = func(key fyne.KeyName) bool { return key == fyne.KeyEscape && h.Key(key) }
	t.budget.OnSubmitted = func(string) { t.run() }
	t.start = widget.NewButton("", func() {
		if t.cancel == nil {
			t.run()
			return
		}
		t.stop()
		t.say("Stopped.", look.Muted)
	})
	t.main = widget.NewButton("Accept All", func() {
		for _, accept := range t.offered {
			if !accept.Disabled() {
				accept.OnTapped()
			}
		}
	})
	settings := container.NewBorder(nil, nil,
		container.NewHBox(parts.NewMuted("Budget"), parts.Sized(t.budget, 70, 0), parts.NewMuted("kbit/s for each client. Give one to be offered update rates that fit it.")),
		parts.Sized(t.start, 96, 0))
	proposals := container.NewStack(parts.NewFill(look.Canvas), container.NewVScroll(parts.Inset(t.list, 6, 4)))
	top := parts.Frame(settings, parts.Inset(parts.Sized(t.progress, 1, 4), 4, 4), parts.Inset(t.summary, 0, 2))
	t.show("Tune", parts.Frame(top, proposals, nil), fyne.NewSize(820, 560), t.button("Close", nil), t.main)
	t.run()
}

func (t *tuner) say(text string, color fyne.ThemeColorName) {
	t.summary.Set(text, color)
	t.popUp.Content.Refresh()
}

func (t *tuner) stop() {
	if t.cancel != nil {
		t.cancel()
		t.cancel = nil
	}
	t.progress.Hide()
	t.start.SetText("Run Again")
}

func (t *tuner) run() {
	t.stop()
	options, source := t.Options, []byte(t.Text())
	if typed := strings.TrimSpace(t.budget.Text); typed != "" {
		kbps, err := strconv.ParseFloat(typed, 64)
		if err != nil || !(kbps >= 0.001 && kbps <= 1e9) {
			t.say("The budget is a number of kbit/s above 0, such as 64.", theme.ColorNameError)
			return
		}
		options.Budget = unit.BitRate(kbps * 1000)
	}
	ctx, cancel := context.WithCancel(context.Background())
	t.cancel, t.offered, t.list.Objects = cancel, nil, nil
	t.main.Disable()
	t.start.SetText("Stop")
	t.progress.SetValue(0)
	t.progress.Show()
	t.say("Playing the scenario with each candidate setting…", look.Muted)
	whileWanted := func(fn func()) {
		t.Do(func() {
			if ctx.Err() == nil {
				fn()
			}
		})
	}
	var reported time.Time
	options.Progress = func(done, total int) {
		if time.Since(reported) >= progressInterval {
			reported = time.Now()
			whileWanted(func() { t.progress.SetValue(float64(done) / float64(max(total, 1))) })
		}
	}
	go func() {
		tuning, err := preview.Tune(ctx, t.Path, source, options)
		whileWanted(func() { t.finished(tuning, err) })
	}()
}

func (t *tuner) finished(tuning *preview.Tuning, err error) {
	if t.stop(); err != nil {
		t.say(err.Error(), theme.ColorNameError)
		return
	}
	for _, p := range tuning.Proposals {
		t.list.Add(t.proposal(p, tuning.Basis))
		t.list.Add(widget.NewSeparator())
	}
	for _, note := range tuning.Notes {
		t.list.Add(parts.NewParagraph(note, look.Muted))
	}
	t.list.Add(parts.NewParagraph("A number's precision is tuned only when its form gives a Tolerance.", look.Muted))
	if len(t.offered) == 0 {
		t.say("Nothing makes this scenario cheaper without a loss. It sends "+figure.Grouped(tuning.Before)+" bytes.", "")
		return
	}
	t.main.Enable()
	summary := "Together these take the scenario from " + figure.Grouped(tuning.Before) + " to " + figure.Grouped(tuning.After) +
		" bytes (" + figure.Change(float64(tuning.After), float64(tuning.Before)) + ")."
	if tuning.Basis != tuning.Before {
		summary = "The scenario wants to send " + figure.Grouped(tuning.Basis) + " bytes, and its budgets let " +
			figure.Grouped(tuning.Before) + " through."
	}
	summary += " Each figure is measured with that change alone."
	if len(t.offered) < len(tuning.Proposals) {
		summary += " Accept All leaves out the advice, which only you can judge."
	}
	t.say(summary, "")
}

func (t *tuner) proposal(p preview.Proposal, basis int64) fyne.CanvasObject {
	saving := parts.NewFigure(figure.Change(float64(basis-p.Saving), float64(basis)))
	if p.Saving > 0 && p.Saving*1000 < basis {
		saving.Text = "<0.1%"
	}
	saving.Color = theme.ColorNameSuccess
	target, text := parts.NewBold(p.Target), parts.NewParagraph(p.Text, "")
	target.Shrink = true
	accept := widget.NewButton("Accept", nil)
	accept.OnTapped = func() {
		if err := t.Accept(p); err != nil {
			t.say(p.Target+": "+err.Error(), theme.ColorNameError)
			return
		}
		accept.SetText("Accepted")
		accept.Disable()
		if !slices.ContainsFunc(t.offered, func(b *widget.Button) bool { return !b.Disabled() }) {
			t.main.Disable()
		}
	}
	if p.Advice {
		text.Set("Advice: "+p.Text, "")
		saving.Color = theme.ColorNameWarning
	} else {
		t.offered = append(t.offered, accept)
	}
	top := func(o fyne.CanvasObject, width, height float32) fyne.CanvasObject {
		return container.NewVBox(parts.Sized(o, width, height))
	}
	left := container.NewHBox(top(saving, 64, 0), top(target, 170, 0))
	return container.NewBorder(nil, nil, left, parts.Inset(top(accept, 80, 22), 6, 0), text)
}
