package inspector

import (
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/ui/internal/action"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/workspace"
)

// control is the widgets that show one kind of row.
type control interface {
	object() fyne.CanvasObject
	// inputs returns the widgets that take the user's input.
	inputs() []fyne.CanvasObject
	// show follows the line's row. Unless fresh, it leaves alone what the user has typed.
	show(fresh bool)
}

// line is one row on screen: a label, a control, perhaps a menu, and a message under them.
type line struct {
	in      *Inspector
	row     form.Row
	label   *parts.Tipped // nil for a control that takes the whole width
	control control
	menu    *parts.Tool // nil unless the row is listed
	message *parts.Paragraph
	tall    bool  // the control is under the label, because its text is long
	refused error // why what was typed is not in the document
}

func (in *Inspector) newLine(row form.Row) *line {
	l := &line{in: in, row: row, message: parts.NewParagraph("", "")}
	labelled := !row.Wide
	switch row.Control {
	case form.Box, form.NameBox:
		l.control = newBoxes(l)
	case form.Check:
		l.control = newCheck(l)
	case form.Choice:
		l.control = newChoice(l)
	case form.Slider:
		l.control = newSlider(l)
	case form.Trial:
		l.control, labelled = newTrial(l), false
	default:
		l.control, labelled = newDisplay(l), false
	}
	if labelled {
		text := parts.NewMuted(row.Label)
		text.Shrink = true
		l.label = parts.NewTipped(text, "")
	}
	if row.Listed {
		l.menu = parts.NewTool(&action.Action{Name: "Move, duplicate or remove", Icon: theme.MoreVerticalIcon(), Run: func() {
			at := fyne.CurrentApp().Driver().AbsolutePositionForObject(l.menu)
			in.commands.Menu(l.row.Place, at.AddXY(0, controlHeight))
		}})
	}
	return l
}

func (l *line) objects() []fyne.CanvasObject {
	objects := []fyne.CanvasObject{l.control.object(), l.message}
	if l.label != nil {
		objects = append(objects, l.label)
	}
	if l.menu != nil {
		objects = append(objects, l.menu)
	}
	return objects
}

func (l *line) show(row form.Row, fresh bool) {
	// A value that changed by other means, such as Undo, wins over what was typed.
	fresh = fresh || l != l.in.writing && !slices.Equal(row.Values, l.row.Values)
	if l.row = row; fresh {
		l.refused = nil
		l.tall = row.Code && len(row.Values[0]) > longCode // not while typing, or the box would jump
	}
	if l.label != nil {
		l.label.Tip = row.Help
	}
	l.control.show(fresh)
}

func (l *line) showProblems(problems []workspace.Problem) {
	var incomplete form.Incomplete
	switch {
	case errors.As(l.refused, &incomplete):
		l.message.Set(incomplete.Error(), look.Muted)
	case l.refused != nil:
		l.message.Set(l.refused.Error(), theme.ColorNameError)
	default:
		l.message.Set(describe(problems))
	}
	if b, ok := l.control.(*boxes); ok && len(b.entries) == 1 {
		offset := -1
		if len(problems) > 0 && l.refused == nil && problems[0].IsError() && problems[0].Offset >= 0 {
			typed := b.entries[0].Text // the file has it without its leading spaces
			offset = problems[0].Offset + len(typed) - len(strings.TrimLeft(typed, " "))
		}
		b.entries[0].Mark(offset)
	}
}

// write makes the edits that give the row these values.
func (l *line) write(values ...string) {
	in := l.in
	in.work.Settle()
	l.refused = nil
	if !slices.Equal(values, l.row.Values) {
		edits, err := l.row.Write(values...)
		if err == nil {
			// Keystrokes in one box, and a drag of one slider, are one step of the history.
			typing := ""
			if l.row.Control == form.Box || l.row.Control == form.Slider {
				typing = strings.Join(form.In(l.row.Place, in.title.Text, l.row.Label), "/")
			}
			in.writing = l
			err = in.work.Apply(strings.TrimSpace("Change "+l.row.Label), typing, edits...)
			in.writing = nil
		}
		l.refused = err
	}
	in.showProblems()
	in.arrange()
}

// enter follows the keyboard to one of the line's inputs. Tab selects an entry's text, and a click then puts the
// cursor in it; coming back from another window changes nothing.
func (l *line) enter(input fyne.Focusable) {
	if input == l.in.entered {
		return
	}
	l.in.entered = input
	if box, ok := input.(*parts.Box); ok {
		box.SelectAll()
	}
	l.reveal()
}

// reveal scrolls the form as little as will show the line's control and its message.
func (l *line) reveal() {
	control, scroll := l.control.object(), l.in.scroll
	top, bottom := control.Position().Y, control.Position().Y+control.Size().Height+heightOf(l.message)
	offset := min(top, max(scroll.Offset.Y, bottom+gap-scroll.Size().Height))
	if offset != scroll.Offset.Y {
		scroll.ScrollToOffset(fyne.NewPos(0, offset))
	}
}

// The measures of a form.
const (
	margin        = 6
	rightMargin   = 12 // leaves room for the scroll bar
	labelWidth    = 98
	indent        = 10
	controlHeight = 25
	longCode      = 26 // characters that fit beside a label
	gap           = 2
)

// pageLayout stacks the inspector's lines, and puts buttons that add things two abreast.
type pageLayout struct{ in *Inspector }

func (p pageLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(270, p.walk(0, func(o fyne.CanvasObject, _, _, _ float32) float32 { return heightOf(o) }))
}

func (p pageLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	p.walk(size.Width-rightMargin, func(o fyne.CanvasObject, x, y, width float32) float32 {
		if width != o.Size().Width {
			o.Resize(fyne.NewSize(width, o.Size().Height)) // wrapping text needs its width first
		}
		parts.Place(o, x, y, width, heightOf(o))
		return heightOf(o)
	})
}

func heightOf(o fyne.CanvasObject) float32 {
	switch o.(type) {
	case *parts.Paragraph, *fyne.Container:
		if !o.Visible() {
			return 0
		}
		return o.MinSize().Height
	default:
		return controlHeight
	}
}

// walk calls place for each object, which returns its height. It returns the height of them all.
func (p pageLayout) walk(right float32, place func(o fyne.CanvasObject, x, y, width float32) float32) float32 {
	y := margin + place(p.in.general, margin, margin, right-margin)
	paired := false
	for i, l := range p.in.lines {
		x, end := float32(margin), right
		if l.row.Control == form.Adder {
			half := (right - margin - gap) / 2
			if paired {
				x += half + gap
			}
			place(l.control.object(), x, y, half)
			next := i+1 < len(p.in.lines) && p.in.lines[i+1].row.Control == form.Adder
			if paired = !paired && next; !paired {
				y += controlHeight + gap
			}
			continue
		}
		if l.label != nil {
			inset := indent * float32(l.row.Depth)
			if l.tall {
				y += place(l.label, x+inset, y, end-x-inset) - 2*gap
			} else {
				place(l.label, x+inset, y, labelWidth-inset)
				x += labelWidth
			}
		}
		if l.menu != nil {
			end -= controlHeight
			place(l.menu, end+1, y, controlHeight-1)
		}
		y += place(l.control.object(), x, y, end-x)
		y += place(l.message, margin, y, right-margin) + gap
	}
	return y + margin
}
