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

// line is one row on screen: a label, a control, and perhaps a menu or a button. Its message is shown under the form.
type line struct {
	in        *Inspector
	row       form.Row
	label     *parts.Tipped // nil for a control that takes the whole width
	control   control
	menu      *parts.Tool // nil unless the row is listed, or names a file
	name      *parts.Text // the label's text
	message   message
	tall      bool  // the control is under the label, because its text is long
	unwritten bool  // what was typed is still held or queued
	refused   error // why what was typed is not in the document
}

func (in *Inspector) newLine(row form.Row) *line {
	l := &line{in: in, row: row}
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
		l.name = parts.NewMuted(row.Label)
		l.name.Shrink = true
		l.label = parts.NewTipped(l.name, "")
	}
	if row.Listed {
		l.menu = parts.NewTool(&action.Action{Name: "Move, duplicate or remove", Icon: theme.MoreVerticalIcon(), Run: func() {
			at := fyne.CurrentApp().Driver().AbsolutePositionForObject(l.menu)
			in.commands.Menu(l.row.Place, at.AddXY(0, controlHeight))
		}})
	}
	if row.Extensions != nil {
		l.menu = parts.NewTool(&action.Action{Name: "Browse…", Icon: theme.FolderOpenIcon(), Run: func() {
			in.commands.Browse(l.row.Values[0], l.row.Extensions, func(path string) {
				l.write(path)
				in.work.Queue(func() { l.control.show(l.refused == nil) })
			})
		}})
	}
	return l
}

func (l *line) objects() []fyne.CanvasObject {
	objects := []fyne.CanvasObject{l.control.object()}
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
	l.row = row
	if fresh {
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
		l.message = message{incomplete.Error(), look.Muted}
	case l.refused != nil:
		l.message = message{l.refused.Error(), theme.ColorNameError}
	default:
		l.message = describe(problems)
	}
	if l.name != nil {
		label := message{l.row.Label, look.Muted}
		if l.message.text != "" && l.message.color != look.Muted {
			label = message{"! " + l.row.Label, l.message.color} // not by colour alone
		}
		l.name.Set(label.text, label.color)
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

// hold keeps values that are still being typed, by one of the workspace's ways of holding an edit.
func (l *line) hold(how func(edit func()), values ...string) {
	if l.in.typing != l {
		l.in.work.Flush()
	}
	l.in.typing, l.unwritten = l, true
	how(func() { l.apply(values) })
}

// write gives the row these values, after whatever was typed before.
func (l *line) write(values ...string) { l.in.work.Queue(func() { l.apply(values) }) }

// apply starts the edits that give the row these values.
func (l *line) apply(values []string) {
	in := l.in
	l.unwritten = false
	done := func(err error) {
		in.writing, l.refused = nil, err
		in.showProblems()
		in.arrange()
	}
	if slices.Equal(values, l.row.Values) {
		done(nil)
		return
	}
	edits, err := l.row.Write(values...)
	if err != nil {
		done(err)
		return
	}
	// Keystrokes in one box, and a drag of one slider, are one step of the history.
	typing := ""
	if l.row.Control == form.Box || l.row.Control == form.Slider {
		typing = strings.Join(form.In(l.row.Place, in.title.Text, l.row.Label), "/")
	}
	before, adds := in.lines, l.row.Adds
	in.writing = l
	in.work.Apply(strings.TrimSpace("Change "+l.row.Label), typing, edits...).Then(func(err error) {
		done(err)
		if adds {
			in.focusNew(before)
		}
	})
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

// reveal scrolls the form as little as will show the line's control.
func (l *line) reveal() {
	control, scroll := l.control.object(), l.in.scroll
	top, bottom := control.Position().Y, control.Position().Y+control.Size().Height
	offset := min(top, max(scroll.Offset.Y, bottom+gap-scroll.Size().Height))
	if offset != scroll.Offset.Y {
		scroll.ScrollToOffset(fyne.NewPos(0, offset))
	}
}
