package shell

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"github.com/repwright/repwright/ui/internal/chart"
	"github.com/repwright/repwright/ui/internal/parts"
)

func TestRangePrecisionAndBitsMoveTogether(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Position")
	bits := input[*parts.Box](r, "Bits", 0)
	if r.fill("Precision", "0.5"); bits.Text != "12" {
		t.Errorf("2,049 steps take %s bits", bits.Text)
	}
	input[*parts.Slider](r, "Bits", 1).SetValue(8)
	r.wantSound()
	if precision := input[*parts.Box](r, "Precision", 0).Text; precision != "4.1" || r.cell("Position", bitsColumn) != "24" {
		t.Errorf("8 bits give a precision of %s and cost %s", precision, r.cell("Position", bitsColumn))
	}
}

func TestAClientValueIsFoundAsExpressionsWriteIt(t *testing.T) {
	r := opened(t, "format: 1\nclient: {team: int}\nclasses: {Pawn: {fields: {team: int}}}\n")
	if r.pick("Go to…", "client.team"); !slices.Equal(r.work.Item(), []string{"client", "team"}) {
		t.Errorf("the selection is %v", r.work.Item())
	}
}

func TestATriedValueShowsEachStep(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.position")
	r.fill("Try a value", "[1.234, 0, 600]")
	var steps []string
	for i := 1; i <= 3; i++ {
		steps = append(steps, input[*parts.Text](r, "Try a value", i).Text)
	}
	if steps[0] != "123 0 51200" || !strings.HasPrefix(steps[1], "51 bits") || steps[2] != "[1.23,0,512]" {
		t.Errorf("the steps are %q", steps)
	}
	r.wantWords("clamped")
	if r.work.Document().Dirty() {
		t.Error("trying a value changed the design")
	}
	r.fill("Precision", "0.057")
	r.fill("Try a value", "[45.66, 0, 0]")
	r.wantWords("[45.657,0,0]")
}

func TestARenameReachesExpressionsAndIsOneUndo(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	r.menu("Rename")
	r.enter("life")
	r.wantSound()
	if want := strings.ReplaceAll(game, "health", "life"); r.text() != want {
		t.Fatalf("got\n%s", r.text())
	}
	if r.work.Item().Field() != "life" {
		t.Errorf("the selection is %v", r.work.Item())
	}
	if r.menu("Undo"); r.text() != game {
		t.Errorf("after Undo:\n%s", r.text())
	}
	r.menu("Redo")
	r.wantText("life > 0")
}

func TestARefusedNameIsExplainedAndEscapeTakesItBack(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	r.menu("Rename")
	r.enter("team")
	if !strings.Contains(r.message("Name"), "team") || r.text() != game {
		t.Fatalf("the message is %q, and the design\n%s", r.message("Name"), r.text())
	}
	r.press(fyne.KeyEscape)
	if name := input[*parts.Box](r, "Name", 0).Text; name != "health" || r.message("Name") != "" {
		t.Errorf("the name is %q, with the message %q", name, r.message("Name"))
	}
}

func TestDeletingSomethingInUseSaysWhere(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	r.menu("Delete")
	r.wantWords("Pawn.order, line 20")
	if r.tap("Cancel"); r.text() != game {
		t.Fatal("Cancel deleted it")
	}
	r.pick("Go to…", "Pawn.order")
	r.menu("Delete") // nothing uses it, so there is no question
	if r.wantSound(); strings.Contains(r.text(), "order") || r.work.Item().Field() != "team" {
		t.Errorf("%v is selected in\n%s", r.work.Item(), r.text())
	}
}

func TestTickingAndUntickingLeavesNoTrace(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.team")
	test.Tap(input[*parts.Tick](r, "Notify", 0))
	r.wantText("team: {type: Team, notify: true}")
	if test.Tap(input[*parts.Tick](r, "Notify", 0)); r.text() != game {
		t.Errorf("got\n%s", r.text())
	}
}

func TestTheOutlineIsWorkedWithTheKeyboard(t *testing.T) {
	r := opened(t, game)
	r.Window.Canvas().Focus(r.outline)
	for _, key := range []fyne.KeyName{fyne.KeyRight, fyne.KeyDown, fyne.KeyDown} {
		r.press(key)
	}
	if r.work.Item().Field() != "health" {
		t.Fatalf("%v is selected", r.work.Item())
	}
	r.menu("Move Up")
	if names := r.outline.Names(); !slices.Equal(names[2:5], []string{"Pawn", "health", "position"}) {
		t.Errorf("the outline is %v", names)
	}
}

