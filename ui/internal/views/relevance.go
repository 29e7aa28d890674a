package views

import (
	"cmp"
	"fmt"
	"math"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// stepHelp says what it means that a step decided.
var stepHelp = map[trace.Step]string{
	trace.StepRole:      "its class is never replicated",
	trace.StepOverride:  "the game showed or hid it for this client",
	trace.StepAlways:    "its always condition holds",
	trace.StepOwner:     "the client owns it, or views from it",
	trace.StepOwnerOnly: "only its owner gets it",
	trace.StepFollow:    "it takes the answer of the object that it follows",
	trace.StepNever:     "its never condition holds",
	trace.StepWithin:    "no view is near enough",
	trace.StepWhen:      "its when condition is false",
	trace.StepDefault:   "no step rules it out",
	trace.StepLinger:    "it was ruled out a moment ago, and lingers",
	trace.StepGone:      "it is gone",
}

// relevanceView is objects by clients, and beside that one class's fields by kinds of client.
type relevanceView struct {
	*Views
	scroll    surface.Scroll
	fields    chart.Table
	thisClass bool // the matrix has only the class of the table beside it
}

func (v *relevanceView) draw(f *surface.Frame) {
	area, class := f.Bounds(), v.class()
	side := area.CutRight(math.Round(min(max(area.W*0.4, 316), 420)))
	f.Fill(side.CutLeft(1), f.Rule)
	if class == nil {
		f.Notice(f.Bounds(), "The design has no classes yet.")
		return
	}
	v.drawAudiences(f, side, class)
	if !v.live() {
		f.Notice(area, noServer)
		return
	}
	bar := f.Bar(&area)
	f.Chips(&bar,
		surface.Chip{Text: "Only " + class.Name, Tip: "List only the objects of this class", On: v.thisClass, Tap: func() {
			v.thisClass = !v.thisClass
		}},
		surface.Chip{Text: "Only relevant", Tip: "List only what is relevant to " + v.client().Name, On: v.focus.Rows.RelevantOnly, Tap: func() {
			v.refocus(func(f *insight.Focus) { f.Rows.RelevantOnly = !f.Rows.RelevantOnly })
		}})
	f.Swatch(&bar, "relevant", answerColor(f, insight.Answer{Relevant: true}))
	f.Swatch(&bar, "lingers", answerColor(f, insight.Answer{Relevant: true, Step: trace.StepLinger}))
	f.Swatch(&bar, "not relevant", answerColor(f, insight.Answer{}))
	m := v.now.Detail.Matrix
	if m != nil {
		v.drawMatrix(f, area, m)
	}
	v.askForRows(area, class)
}

// class returns the class in focus: the one selected in the design, else the selected object's, else the first that
// has a condition.
func (v *relevanceView) class() *model.Class {
	d := v.now.Detail
	if class := d.Design.Class(v.focus.Class); class != nil {
		return class
	}
	if d.Why != nil && d.Why.Class != nil {
		return d.Why.Class
	}
	var first *model.Class
	for _, class := range d.Design.Classes {
		for _, field := range class.Fields {
			first = cmp.Or(first, class)
			if field.When != nil {
				return class
			}
		}
	}
	return first
}

// askForRows asks for the rows in sight and some to either side, so that scrolling seldom waits.
func (v *relevanceView) askForRows(area paint.Rect, class *model.Class) {
	const stride = 8
	v.refocus(func(f *insight.Focus) {
		f.Rows.First = max(int(v.scroll.Offset/chart.RowHeight)/stride-1, 0) * stride
		f.Rows.Count, f.Rows.Class = int(area.H/chart.RowHeight)+3*stride, ""
		if v.thisClass {
			f.Rows.Class = class.Name
		}
	})
}

func answerColor(f *surface.Frame, a insight.Answer) paint.Color {
	switch {
	case a.Step == trace.StepLinger:
		return look.Mix(f.Paper, look.Series(1), 0.55)
	case a.Relevant:
		return look.Mix(f.Paper, f.Accent, 0.45)
	default:
		return f.Grid
	}
}

// grid lays out the matrix's columns. When they do not all fit, it has the page with the chosen client, and a last
// column that sums up all pages.
type grid struct {
	left, width float64
	first, end  int
	paged       bool
}

const (
	nameWidth = 104
	leastCell = 60 // with room for a step's words
)

func gridOf(area paint.Rect, d *insight.Detail) grid {
	room := area.W - nameWidth - 10
	columns := min(max(int(room/leastCell), 2), len(d.Clients))
	g := grid{left: area.X + nameWidth, width: min(math.Floor(room/float64(columns)), 96), paged: columns < len(d.Clients)}
	if g.paged {
		columns--
	}
	g.first = d.Chosen / columns * columns
	g.end = min(g.first+columns, len(d.Clients))
	return g
}

func (g grid) cell(line paint.Rect, client int) paint.Rect {
	return paint.Rect{X: g.left + float64(client-g.first)*g.width, Y: line.Y, W: g.width, H: line.H}
}

func (v *relevanceView) drawMatrix(f *surface.Frame, area paint.Rect, m *insight.Matrix) {
	d := v.now.Detail
	g := gridOf(area, d)
	if g.paged {
		v.drawPager(f, area.CutBottom(surface.BarHeight).Inset(8, 0), g)
	}
	heading := area.CutTop(chart.RowHeight + 1)
	f.Fill(heading.CutBottom(1), f.Rule)
	f.Label(heading.Inset(8, 0), figure.Count(m.Total, "object"), paint.Style{Font: paint.Small, Color: f.Muted})
	for i := g.first; i < g.end; i++ {
		cell, name := g.cell(heading, i), d.Clients[i].Name
		style := paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Center}
		if i == d.Chosen {
			f.Fill(cell, f.Selected)
			style.Color = f.Ink
		}
		f.Label(cell, tail(f, name, cell.W), style)
		f.OnTap(cell, name, func() { v.selectClient(name) })
	}
	if g.paged {
		f.Label(g.cell(heading, g.end), fmt.Sprint("of ", len(d.Clients)), paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Center})
		f.Mark(g.cell(heading, g.end), surface.Region{Tip: "How many of all the clients it is relevant to"})
	}
	v.scroll.Show(f, area, float64(m.Total)*chart.RowHeight, func(content paint.Rect) {
		for i, row := range m.Rows {
			line := paint.Rect{X: content.X, Y: content.Y + float64(m.First+i)*chart.RowHeight, W: content.W, H: chart.RowHeight}
			if line.Intersect(area).H > 0 {
				v.drawRow(f, line, g, row)
			}
		}
	})
}

