// Package source is the Source tab: the file with its problems, following the selection, and an editor for a
// stretch of its lines.
package source

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/code"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/surface"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// mostLines is how many lines are edited at once: an entry grows slow with more.
const mostLines = 60

// Source is the tab.
type Source struct {
	Content fyne.CanvasObject
	Viewer  *code.Viewer
	Entry   *parts.Box
	Gutter  *surface.Surface // the entry's line numbers

	work    *workspace.Workspace
	canvas  fyne.Canvas
	message *parts.Paragraph
	viewing fyne.CanvasObject
	editing fyne.CanvasObject
	line    int // the last one pointed at

	edit *stretch // nil unless the entry is open
}

// stretch is the lines that are being edited.
type stretch struct {
	base        *yamledit.File // the document when the entry opened
	first, last int
	original    string // of those lines
	document    string // the whole text, as this edit last left it
	writing     bool   // the change that is pending is this edit's
}

// New returns the Source tab of a workspace.
func New(w *workspace.Workspace, canvas fyne.Canvas) *Source {
	s := &Source{
		Viewer: code.NewViewer(), Entry: parts.NewBox(), work: w, canvas: canvas,
		message: parts.NewParagraph("", ""),
	}
	s.Gutter = surface.New(fyne.NewSize(40, 0), s.drawGutter)
	s.Entry.OnScrolled, s.Entry.OnCursorChanged = s.Gutter.Refresh, s.Gutter.Refresh
	s.Viewer.OnTapped = s.tapped
	s.Entry.MultiLine, s.Entry.TextStyle.Monospace = true, true
	s.Entry.OnChanged = func(string) {
		w.Soon(s.write)
		s.Gutter.Refresh()
	}
	s.Entry.OnLeave = w.Flush
	s.Entry.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			s.Finish()
		}
		return key == fyne.KeyEscape
	}
	bar := func(text *parts.Text, actions ...*action.Action) fyne.CanvasObject {
		tools := container.NewHBox()
		for _, a := range actions {
			tools.Add(parts.NewNamedTool(a))
		}
		text.Shrink = true
		return parts.Inset(container.NewBorder(nil, nil, nil, tools, text), 2, 1)
	}
	s.viewing = parts.Frame(bar(parts.NewMuted("Click a line to select its item; double-click to edit it as text."),
		&action.Action{Name: "Edit as text", Help: "Edit the selected item's lines.", Icon: theme.DocumentCreateIcon(), Run: s.Edit},
	), s.Viewer.Content, nil)
	s.editing = parts.Frame(bar(parts.NewMuted("The design follows as you type."),
		&action.Action{Name: "Revert", Help: "Put these lines back as they were.", Icon: theme.ContentUndoIcon(), Run: s.revert},
		&action.Action{Name: "Done", Help: "Go back to the whole file (Escape).", Icon: theme.ConfirmIcon(), Run: s.Finish},
	), container.NewBorder(nil, nil, s.Gutter, nil, s.Entry), s.message)
	s.editing.Hide()
	s.Content = container.NewStack(s.viewing, s.editing)
	w.Listen(workspace.Opened, func() { s.line = 0 })
	w.Listen(workspace.Edited|workspace.Checked, s.Update)
	w.Listen(workspace.Selected, func() {
		s.Finish()
		s.follow(true)
	})
	return s
}

// Update shows the document as it is now. It does nothing while the tab is hidden.
func (s *Source) Update() {
	text := s.work.Source().Text()
	if s.edit != nil && s.edit.writing {
		s.edit.document = text
	}
	if s.edit != nil && text != s.edit.document { // changed by other means: the line numbers no longer hold
		s.work.Drop()
		s.Finish()
	}
	if !s.Content.Visible() {
		return
	}
	notes, first := map[int]code.Note{}, code.Note{}
	for _, p := range s.work.Problems() {
		note := code.Note{Text: p.Message, Color: parts.SeverityColor(p.IsError())}
		if old, ok := notes[p.Line]; !ok || p.IsError() && old.Color != note.Color {
			notes[p.Line] = note
		}
		if first.Text == "" && p.IsError() {
			first = code.Note{Text: fmt.Sprintf("Line %d: %s", p.Line, p.Message), Color: note.Color}
		}
	}
	if s.edit != nil {
		s.message.Set(first.Text, first.Color)
		s.editing.Refresh()
		return
	}
	s.Viewer.SetText(text, code.YAML, notes)
	s.follow(false)
}

// Show brings the tab up to date when it comes to the front.
func (s *Source) Show() {
	s.Update()
	s.follow(true)
}

// follow highlights the selected item's lines.
func (s *Source) follow(scroll bool) {
	first, last := s.line, s.line
	item := s.work.Item()
	if len(item) > 0 && s.work.Source().Err() == nil {
		first, last, _ = s.work.Source().Lines(yamledit.Path(item))
	}
	s.Viewer.Highlight(first, last)
	if scroll && (s.line < first || s.line > last) {
		s.Viewer.Reveal(first)
	}
}

// GoTo scrolls to a line.
func (s *Source) GoTo(line int) {
	s.Finish()
	s.line = line
	s.follow(false)
	s.Viewer.Reveal(line)
}

func (s *Source) tapped(line int, double bool) {
	s.line = line
	source := s.work.Source()
	if source.Err() == nil {
		s.work.Select(s.work.File().Declared(form.Item(source.PathAt(line, 0))))
	}
	s.follow(false)
	if double {
		s.Edit()
	}
}

// Edit opens the entry on the selected item's lines. For a long item, the design itself or broken YAML, it takes
// the lines around the last one pointed at.
func (s *Source) Edit() {
	s.Finish()
	first, last := s.Viewer.Highlighted()
	if len(s.work.Item()) == 0 || s.work.Source().Err() != nil || first == 0 {
		first, last = 1, len(s.Viewer.Lines())
	}
	at := s.line
	if at < first || at > last {
		at = first
	}
	if last-first >= mostLines {
		first = max(first, min(at-mostLines/6, last-mostLines+1))
		last = first + mostLines - 1
	}
	text := s.work.Source().LineText(first, last)
	s.Entry.SetText(text)
	s.work.Drop()
	s.Entry.CursorRow, s.Entry.CursorColumn = at-first, 0
	s.edit = &stretch{s.work.Source(), first, last, text, s.work.Source().Text(), false}
	s.viewing.Hide()
	s.editing.Show()
	s.Content.Refresh()
	s.canvas.Focus(s.Entry)
	s.Update()
}

func (s *Source) write() {
	e := s.edit
	if e == nil {
		return
	}
	// The stretch is put into the text as it was when the entry opened, so nothing depends on counting lines.
	typed := s.Entry.Text
	e.writing = true
	s.work.Change("Edit as text", "source", func(f *yamledit.File) error {
		*f = *e.base.Clone()
		f.ReplaceLines(e.first, e.last, typed)
		return nil
	}).Then(func(error) { e.writing = false })
}

func (s *Source) revert() {
	s.Entry.SetText(s.edit.original)
	s.Finish()
}

// Finish closes the entry, keeping what was typed.
func (s *Source) Finish() {
	if s.edit == nil {
		return
	}
	s.work.Settle()
	s.edit = nil
	if s.Entry.Focused() {
		s.canvas.Unfocus()
	}
	s.editing.Hide()
	s.viewing.Show()
	s.Content.Refresh()
	s.Update()
}