func TestAFileThatIsNotYAMLOpensAndIsMended(t *testing.T) {
	r := opened(t, strings.Replace(game, "      team: Team", "      team: [Team", 1))
	if r.tabNames[r.tabs.Chosen()] != problemsTab || r.problems.table.Len() == 0 {
		t.Fatal("the problems are not shown")
	}
	r.problems.table.OnTapped(chart.Click{})
	if r.tabNames[r.tabs.Chosen()] != sourceTab {
		t.Fatal("the problem does not lead to the source")
	}
	r.menu("Edit as Text")
	r.source.Entry.SetText(strings.Replace(r.source.Entry.Text, "[Team", "Team", 1))
	r.wantSound()
	r.press(fyne.KeyEscape)
	if r.text() != game || !slices.Contains(r.outline.Names(), "Pawn") {
		t.Errorf("the outline is %v for\n%s", r.outline.Names(), r.text())
	}
}

func TestAProblemLeadsToItsBox(t *testing.T) {
	r := opened(t, strings.Replace(game, "precision: 0.01", "precision: fine", 1))
	r.problems.table.OnTapped(chart.Click{})
	if r.message("Precision") == "" {
		t.Errorf("the form of %v has no message at the precision", r.work.Item())
	}
	r.enter("0.01")
	if r.wantSound(); r.text() != game {
		t.Errorf("got\n%s", r.text())
	}
}

func TestTheSourceFollowsTheSelectionAndEditsJustThatItem(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.team")
	r.menu("Edit as Text")
	if r.source.Entry.Text != "      team: Team" {
		t.Fatalf("the entry holds %q", r.source.Entry.Text)
	}
	for _, text := range []string{"      team: Team\n      alive: bo", "      team: Team\n      alive: bool"} {
		r.source.Entry.SetText(text)
		r.settle()
	}
	r.press(fyne.KeyEscape)
	if want := strings.Replace(game, "      team: Team\n", "      team: Team\n      alive: bool\n", 1); r.text() != want {
		t.Errorf("got\n%s", r.text())
	}
}

func TestTunedSettingsAreAcceptedOneByOne(t *testing.T) {
	r := opened(t, game+"scenarios:\n  s:\n    duration: 4s\n    clients: [a]\n    objects: [{name: p, class: Pawn, count: 20, move: orbit}]\n")
	before := r.text()
	r.menu("Tune…")
	r.tap("Accept")
	r.tap("Close")
	r.wantSound()
	r.wantText("fitted:", "# What the others may not know.")
	if r.menu("Undo"); r.text() != before {
		t.Errorf("after Undo:\n%s", r.text())
	}
}

func TestAFormIsFilledInFromTheKeyboard(t *testing.T) {
	r := opened(t, game)
	r.pick("Add…", "field")
	r.typeText("speed")
	r.tab(2)
	r.typeText("flo") // by way of flags
	r.tab(1)
	r.typeText("0")
	r.tab(1)
	r.typeText("40")
	r.tab(1)
	r.typeText("0.5") // over the precision that came with the range
	r.wantSound()
	r.wantText("speed: {type: float, range: [0, 40], precision: 0.5}")
}

func TestANewScenarioRunsAtOnceWithViewsAndChanges(t *testing.T) {
	r := opened(t, game+"scenarios:\n  first: {duration: 1s, clients: [a]}\n")
	r.pick("Add…", "scenario")
	r.enter("second")
	r.wantSound()
	r.wantText("view: pawn", "clamp(health + rand(-10, 10), 0, 100)")
	r.until("it runs", func() bool { return r.views.Scenario() == "second" })
	r.pick("Go to…", "Pawn.position")
	r.untilMeasured("position")
}

func TestASavingUnderATightBudgetIsAShareOfWhatIsWanted(t *testing.T) {
	r := opened(t, game+"scenarios:\n  s:\n    duration: 2s\n    clients: [{name: a, budget: 4kbit}]\n"+
		"    objects: [{name: p, class: Pawn, count: 60, move: orbit}]\n")
	r.menu("Tune…")
	r.tap("Accept All")
	r.wantWords("wants to send")
	savings := 0
	for _, text := range shown[*parts.Text](r) {
		if percent, err := strconv.ParseFloat(strings.TrimSuffix(text.Text, "%"), 64); err == nil {
			if savings++; percent <= -100 || percent > 0 {
				t.Errorf("a saving of %s", text.Text)
			}
		}
	}
	if savings == 0 || r.button("Accept All") != nil {
		t.Errorf("%d savings are shown, or Accept All has left some", savings)
	}
}

func TestAClassesNewSettingsGoAboveItsFieldsAndLeaveNoTrace(t *testing.T) {
	r := opened(t, game)
	r.fill("Rate", "10")
	r.fill("Within", "50")
	r.wantText("  Pawn:\n    rate: 10\n    relevance:\n      within: 50\n    fields:\n")
	r.fill("Rate", "")
	if r.fill("Within", ""); r.text() != game {
		t.Errorf("got\n%s", r.text())
	}
}