// tail returns as much of a name's end as fits, since that is where the members of a group differ.
func tail(f *surface.Frame, name string, width float64) string {
	if f.Width(name, paint.Small) <= width {
		return name
	}
	runes := []rune(name)
	end := len(runes)
	for end > 0 && runes[end-1] >= '0' && runes[end-1] <= '9' && f.Width(string(runes[end-1:]), paint.Small) <= width {
		end--
	}
	return cmp.Or(string(runes[end:]), name)
}

func (v *relevanceView) drawPager(f *surface.Frame, line paint.Rect, g grid) {
	clients := v.now.Detail.Clients
	turn := func(text string, to int) surface.Chip {
		return surface.Chip{Text: text, Tap: func() { v.selectClient(clients[(to+len(clients))%len(clients)].Name) }}
	}
	f.ChipsRight(&line, turn("Previous", g.first-1), turn("Next", g.end))
	f.Label(line, fmt.Sprintf("Clients %d to %d of %d", g.first+1, g.end, len(clients)),
		paint.Style{Font: paint.Small, Color: f.Muted, Align: paint.Right})
}

func (v *relevanceView) drawRow(f *surface.Frame, line paint.Rect, g grid, row insight.MatrixRow) {
	d := v.now.Detail
	if row.Name == v.focus.Object {
		f.Fill(line, f.Selected)
	}
	name := paint.Rect{X: line.X + 8, Y: line.Y, W: nameWidth - 10, H: line.H}
	f.OnTap(name, row.Name+" ("+insight.SeriesName(d.Design, row.Class)+")", func() { v.selectObject(row.Name) })
	drawSwatch(f, &name, row.Class)
	f.Label(name, row.Name, paint.Style{Color: f.Ink})
	if g.paged {
		f.Label(g.cell(line, g.end), figure.Grouped(row.Audience()), paint.Style{Font: paint.Figures, Color: f.Ink, Align: paint.Center})
	}
	for i := g.first; i < g.end; i++ {
		a, client, cell := row.Answers[i], d.Clients[i].Name, g.cell(line, i)
		if !a.Present {
			continue
		}
		style, verb := paint.Style{Font: paint.Small, Color: f.Ink, Align: paint.Center}, "is"
		if !a.Relevant {
			style.Color, verb = f.Muted, "is not"
		}
		f.Rounded(cell.Inset(1, 1), 2, answerColor(f, a))
		f.Label(cell.Inset(1, 0), insight.StepWords(a.Step, a.Relevant), style)
		if row.Name == v.focus.Object && i == d.Chosen {
			f.Outline(cell, 1.5, f.Ink)
		}
		f.Mark(cell, surface.Region{
			TipAt: func(paint.Point) string {
				return fmt.Sprintf("%s %s relevant to %s.\nStep %s: %s.", row.Name, verb, client, a.Step, stepHelp[a.Step])
			},
			Tap: func(paint.Point) {
				v.selectClient(client)
				v.selectObject(row.Name)
			},
		})
	}
}

