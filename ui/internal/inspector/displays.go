package inspector

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// display is a control that holds no value of the file.
type display struct {
	content fyne.CanvasObject
	follow  func()
}

func (d display) object() fyne.CanvasObject   { return d.content }
func (d display) inputs() []fyne.CanvasObject { return []fyne.CanvasObject{d.content} }
func (d display) show(bool)                   { d.follow() }

func newDisplay(l *line) display {
	switch l.row.Control {
	case form.Heading:
		title := parts.NewTipped(parts.NewBold(l.row.Label), "")
		rule := container.New(layout.NewCustomPaddedLayout(7, 0, 0, 0), parts.Frame(widget.NewSeparator(), parts.Inset(title, 0, 2), nil))
		return display{rule, func() { title.Tip = l.row.Help }}
	case form.Link:
		name, summary := parts.NewText(l.row.Label), parts.NewMuted("")
		name.Color, name.Shrink, summary.Shrink = theme.ColorNameHyperlink, true, true
		link := parts.NewTipped(container.NewBorder(nil, nil, parts.Sized(name, labelWidth, 0), nil, summary), "")
		link.OnTapped = func() { l.in.work.Select(l.row.Place) }
		return display{parts.Sized(link, 0, parts.LineHeight), func() { summary.SetText(l.row.Values[0]) }}
	case form.Adder:
		button := widget.NewButtonWithIcon(l.row.Label, theme.ContentAddIcon(), func() { l.in.commands.Add(l.row.Place) })
		return display{button, func() {}}
	case form.Cost:
		return newCost(l)
	case form.Audience:
		return newAudience(l)
	default:
		return display{parts.NewParagraph(l.row.Label, look.Muted), func() {}}
	}
}

// newCost shows the bit layout of a type, and what it costs.
func newCost(l *line) display {
	bar, caption := parts.NewBitBar(), parts.NewParagraph("", "")
	return display{parts.Frame(parts.Inset(bar, 4, 2), caption, nil), func() {
		cost, err := l.in.work.Cost(l.row.Place)
		bar.Set(cost, "")
		switch {
		case err != nil:
			caption.Set("No figure: "+err.Error()+".", look.Muted)
		case cost.Field != nil && !cost.Field.Sent():
			caption.Set("It is never sent, so it costs no bits.", look.Muted)
		case l.row.Place.Call() != "":
			caption.Set(parts.CountBits(cost.Full)+" in each call.", look.Muted)
		default:
			caption.Set(describeCost(cost), look.Muted)
		}
	}}
}

func describeCost(cost wire1.Cost) string {
	text := parts.CountBits(cost.Full) + " whole, " + parts.Bits(cost.Change) + " as a change."
	worst := state.WorstError(cost.Type)
	if worst > 0 && cost.Type.Kind.Axes() > 0 {
		unit := " degrees."
		kind := cost.Type.Kind
		if kind == model.Float || kind == model.Vec2 || kind == model.Vec3 {
			unit = "."
		}
		text += "\nThe error is at most " + figure.Number(worst) + unit
	}
	if cost.Estimate {
		text += " Estimated from the stand-in type."
	}
	return text
}

// newAudience shows which kinds of client receive a field.
func newAudience(l *line) display {
	grid := container.NewGridWithRows(1)
	cells := make([]*parts.Text, len(insight.Audiences))
	for i, audience := range insight.Audiences {
		name := parts.NewMuted(audience.Name)
		cells[i] = parts.NewBold("")
		for _, text := range []*parts.Text{name, cells[i]} {
			text.Small, text.Shrink, text.Align = true, true, fyne.TextAlignCenter
		}
		grid.Add(parts.NewTipped(parts.Inset(container.New(parts.Rows{Height: 16}, name, cells[i]), 0, 3), audience.Help+"."))
	}
	return display{parts.Frame(parts.NewMuted(l.row.Label), container.NewStack(parts.NewFill(look.Canvas), grid), nil), func() {
		file := l.in.work.File()
		field := file.Field(l.row.Place)
		if slices.ContainsFunc(l.in.work.Problems(), func(p workspace.Problem) bool { return p.IsError() && form.Within(p.Place, l.row.Place) }) {
			field = nil // the last good one may have had another condition
		}
		for i, audience := range insight.Audiences {
			verdict := verdictText{Text: "?", Color: look.Muted}
			if field != nil {
				verdict = verdicts[audience.Gets(file.Design.Class(l.row.Place.Class()), field)]
			}
			cells[i].Set(verdict.Text, verdict.Color)
		}
	}}
}

type verdictText struct {
	Text  string
	Color fyne.ThemeColorName
}

var verdicts = map[insight.Verdict]verdictText{
	insight.No:    {Text: "no", Color: look.Muted},
	insight.Maybe: {Text: "maybe", Color: theme.ColorNameWarning},
	insight.Yes:   {Text: "yes", Color: theme.ColorNameSuccess},
}
