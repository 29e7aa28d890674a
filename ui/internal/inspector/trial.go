package inspector

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// trial takes a value through the real pipeline, and shows it at each step.
type trial struct {
	line    *line
	entry   *parts.Box
	steps   [len(steps)]*parts.Text
	tips    [len(steps)]*parts.Tipped
	remark  *parts.Paragraph
	content *fyne.Container
}

var steps = [...][2]string{
	{"Quantized", "The integers that the server keeps and compares."},
	{"On the wire", "The bits of the whole value, in hexadecimal."},
	{"Received", "What the client's code reads."},
	{"Error", "How far that is from the value: a length, or degrees."},
}

func newTrial(l *line) *trial {
	t := &trial{line: l, entry: parts.NewGrowingBox(), remark: parts.NewParagraph("", "")}
	t.entry.TextStyle.Monospace = true
	t.entry.OnEnter = func() { l.enter(t.entry) }
	t.entry.OnChanged = func(string) {
		t.show(false)
		l.in.arrange()
	}
	labelled := func(label, help string, inset float32, content fyne.CanvasObject) fyne.CanvasObject {
		title := parts.Sized(parts.Inset(parts.NewTipped(parts.NewMuted(label), help), inset, 0), labelWidth-theme.Padding(), 0)
		return container.NewBorder(nil, nil, title, nil, content)
	}
	rows := container.New(parts.Rows{Height: 18})
	for i, step := range steps {
		t.steps[i] = parts.NewFigure("")
		t.steps[i].Align, t.steps[i].Shrink = fyne.TextAlignLeading, true
		t.tips[i] = parts.NewTipped(t.steps[i], "")
		rows.Add(labelled(step[0], step[1], indent, t.tips[i]))
	}
	t.content = parts.Frame(labelled(l.row.Label, l.row.Help, 0, parts.AtLeast(t.entry, controlHeight)), rows, t.remark)
	return t
}

func (t *trial) object() fyne.CanvasObject { return t.content }

func (t *trial) inputs() []fyne.CanvasObject {
	return []fyne.CanvasObject{t.entry, t.steps[0], t.steps[1], t.steps[2], t.steps[3], t.remark}
}

func (t *trial) show(fresh bool) {
	if fresh && t.entry.Text != "" {
		t.entry.SetText("")
	}
	results, remark, color := t.run()
	for i, result := range results {
		t.steps[i].SetText(result)
		t.tips[i].Tip = result
	}
	t.remark.Set(remark, color)
}

func (t *trial) run() (results [len(steps)]string, remark string, color fyne.ThemeColorName) {
	work, item := t.line.in.work, t.line.row.Place
	typ := work.File().Type(item)
	if typ == nil {
		return results, "", look.Muted
	}
	sample := work.File().Sample(typ)
	if sample != t.entry.PlaceHolder {
		t.entry.SetPlaceHolder(sample)
	}
	typed := cmp.Or(strings.TrimSpace(t.entry.Text), sample)
	if !json.Valid([]byte(typed)) && !strings.ContainsAny(typed[:1], `[{"-.0123456789`) {
		typed = strconv.Quote(typed) // text and names need no quotes here
	}
	tried, err := work.Try(item, typed)
	if err != nil {
		return results, err.Error(), theme.ColorNameError
	}
	var warnings []string
	for _, w := range tried.Warnings {
		warnings = append(warnings, fmt.Sprintf("%s: %s", w.Name, w.Cause))
	}
	offBy := "not a distance"
	if tried.Error != nil {
		offBy = figure.Number(*tried.Error)
	}
	return [...]string{
		cmp.Or(strings.Trim(fmt.Sprint(tried.Integers), "[]"), "no numbers"),
		fmt.Sprintf("%s  %x", figure.Count(tried.Bits, "bit"), tried.Bytes),
		tidy(jsonvalue.Append(nil, typ, tried.Decoded, tried.Names)),
		offBy,
	}, strings.Join(warnings, "\n"), theme.ColorNameWarning
}

// longNumber matches a string too, so that digits inside one are passed over.
var longNumber = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\d+\.\d{10,}`)

// tidy rounds the noise off JSON's numbers: 801 steps of 0.057 are 45.657000000000004.
func tidy(json []byte) string {
	return longNumber.ReplaceAllStringFunc(string(json), func(text string) string {
		n, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return text
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 10, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	})
}
