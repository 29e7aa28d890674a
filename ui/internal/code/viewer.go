// Package code shows highlighted text of any length. Fyne's entry slows down with every line; this makes
// widgets only for the lines in view.
package code

import (
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// Note is a remark on a line, shown after it.
type Note struct {
	Text  string
	Color fyne.ThemeColorName
}

// Viewer is the text, with line numbers. Long lines wrap. Lines count from 1.
type Viewer struct {
	Content fyne.CanvasObject
	// OnTapped is told of a click on a line, and whether it was the second of a double click.
	OnTapped func(line int, double bool)

	highlight   Highlighter
	lines       []string
	notes       map[int]Note
	first, last int // the highlighted lines
	columns     int
	pieces      []piece
	list        *widget.List
	clicks      doubleClick
}

// piece is what one row shows: some runes of a line, or of its note.
type piece struct {
	line, from, to int
	note           bool
}

const (
	rowHeight     = 15
	gutterColumns = 6
	hangColumns   = 4 // the indentation of a wrapped line's rest
)

var monospace = fyne.TextStyle{Monospace: true}

func columnWidth() float32 {
	return fyne.MeasureText("0000000000", theme.CaptionTextSize(), monospace).Width / 10
}

// NewViewer returns an empty viewer.
func NewViewer() *Viewer {
	v := &Viewer{highlight: YAML, columns: 100}
	v.list = widget.NewList(func() int { return len(v.pieces) }, v.newRow, func(i widget.ListItemID, o fyne.CanvasObject) {
		if r, ok := o.(*row); ok {
			r.piece = v.pieces[i]
			r.Refresh()
		}
	})
	v.list.HideSeparators = true
	v.Content = container.New(viewerLayout{v}, parts.NewFill(look.Canvas), v.list)
	return v
}

// SetText shows another text, with notes on some of its lines.
func (v *Viewer) SetText(text string, highlight Highlighter, notes map[int]Note) {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", "    ").Replace(text)
	v.lines, v.highlight, v.notes = strings.Split(strings.TrimSuffix(text, "\n"), "\n"), highlight, notes
	v.wrap()
}

// Lines returns the text's lines.
func (v *Viewer) Lines() []string { return v.lines }

// Highlighted returns the first and the last highlighted line; 0 for none.
func (v *Viewer) Highlighted() (first, last int) { return v.first, v.last }

// Highlight marks a stretch of lines.
func (v *Viewer) Highlight(first, last int) {
	v.first, v.last = first, last
	v.list.Refresh()
}

// Reveal scrolls to a line, unless it is in view.
func (v *Viewer) Reveal(line int) {
	for i, p := range v.pieces {
		if p.line != line {
			continue
		}
		y, view := float32(i)*(rowHeight+theme.Padding()), v.list.Size().Height
		top := v.list.GetScrollOffset()
		if y < top || y+2*rowHeight > top+view {
			v.list.ScrollToOffset(max(0, y-view/4))
		}
		return
	}
}

func (v *Viewer) wrap() {
	v.pieces = v.pieces[:0]
	cut := func(line int, text string, note bool) {
		length := utf8.RuneCountInString(text)
		var runes []rune
		if length > v.columns-hangColumns {
			runes = []rune(text)
		}
		for from := 0; from == 0 || from < length; {
			to := from + v.columns
			if from > 0 || note {
				to -= hangColumns
			}
			if to < length {
				to = from + wordEnd(runes[from:to])
			}
			v.pieces, from = append(v.pieces, piece{line, from, min(to, length), note}), to
		}
	}
	for i, text := range v.lines {
		cut(i+1, text, false)
		if note, ok := v.notes[i+1]; ok {
			cut(i+1, note.Text, true)
		}
	}
	v.list.Refresh()
}

// wordEnd returns how much of a full row to keep: up to its last space, unless that leaves little.
func wordEnd(row []rune) int {
	for n := len(row); n > len(row)/2; n-- {
		if row[n-1] == ' ' {
			return n
		}
	}
	return len(row)
}

type viewerLayout struct{ viewer *Viewer }

func (viewerLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(200, 60) }

func (l viewerLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for _, o := range objects {
		o.Resize(size)
	}
	columns := max(20, int(size.Width/columnWidth())-gutterColumns-2)
	if columns != l.viewer.columns {
		l.viewer.columns = columns
		l.viewer.wrap()
	}
}

type row struct {
	widget.BaseWidget
	viewer *Viewer
	piece  piece
}

func (v *Viewer) newRow() fyne.CanvasObject {
	r := &row{viewer: v}
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) Tapped(*fyne.PointEvent) {
	v := r.viewer
	if v.OnTapped != nil {
		v.OnTapped(r.piece.line, v.clicks.second(r.piece.line))
	}
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return &rowRenderer{row: r, background: canvas.NewRectangle(nil)}
}

type rowRenderer struct {
	row        *row
	background *canvas.Rectangle
	texts      []*canvas.Text // kept for reuse
	objects    []fyne.CanvasObject
}

func (r *rowRenderer) Refresh() {
	v, p := r.row.viewer, r.row.piece
	r.objects = append(r.objects[:0], r.background)
	if p.line == 0 || p.line > len(v.lines) {
		return
	}
	r.background.FillColor = nil
	if v.first <= p.line && p.line <= v.last {
		r.background.FillColor = theme.Color(theme.ColorNameSelection)
	}
	width := columnWidth()
	x := gutterColumns * width
	runs := []Run{Run(v.notes[p.line])}
	if !p.note {
		runs = v.highlight(v.lines[p.line-1])
	}
	if p.from > 0 || p.note {
		x += hangColumns * width
	} else {
		number, color := strconv.Itoa(p.line), theme.ColorNameDisabled
		if note, ok := v.notes[p.line]; ok {
			color = note.Color
		}
		r.text(Run{number, color}, float32(gutterColumns-1-len(number))*width)
	}
	at := 0
	for _, run := range runs {
		runes := []rune(run.Text)
		from, to := max(p.from-at, 0), min(p.to-at, len(runes))
		if from < to {
			x += r.text(Run{string(runes[from:to]), run.Color}, x)
		}
		at += len(runes)
	}
	canvas.Refresh(r.background)
}

// text draws a run, and returns its width.
func (r *rowRenderer) text(run Run, x float32) float32 {
	used := len(r.objects) - 1
	if used == len(r.texts) {
		r.texts = append(r.texts, &canvas.Text{TextStyle: monospace, TextSize: theme.CaptionTextSize()})
	}
	t, color := r.texts[used], theme.Color(theme.ColorNameForeground)
	if run.Color != "" {
		color = theme.Color(run.Color)
	}
	if t.Text != run.Text || t.Color != color {
		t.Text, t.Color = run.Text, color
		t.Refresh()
	}
	parts.Place(t, x, 0, t.MinSize().Width, rowHeight)
	r.objects = append(r.objects, t)
	return t.Size().Width
}

// Layout lets the background cover the gap that the list leaves between rows.
func (r *rowRenderer) Layout(size fyne.Size) {
	parts.Place(r.background, 0, -theme.Padding()/2, size.Width, size.Height+theme.Padding())
}

func (r *rowRenderer) MinSize() fyne.Size           { return fyne.NewSize(100, rowHeight) }
func (r *rowRenderer) Objects() []fyne.CanvasObject { return r.objects }
func (r *rowRenderer) Destroy()                     {}

// doubleClick tells double clicks from single ones. Fyne's own way delays every single click.
type doubleClick struct {
	line int
	at   time.Time
}

func (d *doubleClick) second(line int) bool {
	second := line == d.line && time.Since(d.at) < fyne.CurrentApp().Driver().DoubleTapDelay()
	d.line, d.at = line, time.Now()
	return second
}
