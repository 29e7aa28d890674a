package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/parts"
)

// rig is an editor on Fyne's test driver. The test's goroutine is its UI goroutine.
type rig struct {
	*Shell
	t   testing.TB
	dir string

	mutex  sync.Mutex
	queued []func()
}

func newRig(t testing.TB) *rig { return newRigIn(t, t.TempDir()) }

func newRigIn(t testing.TB, dir string) *rig {
	r := &rig{t: t, dir: dir}
	r.Shell = New(test.NewTempApp(t), Options{StateDir: filepath.Join(dir, "state"), Do: func(fn func()) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.queued = append(r.queued, fn)
	}})
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

// opened returns an editor on a file with the given text.
func opened(t testing.TB, text string) *rig {
	r := newRig(t)
	r.writeFile("design.yaml", text)
	r.Start(r.path("design.yaml"))
	r.settle()
	return r
}

func (r *rig) path(name string) string { return filepath.Join(r.dir, name) }

func (r *rig) writeFile(name, text string) {
	r.t.Helper()
	if err := os.WriteFile(r.path(name), []byte(text), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) readFile(name string) string {
	r.t.Helper()
	data, err := os.ReadFile(r.path(name))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(data)
}

// until runs what the background asks for, until a condition holds.
func (r *rig) until(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(200 * time.Microsecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting until %s; the status is %q, and the design:\n%s", what, r.status.text.Text, r.text())
		}
		r.mutex.Lock()
		queued := r.queued
		r.queued = nil
		r.mutex.Unlock()
		for _, fn := range queued {
			fn()
		}
	}
}

// settle waits until what was typed is in the document, and that is checked.
func (r *rig) settle() {
	r.t.Helper()
	r.until("the design is checked", func() bool { return !r.work.Holding() && r.work.Current() })
}

func (r *rig) text() string {
	r.work.Finish()
	return r.work.Document().Text()
}

func (r *rig) wantText(parts ...string) {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.text(), part) {
			r.t.Fatalf("the design lacks %q:\n%s", part, r.text())
		}
	}
}

func (r *rig) wantSound() {
	r.t.Helper()
	if r.settle(); r.work.Failed() {
		r.t.Fatalf("the design has errors: %v\n%s", r.work.Problems(), r.text())
	}
}

// menu chooses an item of the menu bar.
func (r *rig) menu(label string) {
	r.t.Helper()
	for _, m := range r.Window.MainMenu().Items {
		if i := slices.IndexFunc(m.Items, func(item *fyne.MenuItem) bool {
			return item.Label == label || strings.HasPrefix(item.Label, label+"  ")
		}); i >= 0 {
			m.Items[i].Action()
			r.work.Finish()
			return
		}
	}
	r.t.Fatalf("no menu has %q", label)
}

// typeText types into whatever has the keyboard.
func (r *rig) typeText(text string) {
	r.t.Helper()
	focused := r.Window.Canvas().Focused()
	if focused == nil {
		r.t.Fatalf("nothing has the keyboard for %q", text)
	}
	for _, c := range text {
		r.Window.Canvas().Focused().TypedRune(c)
	}
}

func (r *rig) press(key fyne.KeyName) {
	defer r.work.Finish()
	if focused := r.Window.Canvas().Focused(); focused != nil {
		focused.TypedKey(&fyne.KeyEvent{Name: key})
	} else {
		r.Window.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: key})
	}
}

// tab presses Tab as the desktop driver does.
func (r *rig) tab(times int) {
	for range times {
		if focused, ok := r.Window.Canvas().Focused().(fyne.Tabbable); ok && focused.AcceptsTab() {
			r.press(fyne.KeyTab)
		} else {
			r.Window.Canvas().FocusNext()
			r.work.Finish()
		}
	}
}

// enter types text and presses Return.
func (r *rig) enter(text string) {
	r.t.Helper()
	r.typeText(text)
	r.press(fyne.KeyReturn)
}

