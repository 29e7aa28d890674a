package shell

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/test"

	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/form"
	"github.com/repwright/repwright/ui/internal/parts"
	"github.com/repwright/repwright/ui/internal/surface"
)

func TestAConflictShowsBothSidesAndMerges(t *testing.T) {
	r := edited(t)
	r.writeFile("design.yaml", strings.Replace(game, "name: game", "name: theirs", 1))
	r.until("it asks", r.dialogs.Busy)
	sides := shown[*surface.Surface](r)
	if !draws(sides[0], "default: 75") || !draws(sides[1], "+ name: theirs") || draws(sides[1], "health") {
		t.Errorf("the sides show %v and %v", sides[0].Labels(), sides[1].Labels())
	}
	r.tap("Merge")
	r.menu("Save")
	if saved := r.readFile("design.yaml"); !strings.Contains(saved, "default: 75") || !strings.Contains(saved, "name: theirs") {
		t.Errorf("saved\n%s", saved)
	}
}

func draws(s *surface.Surface, text string) bool {
	return slices.ContainsFunc(s.Labels(), func(l surface.Label) bool { return strings.Contains(l.Text, text) })
}

func TestATemplateTakesItsFilesNameInANewFolder(t *testing.T) {
	r := opened(t, game)
	r.pick("New…", "empty")
	r.menu("Save")
	r.tap("New Folder")
	r.enter("net")
	r.enter("racer")
	r.menu("Export…")
	r.tap("Export")
	if exported := r.readFile("net/racer.schema.yaml"); !strings.Contains(exported, "name: racer") {
		t.Errorf("exported\n%s", exported)
	}
}

func TestAMessageMovesNoBox(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	box := input[*parts.Box](r, "Derive", 0)
	box.Take(r.Window.Canvas())
	before := r.app.Driver().AbsolutePositionForObject(box)
	r.work.Apply("", "", form.Edit{Op: form.Set, Place: form.In(r.work.Item(), "when"), Text: "helth > 1"})
	r.settle()
	r.wantWords("When: ")
	if after := r.app.Driver().AbsolutePositionForObject(box); after != before {
		t.Errorf("the box moved from %v to %v", before, after)
	}
}

func TestAnOpenListTakesLettersAndANewBoxTheKeyboard(t *testing.T) {
	r := opened(t, game+"scenarios:\n  s:\n    clients: [a]\n    objects: [{name: p, class: Pawn}]\n")
	r.pick("Go to…", "s.p")
	lists := shown[*parts.Choice](r)
	test.Tap(lists[slices.IndexFunc(lists, func(c *parts.Choice) bool { return c.Selected == "Add…" })])
	r.enter("hea")
	r.enter("42")
	r.wantSound()
	r.wantText("set: {health: 42}")
}

func TestASliderTakesANumber(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	r.Window.Canvas().Focus(input[*parts.Slider](r, "Bits", 1))
	r.typeText("1")
	r.enter("0")
	r.wantText("range: [0, 1023]")
}

func TestEditAsTextNumbersTheFilesLines(t *testing.T) {
	r := opened(t, game)
	r.menu("Edit as Text")
	if labels := r.source.Gutter.Labels(); len(labels) < 3 || labels[0].Text != "13" || labels[2].Text != "15" {
		t.Errorf("the class starts on line 13, and the numbers are %v", labels)
	}
}

func TestTheWindowGoesOnWhileAnEditIsMade(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	parsed := make(chan struct{})
	r.work.Change("Slow", "", func(f *yamledit.File) error {
		<-parsed
		return f.Set(yamledit.Path{"name"}, "slow")
	})
	for label, typed := range map[string]string{"Default": "75", "When": "net.owner", "Doc": "life"} {
		input[*parts.Box](r, label, 0).Take(r.Window.Canvas())
		r.typeText(typed)
	}
	r.Window.Canvas().Unfocus()
	close(parsed)
	r.wantSound()
	r.wantText("name: slow", "default: 75", "when: net.owner", "doc: life")
}
