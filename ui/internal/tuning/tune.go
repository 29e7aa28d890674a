package tuning

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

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

// Tuner is the page that runs the tuner in the background, and lists its proposals to be accepted one by one.
type Tuner struct {
	Content fyne.CanvasObject

	editor   Editor
	subject  *parts.Text
	budget   *parts.Box
	progress *widget.ProgressBar
	summary  *parts.Paragraph
	list     *fyne.Container
	start    *widget.Button
	all      *widget.Button
	offered  []offer // the proposals that lose nothing
	cancel   func()  // nil unless the tuner is running
}

// offer is a proposal on the page.
type offer struct {
	preview.Proposal
	button *widget.Button
}

// NewTuner returns the page. Its Close button calls onClose.
func NewTuner(editor Editor, onClose func()) *Tuner {
	t := &Tuner{
		editor: editor, subject: parts.NewBold(""), budget: parts.NewBox(), progress: widget.NewProgressBar(),
		summary: parts.NewParagraph("", ""), list: container.NewVBox(),
	}
	t.subject.Shrink = true
	t.progress.TextFormatter = func() string { return "" }
	t.budget.SetPlaceHolder("none")
	t.budget.OnSubmitted = func(string) { t.Run() }
	t.start = widget.NewButton("", func() {
		if t.cancel == nil {
			t.Run()
			return
		}
		t.Stop()
		t.say("Stopped.", look.Muted)
	})
	t.all = widget.NewButton("Accept All", func() {
		t.accept("Tune", slices.DeleteFunc(slices.Clone(t.offered), func(o offer) bool { return o.button.Disabled() })...)
	})
	t.all.Importance = widget.HighImportance
	label := parts.NewTipped(parts.NewMuted("Budget, kbit/s"), "For each client. Give one to be offered update rates and accuracies that fit it.")
	controls := container.NewHBox(label, parts.Sized(t.budget, 56, 0), parts.Sized(t.start, 78, 0), parts.Sized(t.all, 82, 0),
		parts.Sized(widget.NewButton("Close", onClose), 54, 0))
	settings := parts.Inset(container.NewBorder(nil, nil, nil, controls, t.subject), 4, 3)
	proposals := container.NewStack(parts.NewFill(look.Canvas), container.NewVScroll(parts.Inset(t.list, 6, 4)))
	top := parts.Frame(settings, parts.Sized(t.progress, 1, 3), parts.Inset(t.summary, 4, 2))
	t.Content = parts.Frame(top, proposals, nil)
	return t
}

func (t *Tuner) say(text string, color fyne.ThemeColorName) {
	t.summary.Set(text, color)
	t.Content.Refresh()
}

// Stop ends the tuner, if it is running.
func (t *Tuner) Stop() {
	if t.cancel != nil {
		t.cancel()
		t.cancel = nil
	}
	t.progress.Hide()
	t.start.SetText("Run Again")
}

// Run tunes the design as it is now.
func (t *Tuner) Run() { t.editor.WithSubject(t.run) }

func (t *Tuner) run(subject Subject) {
	t.Stop()
	t.subject.SetText("Tuning on " + subject.Title)
	options := preview.TuneOptions{Options: subject.Options}
	typed := strings.TrimSpace(t.budget.Text)
	if typed != "" {
		kbps, err := strconv.ParseFloat(typed, 64)
		if err != nil || !(kbps >= 0.001 && kbps <= 1e9) {
			t.say("The budget is a number of kbit/s above 0, such as 64.", theme.ColorNameError)
			return
		}
		options.Budget = unit.BitRate(kbps * 1000)
	}
	ctx, cancel := context.WithCancel(context.Background())
	t.cancel, t.offered, t.list.Objects = cancel, nil, nil
	t.all.Disable()
	t.start.SetText("Stop")
	t.say("Playing the scenario with each candidate setting…", look.Muted)
	whileWanted := t.editor.while(ctx)
	options.Progress = showProgress(t.progress, whileWanted)
	go func() {
		tuning, err := preview.Tune(ctx, subject.Path, []byte(subject.Text), options)
		whileWanted(func() { t.finished(tuning, err) })
	}()
}

