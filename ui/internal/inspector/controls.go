package inspector

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// boxes is an entry for each of a row's values.
type boxes struct {
	line    *line
	entries []*parts.Box
	grid    *fyne.Container
	frame   *fyne.Container
	showing bool // the text is being set, not typed
}

func newBoxes(l *line) *boxes {
	b := &boxes{line: l, grid: container.NewGridWithRows(1)}
	for range l.row.Values {
		entry := parts.NewBox()
		if l.row.Code || l.row.Prose {
			entry = parts.NewGrowingBox()
		}
		entry.TextStyle.Monospace = l.row.Code
		entry.OnChanged = b.typed
		entry.OnSubmitted = func(string) { b.finish() }
		entry.OnEnter, entry.OnLeave = func() { l.enter(entry) }, b.finish
		entry.OnKey = b.key
		b.entries = append(b.entries, entry)
		b.grid.Add(entry)
	}
	b.frame = parts.Sized(b.grid, 0, controlHeight)
	if l.row.Code || l.row.Prose {
		b.frame = parts.AtLeast(b.grid, controlHeight)
	}
	return b
}

func (b *boxes) object() fyne.CanvasObject   { return b.frame }
func (b *boxes) inputs() []fyne.CanvasObject { return b.grid.Objects }

func (b *boxes) typed(string) {
	if b.showing {
		return
	}
	if b.frame.MinSize().Height != b.frame.Size().Height {
		b.line.in.arrange()
	}
	values := make([]string, len(b.entries))
	for i, entry := range b.entries {
		values[i] = entry.Text
	}
	how := b.line.in.work.Soon
	if b.line.row.Control == form.NameBox {
		how = b.line.in.work.Hold
	}
	b.line.hold(how, values...)
}

// finish writes what was typed, and then shows it as the file has it.
func (b *boxes) finish() {
	b.line.in.work.Queue(func() {
		b.show(b.line.refused == nil)
		b.line.in.arrange()
	})
}

// key lets Escape take back what is not yet written.
func (b *boxes) key(name fyne.KeyName) bool {
	if name != fyne.KeyEscape {
		return false
	}
	b.line.in.work.Drop()
	b.line.in.work.Finish()
	b.line.unwritten = false
	b.show(true)
	b.line.write(b.line.row.Values...)
	return true
}

func (b *boxes) show(fresh bool) {
	row := b.line.row
	b.showing = true
	for i, entry := range b.entries {
		if fresh && !b.line.unwritten && entry.Text != row.Values[i] {
			entry.SetText(row.Values[i])
			if entry.Focused() { // the keyboard came before the value did
				entry.SelectAll()
			}
		}
		if entry.PlaceHolder != row.Hints[i] {
			entry.SetPlaceHolder(row.Hints[i])
		}
		entry.Complete = nil
		if row.Complete != nil {
			entry.Complete = b.complete
		}
	}
	b.showing = false
}

func (b *boxes) complete(text string, cursor int) (found []parts.Suggestion) {
	for _, c := range b.line.row.Complete(text, cursor) {
		found = append(found, parts.Suggestion{Text: c.Text, Detail: c.Detail, From: c.Start, To: c.End})
	}
	return found
}

type check struct {
	line *line
	tick *parts.Tick
}

func newCheck(l *line) *check {
	c := &check{l, parts.NewTick(func(on bool) { l.write(strconv.FormatBool(on)) })}
	c.tick.OnEnter = func() { l.enter(c.tick) }
	return c
}

func (c *check) object() fyne.CanvasObject   { return c.tick }
func (c *check) inputs() []fyne.CanvasObject { return []fyne.CanvasObject{c.tick} }

func (c *check) show(bool) {
	on, mixed := c.line.row.Values[0] == "true", c.line.row.Values[0] == form.Mixed
	if on != c.tick.Checked || mixed != c.tick.Partial {
		c.tick.Checked, c.tick.Partial = on, mixed
		c.tick.Refresh()
	}
}

type choice struct {
	line  *line
	list  *parts.Choice
	frame *fyne.Container
}

func newChoice(l *line) *choice {
	c := &choice{line: l, list: parts.NewChoice(func(option string) { l.write(option) })}
	// The options that the letters pass on their way must not be written: each might take settings away.
	c.list.OnTyped = func(option string) {
		l.in.work.After(parts.LettersPause, func() {
			if slices.Contains(l.row.Options, option) { // a check may have changed them meanwhile
				l.apply([]string{option})
			}
		})
	}
	c.list.OnEnter, c.list.OnDone = func() { l.enter(c.list) }, l.in.work.Settle
	c.frame = parts.Sized(parts.Outlined(c.list), 0, controlHeight)
	return c
}

func (c *choice) object() fyne.CanvasObject   { return c.frame }
func (c *choice) inputs() []fyne.CanvasObject { return []fyne.CanvasObject{c.list} }

func (c *choice) show(bool) {
	row := c.line.row
	if row.Values[0] != c.list.Selected || !slices.Equal(row.Options, c.list.Options) {
		c.list.Selected, c.list.Options = row.Values[0], row.Options
		c.list.Refresh()
	}
}

// slider is a whole number that can be dragged or typed.
type slider struct {
	*boxes
	track *parts.Slider
	both  *fyne.Container
}

func newSlider(l *line) *slider {
	s := &slider{boxes: newBoxes(l), track: parts.NewSlider()}
	s.track.Box = s.entries[0]
	s.track.OnChanged = func(n float64) {
		value := strconv.Itoa(int(n))
		s.showing = true
		s.entries[0].SetText(value)
		s.showing = false
		l.hold(func(edit func()) { l.in.work.After(0, edit) }, value)
	}
	box, track := parts.Sized(s.grid, 38, 0), container.NewThemeOverride(s.track, look.Slider())
	row := container.New(layout.NewBorderLayout(nil, nil, box, nil), box, track) // in the order that Tab takes
	s.both = parts.Sized(row, 0, controlHeight)
	return s
}

func (s *slider) object() fyne.CanvasObject { return s.both }

func (s *slider) inputs() []fyne.CanvasObject { return []fyne.CanvasObject{s.entries[0], s.track} }

func (s *slider) show(fresh bool) {
	row := s.line.row
	s.boxes.show(fresh)
	n, _ := strconv.Atoi(s.entries[0].Text)
	least, most := float64(row.Least), float64(row.Most)
	at := max(least, min(float64(n), most))
	if at != s.track.Value || least != s.track.Min || most != s.track.Max {
		s.track.Min, s.track.Max, s.track.Value = least, most, at
		s.track.Refresh()
	}
}
