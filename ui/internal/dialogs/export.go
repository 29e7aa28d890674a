package dialogs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/code"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// Target is where and how a schema was exported.
type Target struct {
	Format  string `json:"format"`
	Path    string `json:"path"`
	Package string `json:"package"`
}

// Export is what the export dialog works on.
type Export struct {
	Schema  *schema.Schema
	Design  string           // the path of the design, which an export must not replace
	Shipped []*schema.Schema // those that the scenarios' clients run
	Last    Target           // of the last export; zero if there was none
	Before  *schema.Schema   // what was exported then; may be nil
	Do      func(func())     // runs a function on the UI goroutine
	Done    func(Target)
}

// exportFormat is one thing that a schema can be written as.
type exportFormat struct {
	name, suffix string
	highlight    code.Highlighter
	write        func(s *schema.Schema, goPackage string) ([]byte, error)
}

var exportFormats = []exportFormat{
	{"YAML schema", ".schema.yaml", code.YAML, func(s *schema.Schema, _ string) ([]byte, error) { return export.YAML(s), nil }},
	{"Go source", ".go", code.Program, func(s *schema.Schema, goPackage string) ([]byte, error) {
		return export.Go(s, export.GoOptions{Package: goPackage})
	}},
	{"TypeScript client", ".ts", code.Program, func(s *schema.Schema, _ string) ([]byte, error) { return export.TypeScript(s) }},
	{"C# client", ".cs", code.Program, func(s *schema.Schema, _ string) ([]byte, error) { return export.CSharp(s, export.CSharpOptions{}) }},
}

type exporter struct {
	Export
	*modal
	format          exportFormat
	path, goPackage *parts.Box
	packageRow      fyne.CanvasObject
	preview         *code.Viewer
	message         *parts.Paragraph
	output          []byte // nil until it is ready
	asked           int    // counts previews, so that a late one is dropped
}

// Export shows what would be written and what changed since the last export, and writes it.
func (h *Host) Export(e Export) {
	x := &exporter{
		Export: e, modal: h.newModal(), format: exportFormats[0], path: h.box(), goPackage: h.box(),
		preview: code.NewViewer(), message: parts.NewParagraph("", ""),
	}
	x.main = widget.NewButton("Export", x.export)
	x.path.SetText(strings.TrimSuffix(e.Design, filepath.Ext(e.Design)) + x.format.suffix)
	x.goPackage.SetText(strings.Trim(regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(e.Schema.Name()), ""), "0123456789") + "net")
	var names []string
	for _, f := range exportFormats {
		names = append(names, f.name)
		if f.name == e.Last.Format {
			x.format = f
			x.path.SetText(e.Last.Path)
			x.goPackage.SetText(e.Last.Package)
		}
	}
	x.goPackage.OnChanged = func(string) { x.generate() }
	formats := parts.NewChoice(nil)
	formats.Options, formats.Selected, formats.OnKey = names, x.format.name, h.Key
	formats.OnChanged = func(name string) {
		chosen := exportFormats[slices.Index(names, name)]
		stem, ok := strings.CutSuffix(x.path.Text, x.format.suffix)
		if ok {
			x.path.SetTextAtEnd(stem + chosen.suffix)
		}
		x.format = chosen
		x.generate()
	}
	x.packageRow = container.NewHBox(parts.NewMuted("Package"), parts.Sized(x.goPackage, 140, 0))
	settings := container.New(layout.NewFormLayout(),
		parts.NewMuted("Format"), container.NewHBox(parts.Sized(parts.Outlined(formats), 170, 0), x.packageRow, layout.NewSpacer(),
			parts.NewMuted("Fingerprint"), parts.NewFigure(e.Schema.Fingerprint())),
		parts.NewMuted("File"), container.NewBorder(nil, nil, nil, widget.NewButton(" Browse… ", x.browse), x.path))

	title, changes := x.changes()
	tabs := parts.NewTabs()
	tabs.Add("Preview", "", x.preview.Content)
	tabs.Add(title, "", changes)
	for _, shipped := range e.Shipped {
		tabs.Add("Since "+filepath.Base(model.Of(shipped).File), "", differencePage(export.Diff(shipped, e.Schema)))
	}
	page := parts.Frame(parts.Inset(settings, 0, 4), tabs.Content, x.message)
	x.show("Export", page, fyne.NewSize(820, 600), x.button("Cancel", nil), x.main)
	x.generate()
	h.window.Canvas().Focus(x.path)
	x.path.SetTextAtEnd(x.path.Text)
}

