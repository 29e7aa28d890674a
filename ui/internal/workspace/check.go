package workspace

import (
	"cmp"
	"errors"
	"slices"
	"unicode"

	"github.com/repwright/repwright/internal/codec/pricing"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/form"
)

// Problem is something wrong with the document, and where forms find it.
type Problem struct {
	schema.Problem
	Place  form.Item
	Offset int // in runes into the scalar at Place; -1 when the problem is not inside one
}

// IsError reports whether the problem keeps the design from running.
func (p Problem) IsError() bool { return p.Severity == schema.SeverityError }

// report is what the last check found.
type report struct {
	name, text string // what was checked
	problems   []Problem
	failed     bool

	// The last design without errors.
	schema *schema.Schema
	design *model.Design
	prices *pricing.Book
}

// Problems returns what the last check found, in the file's order, after whatever keeps the design from running.
func (w *Workspace) Problems() []Problem {
	if len(w.faults) == 0 || w.report.failed {
		return w.report.problems
	}
	return slices.Concat(w.faults, w.report.problems)
}

// SetFaults says why a design that has no errors cannot run, such as a trace that cannot be read; nil if it can.
func (w *Workspace) SetFaults(design *model.Design, faults schema.Problems) {
	if design != w.report.design || w.report.text != w.source.Text() { // their lines are those of another text
		faults = nil
	}
	if len(faults) > 0 || len(w.faults) > 0 {
		w.faults = locate(w.source, faults)
		w.tell(Checked)
	}
}

// checkAgain checks a text that has not changed. The result is a new design, so the scenario starts again.
func (w *Workspace) checkAgain() {
	w.report.name = ""
	w.check()
}

// Schema returns the last design without errors, or nil.
func (w *Workspace) Schema() *schema.Schema { return w.report.schema }

// Failed reports whether the last check found an error, so that Schema is of an older text.
func (w *Workspace) Failed() bool { return w.report.failed }

// Current reports whether the last check was of the document as it is now.
func (w *Workspace) Current() bool {
	return w.report.text == w.source.Text() && w.report.name == w.CheckedName()
}

// WhenChecked runs then as soon as Current holds, in place of anything that waited before.
func (w *Workspace) WhenChecked(then func()) {
	w.waiting = then
	if w.Current() {
		w.waiting = nil
		then()
	}
}

// CheckedName returns the path that the design is checked under, which its traces and captures are found from.
func (w *Workspace) CheckedName() string { return cmp.Or(w.doc.Path(), "untitled.yaml") }

// check starts a check unless one is under way; that one starts the next when it ends. So a burst of edits
// costs two checks, and no result is ever shown against another text.
func (w *Workspace) check() {
	if w.checking || w.Current() && w.waiting == nil {
		return
	}
	w.checking = true
	name, text := w.CheckedName(), w.source.Text()
	stopSharing := w.source.Share()
	go func() {
		good, problems := schema.Check(name, []byte(text))
		stopSharing()
		var prices *pricing.Book
		if good != nil {
			w.inputs.Follow(model.Of(good).PlayedFiles()...)
			prices = pricing.New(model.Of(good), w.Extensions.Serializers)
			for _, class := range model.Of(good).Classes {
				_, _ = prices.Class(class) // fills the book here; Cost reports an error where it is shown
			}
		}
		w.Do(func() {
			w.checking = false
			if name != w.CheckedName() || text != w.source.Text() {
				w.check()
				return
			}
			w.report.name, w.report.text, w.report.failed = name, text, good == nil
			w.report.problems, w.faults = locate(w.source, problems), nil
			if good != nil {
				w.report.schema, w.report.design, w.report.prices = good, model.Of(good), prices
			}
			w.tell(Checked)
			if w.waiting != nil {
				w.WhenChecked(w.waiting)
			}
		})
	}()
}

func locate(source *yamledit.File, problems schema.Problems) []Problem {
	located := make([]Problem, len(problems))
	for i, p := range problems {
		place := source.PathAt(p.Line, p.Column)
		located[i] = Problem{p, form.Item(place), -1}
		n := source.Get(place)
		if n == nil || n.Kind != yamldoc.Scalar {
			continue
		}
		text := []rune(n.Value + ".") // the end, where something may be missing, is a place too
		for offset, r := range text {
			line, column := source.Locate(n, offset)
			if unicode.IsSpace(r) || line < p.Line || line == p.Line && column < p.Column {
				continue
			}
			if offset > 0 || line == p.Line && column <= p.Column+1 { // not on the key; a quote may come first
				located[i].Offset = offset
			}
			break
		}
	}
	return located
}

// ErrNoCost says that an item has no bits of its own, or that no design without errors has had it yet.
var ErrNoCost = errors.New("the cost is known once the design has no errors")

// Cost returns the static cost of a class, a call, a struct, a type or any kind of field.
func (w *Workspace) Cost(item form.Item) (wire1.Cost, error) {
	file, prices := w.File(), w.report.prices
	if prices == nil {
		return wire1.Cost{}, ErrNoCost
	}
	field := file.Field(item)
	if field != nil {
		return prices.Field(field)
	}
	t := file.Type(item)
	if t != nil {
		return prices.Type(file.Name(item), t)
	}
	class := file.Design.Class(item.Class())
	if class != nil && len(item) == 2 {
		return prices.Class(class)
	}
	return wire1.Cost{}, ErrNoCost
}

// Try takes a JSON value of an item's type through the pipeline.
func (w *Workspace) Try(item form.Item, json string) (*pricing.Trial, error) {
	t := w.File().Type(item)
	if t == nil {
		return nil, ErrNoCost
	}
	return w.report.prices.Try(w.File().Name(item), t, []byte(json))
}
