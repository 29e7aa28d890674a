package tuning

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/internal/text/argument"
	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/dialogs"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/surface"
)

// Sweeper is the page that plays the scenario once for each value of a setting, and draws bytes against error.
type Sweeper struct {
	Content fyne.CanvasObject
	Vary    *parts.Box
	Values  *parts.Box
	Chart   *surface.Surface

	editor   Editor
	start    *widget.Button
	progress *widget.ProgressBar
	cancel   func()   // nil unless a sweep is running
	choices  []string // for Vary
	offered  string   // what Values was last given, which the user has not typed

	// The last sweep.
	title, varied string
	points        []preview.SweepPoint
	applied       string // the value that a click wrote
	notice        string // why there are no points, or why one was not applied
	measure       int    // of measures
	table         chart.Table
}

// usualValues are worth trying for a setting, by the end of its name.
var usualValues = map[string]string{
	"rate": "2, 5, 10, 15, 30", "precision": "0.001, 0.01, 0.1, 1", "bits": "6, 8, 10, 12, 16",
	"budget": "16kbit, 32kbit, 64kbit, 128kbit, 1mbit", "loss": "0%, 1%, 5%, 10%, 20%",
	"latency": "10ms, 50ms, 100ms, 200ms", "jitter": "0ms, 10ms, 30ms, 60ms",
	"clients": "2, 8, 32, 64", "count": "10, 30, 100, 300", "tick_rate": "10, 20, 30, 60",
	"accuracy.within": "0.02, 0.05, 0.2, 1", "per_distance": "0, 0.0005, 0.001, 0.002, 0.005",
}

// NewSweeper returns the page. Its Close button calls onClose.
func NewSweeper(editor Editor, onClose func()) *Sweeper {
	s := &Sweeper{editor: editor, Vary: parts.NewBox(), Values: parts.NewBox(), progress: widget.NewProgressBar()}
	s.Chart = surface.New(fyne.NewSize(320, 100), s.draw)
	s.progress.TextFormatter = func() string { return "" }
	s.Vary.Complete, s.Vary.OnChanged = s.complete, s.offerValues
	s.Vary.OnSubmitted = func(string) { s.run() }
	s.Values.OnSubmitted = s.Vary.OnSubmitted
	s.start = widget.NewButton("", func() {
		if s.cancel == nil {
			s.run()
		} else {
			s.Stop()
		}
	})
	s.start.Importance = widget.HighImportance
	vary := parts.NewTipped(parts.NewMuted("Vary"), "A setting of a class, a field or every client. Press Down for the usual ones.")
	left := container.NewHBox(vary, parts.Sized(s.Vary, 200, 0), parts.NewMuted("over"))
	right := container.NewHBox(parts.Sized(s.start, 78, 0), parts.Sized(widget.NewButton("Close", onClose), 54, 0))
	row := container.New(layout.NewBorderLayout(nil, nil, left, right), left, s.Values, right) // in the order that Tab takes
	s.Content = parts.Frame(parts.Frame(parts.Inset(row, 4, 3), parts.Sized(s.progress, 1, 3), nil), s.Chart, nil)
	s.Reset()
	return s
}

// Offer makes ready to vary one of some settings: the first that starts with prefix, or else the first of all.
func (s *Sweeper) Offer(choices []string, prefix string) {
	s.choices = choices
	i := slices.IndexFunc(choices, func(choice string) bool { return prefix != "" && strings.HasPrefix(choice, prefix) })
	if len(choices) > 0 && (i >= 0 || s.Vary.Text == "") {
		s.Vary.SetText(choices[max(i, 0)])
	}
}

func (s *Sweeper) complete(text string, _ int) (found []parts.Suggestion) {
	for _, choice := range s.choices {
		suggestion := parts.Suggestion{Text: choice, To: utf8.RuneCountInString(text)}
		switch {
		case choice == text: // first, so that Return keeps it
			found = slices.Insert(found, 0, suggestion)
		case slices.Contains(s.choices, text), strings.Contains(strings.ToLower(choice), strings.ToLower(text)):
			found = append(found, suggestion)
		}
	}
	return found
}

// offerValues follows the setting, unless the user has typed values of their own.
func (s *Sweeper) offerValues(vary string) {
	usual := ""
	for ending, values := range usualValues {
		if strings.HasSuffix("."+vary, "."+ending) {
			usual = values
		}
	}
	if usual != "" && (s.Values.Text == s.offered || s.Values.Text == "") {
		s.offered = usual
		s.Values.SetText(usual)
	}
}

// Stop ends the sweep, if one is running. Its points so far stay.
func (s *Sweeper) Stop() {
	if s.cancel != nil {
		s.cancel()
		s.cancel = nil
	}
	s.progress.Hide()
	s.start.SetText("Run")
	s.Chart.Refresh()
}

// Reset stops, and forgets the last sweep.
func (s *Sweeper) Reset() {
	s.points, s.applied, s.notice = nil, "", ""
	s.Stop()
}

func (s *Sweeper) run() {
	s.editor.WithSubject(func(subject Subject) {
		s.Reset()
		values, err := argument.SplitValues(s.Values.Text)
		if err != nil {
			s.complain(err)
			return
		}
		ctx, cancel := context.WithCancel(context.Background())
		s.cancel, s.title, s.varied = cancel, subject.Title, strings.TrimSpace(s.Vary.Text)
		s.start.SetText("Stop")
		whileWanted := s.editor.while(ctx)
		options := preview.SweepOptions{
			Options: subject.Options, Vary: s.varied, Values: values, Progress: showProgress(s.progress, whileWanted),
			OnPoint: func(point preview.SweepPoint) { whileWanted(func() { s.add(point) }) },
		}
		go func() {
			_, err := preview.Sweep(ctx, subject.Path, []byte(subject.Text), options)
			whileWanted(func() {
				s.complain(err)
				s.Stop()
			})
		}()
	})
}

func (s *Sweeper) add(point preview.SweepPoint) {
	s.points = append(s.points, point)
	if len(s.points) == 1 && s.quality(point).Error.Samples == 0 { // nothing has a position
		s.measure = firstStaleness
	}
	s.Chart.Refresh()
}

func (s *Sweeper) complain(err error) {
	s.notice = ""
	if err != nil {
		s.notice = dialogs.Sentence(err)
	}
	s.Chart.Refresh()
}

// apply writes a point's value into the design.
func (s *Sweeper) apply(point preview.SweepPoint) {
	s.editor.Change("Set "+s.varied, point.Apply).Then(func(err error) {
		if err == nil {
			s.applied = point.Value
		}
		s.complain(err)
	})
}