// changes returns the page that compares the schema with the last export, and its title.
func (x *exporter) changes() (string, fyne.CanvasObject) {
	if x.Before == nil {
		return "Changes", parts.NewParagraph("This design has not been exported before.", look.Muted)
	}
	difference := export.Diff(x.Before, x.Schema)
	return figure.Count(len(difference.Changes), "change") + " since the last export", differencePage(difference)
}

// differencePage lists what old clients and saves lose, and then the changes.
func differencePage(difference export.Difference) fyne.CanvasObject {
	verdict := parts.NewParagraph(difference.Verdict, theme.ColorNameSuccess)
	if !difference.Compatible {
		verdict.Set(difference.Verdict, theme.ColorNameWarning)
	}
	var rows [][]chart.Cell
	lose := func(who string, losses []string) {
		for _, loss := range losses {
			rows = append(rows, []chart.Cell{{Text: who + " lose", Color: look.Color(theme.ColorNameWarning)}, {Text: loss}})
		}
	}
	lose("clients", difference.ClientLosses)
	lose("calls", difference.CallLosses)
	lose("saves", difference.SaveLosses)
	for _, c := range difference.Changes {
		effect := chart.Cell{Text: "compatible", Color: look.Color(look.Muted)}
		if c.Breaking {
			effect = chart.Cell{Text: "breaking", Color: look.Color(theme.ColorNameWarning)}
		}
		rows = append(rows, []chart.Cell{effect, {Text: c.Text}})
	}
	table := chart.NewList(chart.Column{Width: 90, Words: true}, chart.Column{Share: 1, Words: true})
	table.Set(len(rows), func(row int) []chart.Cell { return rows[row] }, -1)
	return parts.Frame(verdict, table.Surface, nil)
}

// generate makes the output in the background: formatting Go takes a while for a large design.
func (x *exporter) generate() {
	x.asked++
	asked, format, goPackage := x.asked, x.format, strings.TrimSpace(x.goPackage.Text)
	parts.SetVisible(x.packageRow, format.suffix == ".go")
	x.output = nil
	x.main.Disable()
	go func() {
		output, err := format.write(x.Schema, goPackage)
		x.Do(func() {
			if asked != x.asked {
				return
			}
			x.preview.SetText(string(output), format.highlight, nil)
			if x.complain(err); err == nil {
				x.output = output
				x.main.Enable()
			}
		})
	}()
}

func (x *exporter) complain(err error) {
	text := ""
	if err != nil {
		text = Sentence(err)
	}
	x.message.Set(text, theme.ColorNameError)
	x.popUp.Content.Refresh()
}

func (x *exporter) browse() {
	choice := FileChoice{
		Title: "Export to", Folder: filepath.Dir(x.path.Text), Name: filepath.Base(x.path.Text),
		Extensions: []string{filepath.Ext(x.format.suffix)}, Save: true,
	}
	x.host.ChooseFile(choice, func(path string) {
		x.path.SetTextAtEnd(path)
		x.Last.Path = path // the chooser has asked about replacing it
	})
}

func (x *exporter) export() {
	path := resolve(filepath.Dir(x.Design), strings.TrimSpace(x.path.Text))
	target, err := os.Stat(path)
	design, _ := os.Stat(x.Design)
	_, folderErr := os.Stat(filepath.Dir(path))
	switch {
	case path == x.Design || err == nil && design != nil && os.SameFile(target, design):
		x.complain(errors.New("that is the design itself, and an export would drop its scenarios and comments: choose another file"))
	case err == nil && target.IsDir():
		x.complain(fmt.Errorf("%s is a folder: give a file's name", path))
	case err == nil && path != x.Last.Path:
		x.host.confirmReplace(path, func() { x.write(path) })
	case errors.Is(folderErr, fs.ErrNotExist):
		x.host.confirmFolder(filepath.Dir(path), func() { x.write(path) })
	default:
		x.write(path)
	}
}

func (x *exporter) write(path string) {
	if err := textfile.WriteAtomic(path, x.output); err != nil {
		x.complain(err)
		return
	}
	x.close()
	x.Done(Target{x.format.name, path, x.goPackage.Text})
}