func (t *Tuner) finished(tuning *preview.Tuning, err error) {
	t.Stop()
	if err != nil {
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
	t.all.Enable()
	summary := "Together these take the scenario from " + figure.Grouped(tuning.Before) + " to " + figure.Grouped(tuning.After) +
		" bytes (" + figure.Change(float64(tuning.After), float64(tuning.Before)) + ")."
	if tuning.Basis != tuning.Before {
		summary = "The scenario wants to send " + figure.Grouped(tuning.Basis) + " bytes, and its budgets let " +
			figure.Grouped(tuning.Before) + " through."
	}
	if tuning.HeldOutBefore > 0 {
		summary += " On play that they were not fitted to, such tables give " +
			figure.Change(float64(tuning.HeldOutAfter), float64(tuning.HeldOutBefore)) + "."
	}
	summary += " " + qualityChange(tuning)
	if len(t.offered) < len(tuning.Proposals) {
		summary += " Accept All leaves out the advice, which only you can judge."
	}
	t.say(summary, "")
}

func (t *Tuner) proposal(p preview.Proposal, basis int64) fyne.CanvasObject {
	saving := parts.NewFigure(figure.Change(float64(basis-p.Saving), float64(basis)))
	if p.Saving > 0 && p.Saving*1000 < basis {
		saving.Text = "<0.1%"
	}
	saving.Color = theme.ColorNameSuccess
	target, text := parts.NewBold(p.Target), parts.NewParagraph(p.Text, "")
	target.Shrink = true
	accept := widget.NewButton("Accept", nil)
	accept.OnTapped = func() { t.accept("Tune "+p.Target, offer{p, accept}) }
	if p.Advice {
		text.Set("Advice: "+p.Text, "")
		saving.Color = theme.ColorNameWarning
	} else {
		t.offered = append(t.offered, offer{p, accept})
	}
	top := func(o fyne.CanvasObject, width, height float32) fyne.CanvasObject {
		return container.NewVBox(parts.Sized(o, width, height))
	}
	left := container.NewHBox(top(saving, 64, 0), top(target, 170, 0))
	return container.NewBorder(nil, nil, left, parts.Inset(top(accept, 80, 22), 6, 0), text)
}

// accept makes some proposals as one step of the history.
func (t *Tuner) accept(label string, offers ...offer) {
	t.editor.Change(label, func(text []byte) (_ []byte, err error) {
		for _, o := range offers {
			if text, err = o.Apply(text); err != nil {
				return nil, fmt.Errorf("%s: %w", o.Target, err)
			}
		}
		return text, nil
	}).Then(func(err error) {
		if err != nil {
			t.say(err.Error(), theme.ColorNameError)
			return
		}
		for _, o := range offers {
			o.button.SetText("Accepted")
			o.button.Disable()
		}
		if !slices.ContainsFunc(t.offered, func(o offer) bool { return !o.button.Disabled() }) {
			t.all.Disable()
		}
	})
}

// qualityChange says what the proposals together do to the staleness and the error.
func qualityChange(tuning *preview.Tuning) string {
	var changes []string
	for _, class := range slices.Sorted(maps.Keys(tuning.QualityBefore)) {
		before, after := tuning.QualityBefore[class], tuning.QualityAfter[class]
		if from, to := figure.Number(before.StalenessMS.Mean), figure.Number(after.StalenessMS.Mean); from != to {
			changes = append(changes, class+" staleness "+from+" to "+to+" ms")
		}
		if from, to := figure.Number(before.Error.Mean), figure.Number(after.Error.Mean); from != to {
			changes = append(changes, class+" error "+from+" to "+to)
		}
	}
	if len(changes) == 0 {
		return "Staleness and error stay as they are."
	}
	const mostNamed = 4
	if len(changes) > mostNamed {
		changes = append(changes[:mostNamed], fmt.Sprint("and ", len(changes)-mostNamed, " more"))
	}
	return "The price: " + strings.Join(changes, ", ") + "."
}