func (r *rig) pick(menu, option string) {
	r.t.Helper()
	r.menu(menu)
	r.enter(option)
	r.settle()
}

func input[T fyne.CanvasObject](r *rig, label string, index int) T {
	r.t.Helper()
	inputs, _ := r.inspector.Inputs(label)
	if index >= len(inputs) {
		r.t.Fatalf("the form of %v has no input %d for %q", r.work.Item(), index, label)
	}
	found, ok := inputs[index].(T)
	if !ok {
		r.t.Fatalf("the input for %q is a %T", label, inputs[index])
	}
	return found
}

// fill types over the entries of a row of the form.
func (r *rig) fill(label string, values ...string) {
	r.t.Helper()
	for i, value := range values {
		input[*parts.Box](r, label, i).Take(r.Window.Canvas())
		r.press(fyne.KeyBackspace)
		r.typeText(value)
	}
	r.Window.Canvas().Unfocus()
	r.settle()
}

func (r *rig) choose(label, option string) {
	r.t.Helper()
	list := input[*parts.Choice](r, label, 0)
	if !slices.Contains(list.Options, option) {
		r.t.Fatalf("%s offers %v, not %q", label, list.Options, option)
	}
	list.SetSelected(option)
	r.settle()
}

func (r *rig) message(label string) string {
	_, message := r.inspector.Inputs(label)
	return message
}

// shown returns the visible objects of a type in the top dialog, or else in the window.
func shown[T fyne.CanvasObject](r *rig) (found []T) {
	var walk func(fyne.CanvasObject)
	walk = func(o fyne.CanvasObject) {
		if !o.Visible() {
			return
		}
		if t, ok := o.(T); ok {
			found = append(found, t)
		}
		var children []fyne.CanvasObject
		switch o := o.(type) {
		case *fyne.Container:
			children = o.Objects
		case *container.Scroll:
			children = []fyne.CanvasObject{o.Content}
		case fyne.Widget:
			children = test.WidgetRenderer(o).Objects()
		}
		for _, child := range children {
			walk(child)
		}
	}
	if top := r.Window.Canvas().Overlays().Top(); top != nil {
		walk(top)
	} else {
		walk(r.Window.Content())
	}
	return found
}

// button returns the first button of that name that can be pressed, or nil.
func (r *rig) button(name string) *widget.Button {
	buttons := shown[*widget.Button](r)
	if i := slices.IndexFunc(buttons, func(b *widget.Button) bool { return b.Text == name && !b.Disabled() }); i >= 0 {
		return buttons[i]
	}
	return nil
}

func (r *rig) tap(name string) {
	r.t.Helper()
	r.until("there is a button "+name, func() bool { return r.button(name) != nil })
	test.Tap(r.button(name))
	r.work.Finish()
}

// wantWords checks that the top dialog says something.
func (r *rig) wantWords(words string) {
	r.t.Helper()
	var all []string
	for _, p := range shown[*parts.Paragraph](r) {
		all = append(all, p.String())
	}
	for _, t := range shown[*parts.Text](r) {
		all = append(all, t.Text)
	}
	if text := strings.Join(all, "\n"); !strings.Contains(text, words) {
		r.t.Fatalf("want %q on screen, which says:\n%s", words, text)
	}
}

// The columns of the sheet.
const (
	bitsColumn = "Bits"
	kbpsColumn = "kbit/s"
)

// cell returns what the sheet shows for an item.
func (r *rig) cell(name, title string) string {
	column := slices.IndexFunc(r.sheet.Table.Columns, func(c chart.Column) bool { return c.Title == title })
	for i := r.sheet.Table.Len() - 1; i >= 0; i-- { // new fields are last, and each row is made on demand
		if row := r.sheet.Table.Row(i); row[0].Text == name {
			return row[column].Text
		}
	}
	return ""
}

func (r *rig) untilMeasured(name string) {
	r.t.Helper()
	r.until(name+" is measured", func() bool { return strings.Trim(r.cell(name, kbpsColumn), "0.") != "" })
}
