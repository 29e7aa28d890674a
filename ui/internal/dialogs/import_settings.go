package dialogs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/text/argument"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/internal/parts"
)

// The options of a picker, beside its own.
const (
	guessed = "(guess)"
	nothing = "(none)"
)

// importSettings is the pickers and boxes that correct the importer's guesses.
type importSettings struct {
	content fyne.CanvasObject

	time, id, position           []*parts.Choice // a picker for each column that it may take
	timeUnit, up, angles, mark   *parts.Choice
	frameRate, tickRate, header  *parts.Box
	leaveAfter, className, added *parts.Box
	lastHeader                   string
}

func newImportSettings(h *Host, changed func()) *importSettings {
	form := container.New(layout.NewFormLayout())
	row := func(label string, inputs ...fyne.CanvasObject) {
		form.Add(parts.NewMuted(label))
		form.Add(container.NewGridWithColumns(len(inputs), inputs...))
	}
	picker := func(options ...string) *parts.Choice {
		choice := h.choice(options...)
		choice.OnChanged = func(string) { changed() }
		return choice
	}
	words := func(label string, options ...string) *parts.Choice {
		choice := picker(append([]string{guessed}, slices.DeleteFunc(slices.Clone(options), func(o string) bool { return o == "auto" })...)...)
		row(label, parts.Outlined(choice))
		return choice
	}
	columns := func(labels ...string) (choices []*parts.Choice) {
		for i, label := range labels {
			choices = append(choices, picker(leadingOptions(i)...))
			row(label, parts.Outlined(choices[i]))
		}
		return choices
	}
	box := func(label, hint string) *parts.Box {
		b := h.box()
		b.SetPlaceHolder(hint)
		b.OnChanged = func(string) { changed() }
		row(label, b)
		return b
	}
	choices := func(key string) []string { return keys.Trace.Key(key, "").Holds.Choices }

	s := &importSettings{content: container.NewVScroll(form)}
	s.time = columns("Time or date", "Time of day")
	s.timeUnit = words("Time unit", choices("time_unit")...)
	s.frameRate = box("Frame rate", "if the time counts frames")
	s.tickRate = box("Tick rate", guessed)
	s.id = columns("Id", "Second id")
	s.leaveAfter = box("Leave after", "such as 500ms; 0 for never")
	s.position = columns("Position x", "Position y", "Position z")
	s.up = words("Up", choices("up")...)
	s.angles = words("Angles", argument.AngleUnits()...)
	s.added = box("Fields", "aim:rotator=P,Y,R; hp=Life")
	s.className = box("Class", "Body")
	s.header = box("Header line", guessed)
	s.mark = words("Decimal mark", choices("decimal")...)
	return s
}

// leadingOptions returns what stands before the columns in the n-th picker of a setting.
func leadingOptions(n int) []string {
	if n == 0 {
		return []string{guessed, nothing}
	}
	return []string{nothing}
}

// offer puts the file's columns into the pickers.
func (s *importSettings) offer(columns []loopback.ImportColumn) {
	for _, pickers := range [][]*parts.Choice{s.time, s.id, s.position} {
		for n, picker := range pickers {
			picker.Options = leadingOptions(n)
			for _, column := range columns {
				picker.Options = append(picker.Options, column.Name)
			}
		}
	}
}

// headerChanged reports whether the header line is another than at the last call.
func (s *importSettings) headerChanged() bool {
	changed := s.header.Text != s.lastHeader
	s.lastHeader = s.header.Text
	return changed
}

// picked returns the columns that a setting's pickers name, or nil if the first leaves them to be guessed.
func picked(pickers []*parts.Choice) (names []string) {
	switch pickers[0].Selected {
	case guessed:
		return nil
	case nothing:
		return []string{loopback.NoColumn}
	}
	for _, picker := range pickers {
		if picker.Selected != nothing {
			names = append(names, picker.Selected)
		}
	}
	return names
}

func word(picker *parts.Choice) string { return strings.TrimPrefix(picker.Selected, guessed) }

// typed returns what a box holds, or nil if it is empty.
func typed[T any](box *parts.Box, what string, parse func(string) (T, error)) (*T, error) {
	text := strings.TrimSpace(box.Text)
	if text == "" {
		return nil, nil
	}
	value, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%q is not %s", text, what)
	}
	return &value, nil
}

func (s *importSettings) options() (loopback.ImportOptions, error) {
	o := loopback.ImportOptions{
		Time: picked(s.time), ID: picked(s.id), Position: picked(s.position), Class: strings.TrimSpace(s.className.Text),
		TimeUnit: word(s.timeUnit), Up: word(s.up), Angles: word(s.angles), Decimal: word(s.mark),
	}
	for text := range strings.SplitSeq(s.added.Text, ";") {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		field, err := argument.ParseField(text)
		if err != nil {
			return o, err
		}
		o.Fields = append(o.Fields, loopback.ImportField(field))
	}
	frameRate, frameErr := typed(s.frameRate, "a frame rate", func(text string) (float64, error) { return strconv.ParseFloat(text, 64) })
	if frameRate != nil {
		o.FrameRate = *frameRate
	}
	tickRate, tickErr := typed(s.tickRate, "a whole tick rate", strconv.Atoi)
	if tickRate != nil {
		o.TickRate = *tickRate
	}
	var leaveErr, headerErr error
	o.LeaveAfter, leaveErr = typed(s.leaveAfter, "a time such as 500ms", time.ParseDuration)
	o.Header, headerErr = typed(s.header, "a line's number", strconv.Atoi)
	return o, cmp.Or(frameErr, tickErr, leaveErr, headerErr)
}