func (v *relevanceView) drawAudiences(f *surface.Frame, area paint.Rect, class *model.Class) {
	bar := f.Bar(&area)
	f.Word(&bar, "Who gets the fields of", paint.Small, f.Muted)
	f.Word(&bar, class.Name, paint.Small, f.Ink)
	columns := []chart.Column{{Title: "Field", Words: true}}
	for _, a := range insight.Audiences {
		columns = append(columns, chart.Column{Title: a.Name, Tip: a.Help, Width: f.Width(a.Name, paint.Small) + 9})
	}
	v.fields.Draw(f, area, columns, len(class.Fields), func(i int) chart.Row {
		field := class.Fields[i]
		row := chart.Row{
			Cells: []chart.Cell{{Text: field.Name}}, Tip: conditionText(field), Selected: field.Name == v.focus.Member,
			Tap: func() { v.selectMember(class.Name, field.Name) },
		}
		for _, a := range insight.Audiences {
			verdict := a.Gets(class, field)
			row.Cells = append(row.Cells, chart.Cell{Lead: func(cell *paint.Rect) { drawVerdict(f, cell.Inset(-3, 1), verdict) }})
		}
		return row
	})
}

func drawVerdict(f *surface.Frame, cell paint.Rect, verdict insight.Verdict) {
	text, answer, ink := "no", insight.Answer{}, f.Muted
	switch verdict {
	case insight.Yes:
		text, answer.Relevant, ink = "yes", true, f.Ink
	case insight.Maybe:
		text, answer.Step, ink = "if", trace.StepLinger, f.Ink
	}
	f.Rounded(cell, 2, answerColor(f, answer))
	f.Label(cell, text, paint.Style{Font: paint.Small, Color: ink, Align: paint.Center})
}

func conditionText(f *model.Field) string {
	switch {
	case f.Local:
		return "Never sent: replicate is false"
	case f.Derive != nil:
		return "Never sent: the client derives it"
	case f.When == nil:
		return "when: always"
	default:
		return "when: " + cmp.Or(f.When.Preset, f.When.Source)
	}
}
