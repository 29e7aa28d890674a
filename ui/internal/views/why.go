package views

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/paint"
	"github.com/repwright/repwright/ui/internal/surface"
)

// In the table of fields, each value has this share of the width, and a second line of this height if it needs one.
const (
	valueShare  = 0.36
	wrappedLine = 13
)

// whyView explains the selected object for the chosen client. With none selected, or on request, it lists the hints.
type whyView struct {
	*Views
	scroll  surface.Scroll
	listing bool
	about   string // what is scrolled
}

func (v *whyView) draw(f *surface.Frame) {
	if v.notice() != "" {
		return
	}
	var hints []insight.Hint
	if v.now.Survey != nil {
		hints = v.now.Survey.Hints
	}
	why := v.now.Detail.Why
	listing := why == nil || v.listing && len(hints) > 0
	about := fmt.Sprint(listing, v.focus.Object, v.focus.Member)
	if about != v.about {
		v.about, v.scroll.Offset = about, 0
	}
	v.scroll.Flow(f, f.Bounds(), func(page *paint.Rect) {
		if why == nil {
			f.Paragraph(page, "Click an object in any view, or find one with Ctrl+F, to learn why "+v.client().Name+" has or lacks it.", paint.Style{Color: f.Muted})
		} else {
			v.drawTitle(f, page.CutTop(22), why, len(hints))
		}
		if listing {
			v.drawHints(f, page, hints)
		} else {
			v.drawAnswer(f, page, why)
		}
	})
}

func (v *whyView) drawTitle(f *surface.Frame, line paint.Rect, why *insight.Why, hints int) {
	var chips []surface.Chip
	if hints > 0 {
		chips = append(chips, surface.Chip{
			Text: fmt.Sprintf("Hints (%d)", hints), Tip: "What deserves a look in this run", On: v.listing,
			Tap: func() { v.listing = !v.listing },
		})
	}
	f.ChipsRight(&line, append(chips, surface.Chip{Text: "×", Tip: "Select no object", Tap: func() { v.selectObject("") }})...)
	name := why.Object
	if why.Field != "" {
		name += "." + why.Field
	}
	title := f.Word(&line, name, paint.Bold, f.Ink)
	if why.Class != nil {
		class := f.Word(&line, fmt.Sprintf("%s #%d", why.Class.Name, why.ID), paint.Small, f.Muted)
		title.W = class.Right() - title.X
		f.OnTap(title, "Select its class, "+why.Class.Name, func() { v.selectMember(why.Class.Name, "") })
	}
}

// drawVerdict gives the answer in a few words, for those who read no further.
func (v *whyView) drawVerdict(f *surface.Frame, box paint.Rect, why *insight.Why) {
	col := f.Caution
	if why.Good {
		col = f.Good
	}
	f.Rounded(box, 3, look.Mix(f.Paper, col, 0.14))
	f.Fill(box.CutLeft(3), col)
	box = box.Inset(7, 3)
	f.Label(box.CutTop(17), why.Verdict, paint.Style{Font: paint.Bold, Color: f.Ink})
	f.Word(&box, fmt.Sprintf("for %s at tick %d", v.client().Name, v.now.Detail.Tick), paint.Small, f.Muted)
	if v.focus.View != insight.HistoryView {
		f.OnTap(f.Word(&box, "History", paint.Small, f.Accent), "See when that changes", func() { v.showTab(insight.HistoryView) })
	}
}

func (v *whyView) drawAnswer(f *surface.Frame, page *paint.Rect, why *insight.Why) {
	page.CutTop(2)
	v.drawVerdict(f, page.CutTop(38), why)
	page.CutTop(6)
	for _, sentence := range why.Lines {
		f.Paragraph(page, sentence, paint.Style{Color: f.Ink})
		page.CutTop(3)
	}
	if why.Held && why.Priority > 0 {
		f.Paragraph(page, fmt.Sprintf("It took %d bits in the last second.", why.Rate), paint.Style{Color: f.Muted})
	}
	if len(why.Fields) == 0 {
		return
	}
	page.CutTop(4)
	heading := page.CutTop(chart.RowHeight)
	f.Fill(heading.CutBottom(1), f.Rule)
	v.drawThirds(f, heading, [3]string{"Field", "Server", v.client().Name}, [3]paint.Color{f.Muted, f.Muted, f.Muted})
	for _, field := range why.Fields {
		height := chart.RowHeight - 2.0
		if max(f.Width(field.Server, paint.Small), f.Width(field.Client, paint.Small)) > page.W*valueShare-4 {
			height += wrappedLine
		}
		v.drawField(f, page.CutTop(height), why, field)
	}
}

func (v *whyView) drawField(f *surface.Frame, line paint.Rect, why *insight.Why, field insight.FieldState) {
	if field.Name == why.Field {
		f.Fill(line.Inset(-8, 0), f.Selected)
	} else if f.Over(line) {
		f.Fill(line.Inset(-8, 0), f.Hovered)
	}
	held, col := field.Client, f.Ink
	switch {
	case !why.Held:
		held, col = "lacks it", f.Faint
	case !field.Due && !field.Same:
		held, col = "withheld", f.Bad
	case !field.Due:
		col = f.Muted
	case !field.Same:
		col = f.Caution
	}
	if why.Class.Field(field.Name).Local {
		held, col = "server only", f.Faint
	}
	v.drawThirds(f, line, [3]string{field.Name, field.Server, held}, [3]paint.Color{f.Ink, f.Muted, col})
	tip := fmt.Sprintf("Server: %s\n%s: %s\nClick to learn why.", cmp.Or(field.Server, "unknown"), v.client().Name, cmp.Or(field.Client, "nothing"))
	f.OnTap(line, tip, func() {
		if field.Name == why.Field {
			v.selectMember(why.Class.Name, "")
		} else {
			v.selectMember(why.Class.Name, field.Name)
		}
	})
}

func (v *whyView) drawThirds(f *surface.Frame, line paint.Rect, texts [3]string, colors [3]paint.Color) {
	width := line.W
	for i, share := range [3]float64{1 - 2*valueShare, valueShare, valueShare} {
		cell, text, style := line.CutLeft(width*share), texts[i], paint.Style{Font: paint.Small, Color: colors[i]}
		cell.CutRight(4)
		if cell.H > chart.RowHeight {
			rest, lines := cell.CutBottom(wrappedLine), append(f.Wrap(text, paint.Small, cell.W), "")
			rest.Y -= 2
			text = lines[0]
			f.Label(rest, strings.TrimSpace(strings.Join(lines[1:], " ")), style)
		}
		f.Label(cell, text, style)
	}
}

func (v *whyView) drawHints(f *surface.Frame, page *paint.Rect, hints []insight.Hint) {
	for _, hint := range hints {
		page.CutTop(6)
		block, col := *page, f.Caution
		if hint.Kind == insight.UnusedRange {
			col = f.Accent
		}
		text := *page
		text.CutLeft(9)
		f.Label(text.CutTop(paint.LineHeight), hint.Kind.String(), paint.Style{Font: paint.Bold, Color: col})
		f.Paragraph(&text, hint.Text, paint.Style{Color: f.Ink})
		block = page.CutTop(text.Y - block.Y)
		f.OnTap(block, "Click to go to the cause.", func() { v.follow(hint) })
		f.Fill(block.CutLeft(2), col)
	}
}
