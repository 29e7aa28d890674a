package shell

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/surface"
)

// wide is a class as a game's own table has it: many fields, with no ranges yet.
func wide(lineEnd string) string {
	text := "format: 1\nclasses:\n  Player:\n    fields:\n      ammo: {type: int, range: [0, 200]}\n"
	for i := range 12 {
		text += fmt.Sprintf("      origin_%d: float   # axis %[1]d\n", i)
	}
	text += "      speed: float\n  Thing:\n    fields:\n      ammo: int\n"
	return strings.ReplaceAll(text, "\n", lineEnd)
}

// onSheet presses keys with the keyboard in the sheet.
func (r *rig) onSheet(keys ...fyne.KeyName) {
	r.Window.Canvas().Focus(r.sheet.Table.Surface)
	for _, key := range keys {
		r.press(key)
	}
}

func TestManyFieldsAreChangedTogether(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		r := opened(t, wide(lineEnd))
		r.menu("Filter the Sheet")
		r.enter("origin")
		r.menu("Select All")
		r.wantWords("12 fields")
		r.fill("Range", "-4096", "4096")
		r.wantSound()
		want := strings.ReplaceAll(wide(lineEnd), "float   #", "{type: float, range: [-4096, 4096], precision: 0.01}   #")
		if r.text() != want {
			t.Fatalf("the design is\n%q, want\n%q", r.text(), want)
		}
		if r.menu("Undo"); r.text() != wide(lineEnd) {
			t.Errorf("one Undo leaves\n%s", r.text())
		}
	}
}

func TestAValueThatDiffersStaysUntilItIsTypedOver(t *testing.T) {
	r := opened(t, "format: 1\nclasses:\n  A:\n    fields:\n      a: {type: int, range: [1, 10]}\n      b: int\n      c: {type: int, range: [2, 20]}\n")
	r.sheet.Table.OnTapped(chart.Click{Row: 0})
	r.sheet.Table.OnTapped(chart.Click{Row: 2, Modifiers: fyne.KeyModifierShortcutDefault})
	greatest := input[*parts.Box](r, "Range", 1)
	if greatest.Text != "" || greatest.PlaceHolder != form.Mixed {
		t.Errorf("the box holds %q over %q", greatest.Text, greatest.PlaceHolder)
	}
	greatest.Take(r.Window.Canvas())
	r.enter("99")
	r.wantText("a: {type: int, range: [1, 99]}\n      b: int\n      c: {type: int, range: [2, 99]}")
}

func TestTheSheetIsEditedFromTheKeyboard(t *testing.T) {
	r := opened(t, wide("\n"))
	r.onSheet(fyne.KeyHome)
	r.enter("shells")
	r.onSheet(fyne.KeyDown, fyne.KeyRight, fyne.KeyRight)
	r.sheet.Table.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	r.press(fyne.KeyDown)
	r.sheet.Table.KeyUp(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	r.press(fyne.KeyReturn)
	r.enter("-10, 10")
	r.onSheet(fyne.KeyRight, fyne.KeyReturn)
	r.enter("0.5")
	r.onSheet(fyne.KeyEnd, fyne.KeyRight, fyne.KeyReturn)
	r.enter("shells > 0")
	r.onSheet(fyne.KeyLeft, fyne.KeyLeft, fyne.KeyLeft, fyne.KeyReturn)
	r.enter("angle")
	r.wantSound()
	r.wantText("shells: {type: int", "origin_0: {type: float, range: [-10, 10], precision: 0.5}",
		"origin_1: {type: float, range: [-10, 10], precision: 0.5}", "origin_2: float", "speed: {type: angle, when: shells > 0}")

	before := r.text()
	r.onSheet(fyne.KeyReturn)
	r.enter("flaot")
	if r.text() != before || !strings.Contains(r.status.text.Text, `did you mean "float"`) {
		t.Errorf("the status is %q, and the design:\n%s", r.status.text.Text, r.text())
	}
}

func TestItemsAreCopiedCutAndPasted(t *testing.T) {
	r := opened(t, wide("\n"))
	r.sheet.Table.OnTapped(chart.Click{Row: 0})
	r.sheet.Table.OnTapped(chart.Click{Row: 1, Modifiers: fyne.KeyModifierShift})
	r.menu("Cut")
	if got, want := r.app.Clipboard().Content(), "fields:\n  ammo: {type: int, range: [0, 200]}\n  origin_0: float   # axis 0\n"; got != want {
		t.Errorf("the clipboard holds %q", got)
	}
	r.pick("Go to…", "Thing")
	r.menu("Paste")
	r.wantSound()
	r.wantText("    fields:\n      origin_1:", "      ammo: int\n      ammo_copy: {type: int, range: [0, 200]}\n      origin_0: float")
	r.wantWords("2 fields")

	r.pick("Go to…", "Player")
	r.menu("Copy")
	r.menu("Paste")
	r.wantSound()
	r.wantText("      speed: float\n  Player_copy:\n    fields:\n      origin_1: float   # axis 1\n")

	r.app.Clipboard().SetContent("not a design")
	r.menu("Paste")
	r.wantWords("nothing that can go here")
}

func TestAScenariosGroupsAreCopiedAndDeletedTogether(t *testing.T) {
	r := opened(t, game+"scenarios:\n  s:\n    clients: [a, {name: b, count: 2}, c]\n")
	r.pick("Go to…", "s.a")
	r.sheet.Table.OnTapped(chart.Click{Row: 1, Modifiers: fyne.KeyModifierShift})
	r.menu("Copy")
	r.menu("Paste")
	r.wantText("[a, {name: b, count: 2}, a_copy, {name: b_copy, count: 2}, c]")
	r.onSheet(fyne.KeyDelete)
	r.wantText("[a, {name: b, count: 2}, c]")
}

func TestABoxKeepsTheClipboardKeys(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	input[*parts.Box](r, "Default", 0).Take(r.Window.Canvas())
	r.menu("Copy")
	if got := r.app.Clipboard().Content(); got != "100" {
		t.Errorf("the clipboard holds %q", got)
	}
}

func TestAViewIsWorkedFromTheKeyboard(t *testing.T) {
	r := opened(t, game)
	r.untilMeasured("position")
	r.menu("Go to Tick…")
	r.enter("2s")
	r.until("the cursor is there", func() bool { return r.work.Selection.Tick() == 60 })
	r.menu("Costs")
	page, _ := r.tabs.Page().(*surface.Surface)
	r.until("the costs are drawn", func() bool { return draws(page, "position") })
	for r.Window.Canvas().Focused() != page {
		r.menu("Next Panel")
	}
	for range 4 { // past the switches, the heading, the direction and the class
		r.press(fyne.KeyDown)
	}
	for i := 0; i < 6 && r.work.Item().Field() == ""; i++ { // and any rows of overhead
		r.press(fyne.KeyDown)
		r.press(fyne.KeyReturn)
	}
	if r.work.Item().Field() == "" {
		t.Errorf("the selection is %v", r.work.Item())
	}
}
