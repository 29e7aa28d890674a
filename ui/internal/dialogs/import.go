package dialogs

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/code"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// Import is what the import dialog works on.
type Import struct {
	Trace string       // the file's path
	Do    func(func()) // runs a function on the UI goroutine
	// Done gets the design, which names the trace from the working folder.
	Done func(design string)
}

type importer struct {
	Import
	*modal
	settings *importSettings
	columns  *chart.List
	design   *code.Viewer
	guesses  *chart.List
	message  *parts.Paragraph

	result  *loopback.ImportResult // nil until the file has been read
	ignored []string
	// One reading runs at a time, since a large file takes seconds. stale says that another must follow it.
	reading, stale bool
}

// Import shows what a trace's columns are taken for and the design that comes of it, and lets the user correct that.
func (h *Host) Import(i Import) {
	x := &importer{
		Import: i, modal: h.newModal(), design: code.NewViewer(), message: parts.NewParagraph("", ""),
		columns: chart.NewList(
			chart.Column{Title: "Column", Width: 150, Words: true},
			chart.Column{Title: "Taken for", Share: 1, Words: true, Tip: "Click a row to leave that column out, or to take it again."},
			chart.Column{Title: "First rows", Share: 1, Code: true}),
		guesses: chart.NewList(chart.Column{Title: "Guess", Width: 150, Words: true}, chart.Column{Share: 1, Words: true}),
	}
	x.main = widget.NewButton("Import", func() {
		x.close()
		x.Done(string(x.result.Source))
	})
	x.settings = newImportSettings(h, x.read)
	x.columns.OnTapped = func(click chart.Click) { x.toggle(click.Row) }

	const guessRows = 8
	tabs := parts.NewTabs()
	tabs.Add("Columns", "", parts.Frame(nil, x.columns.Surface, parts.Sized(x.guesses.Surface, 0, guessRows*chart.RowHeight)))
	tabs.Add("Design", "", x.design.Content)
	body := container.NewBorder(nil, parts.AtLeast(x.message, 38), parts.Inset(parts.Sized(x.settings.content, 330, 0), 4, 0), nil, tabs.Content)
	x.show("Import Trace: "+filepath.Base(i.Trace), body, fyne.NewSize(1060, 640), x.button("Cancel", nil), x.main)
	x.read()
}

func (x *importer) toggle(row int) {
	name := x.result.Columns[row].Name
	at := slices.Index(x.ignored, name)
	if at >= 0 {
		x.ignored = slices.Delete(x.ignored, at, at+1)
	} else {
		x.ignored = append(x.ignored, name)
	}
	x.columns.Choose(row)
	x.read()
}

// read imports the file in the background, with the settings as they are now.
func (x *importer) read() {
	x.main.Disable()
	x.stale = x.reading
	if x.reading {
		return
	}
	options, err := x.settings.options()
	if err != nil {
		x.say(Sentence(err), theme.ColorNameError)
		return
	}
	// Another header line gives other names.
	if x.settings.headerChanged() {
		x.ignored = nil
	}
	options.Ignore = slices.Clone(x.ignored)
	x.reading = true
	x.say("Reading…", look.Muted)
	go func() {
		result, err := loopback.ImportTrace(x.Trace, options)
		x.Do(func() {
			x.reading = false
			if x.stale {
				x.read()
			} else {
				x.present(result, err)
			}
		})
	}()
}

func (x *importer) present(result *loopback.ImportResult, err error) {
	x.result = result
	x.settings.offer(result.Columns)
	x.columns.Set(len(result.Columns), func(row int) []chart.Cell {
		column := result.Columns[row]
		use := chart.Cell{Text: column.Use}
		if !column.Played {
			use.Color = look.Color(look.Muted)
		}
		return []chart.Cell{{Text: column.Name}, use, {Text: strings.Join(column.Samples, "  ")}}
	}, x.columns.Chosen())
	x.guesses.Set(len(result.Findings), func(row int) []chart.Cell {
		return []chart.Cell{{Text: result.Findings[row].What}, {Text: result.Findings[row].String()}}
	}, -1)
	x.design.SetText(string(result.Source), code.YAML, nil)

	tie, tied := errors.AsType[*loopback.ImportTieError](err)
	switch {
	case tied:
		x.say(Sentence(fmt.Errorf("%w: choose the %s on the left", tie, tie.What)), theme.ColorNameWarning)
	case err != nil:
		x.say(Sentence(err), theme.ColorNameError)
	default:
		length := figure.Duration(float64(result.Ticks) / float64(result.TickRate))
		summary := fmt.Sprintf("%s for %s.", figure.Count(result.Objects, "object"), length)
		x.say(strings.Join(append([]string{summary}, result.Notes...), " "), "")
		x.main.Enable()
	}
}

func (x *importer) say(text string, color fyne.ThemeColorName) {
	x.message.Set(text, color)
	x.popUp.Content.Refresh()
}
