package shell

import (
	"errors"
	"os"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/ui/internal/parts"
)

// edited returns an editor with an unsaved change.
func edited(t *testing.T) *rig {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	r.fill("Default", "75")
	return r
}

func TestWorkIsNotLostWithoutAQuestion(t *testing.T) {
	r := edited(t)
	r.writeFile("other.yaml", "format: 1\nname: other\n")
	drop := func() { r.dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(r.path("other.yaml"))}) }
	for _, leave := range []func(){drop, func() { r.menu("Quit") }, func() { r.pick("New…", "empty") }} {
		leave()
		r.wantWords("Save your changes?")
		r.press(fyne.KeyEscape)
		r.wantText("default: 75")
	}
	drop()
	r.tap("Save")
	r.wantText("name: other")
	if !strings.Contains(r.readFile("design.yaml"), "default: 75") {
		t.Error("the change was not saved")
	}
	if recent := r.recent(); len(recent) != 2 || recent[0] != r.path("other.yaml") {
		t.Errorf("the recent files are %v", recent)
	}
}

func TestChangesOnBothSidesAreTheUsersToSettle(t *testing.T) {
	r := edited(t)
	theirs := strings.Replace(game, "name: game", "name: theirs", 1)
	r.writeFile("design.yaml", theirs)
	r.tap("Decide Later")
	r.menu("Save")
	if r.tap("Decide Later"); r.readFile("design.yaml") != theirs {
		t.Fatal("the other program's change was overwritten")
	}
	r.writeFile("design.yaml", theirs+"\n")
	r.tap("Reload")
	r.wantText("name: theirs")
	r.menu("Undo")
	r.wantText("default: 75")
}

func TestUnsavedWorkIsOfferedAtTheNextStart(t *testing.T) {
	first := edited(t)
	if err := first.Close(); err != nil {
		t.Fatal(err)
	}
	r := newRigIn(t, first.dir)
	r.Start("")
	r.tap("Recover")
	r.wantText("default: 75")
	if r.menu("Save"); !strings.Contains(r.readFile("design.yaml"), "default: 75") {
		t.Error("the recovered work did not go to its own file")
	}
}

func TestAFailedSaveSaysWhyAndLosesNothing(t *testing.T) {
	r := edited(t)
	if err := os.Chmod(r.path("design.yaml"), 0o400); err != nil {
		t.Fatal(err)
	}
	r.menu("Save")
	r.wantWords("read-only")
	r.tap("Save As…")
	r.enter("copy")
	if r.readFile("design.yaml") != game || r.readFile("copy.yaml") != r.text() {
		t.Error("the files are not as they should be")
	}
}

func TestChoosingAFileToReplaceLeavesItWholeUntilConfirmed(t *testing.T) {
	r := opened(t, game)
	r.writeFile("precious.yaml", "mine")
	r.menu("Save As…")
	r.enter("precious.yaml")
	if r.tap("Cancel"); r.readFile("precious.yaml") != "mine" {
		t.Error("the file was touched")
	}
}

func TestAnExportNeverReplacesTheDesign(t *testing.T) {
	r := opened(t, game)
	r.menu("Export…")
	box, _ := r.Window.Canvas().Focused().(*parts.Box)
	box.SetText("design.yaml")
	r.tap("Export")
	if r.wantWords("the design itself"); r.readFile("design.yaml") != game {
		t.Error("the design was replaced")
	}
}

func TestADesignWithErrorsIsNotExported(t *testing.T) {
	r := opened(t, game)
	r.pick("Go to…", "Pawn.health")
	input[*parts.Box](r, "Default", 0).Take(r.Window.Canvas())
	r.typeText("lots")
	r.menu("Export…") // before the check has seen it
	r.tap("Show Problems")
}

func TestEachFormatIsExportedAsTheLibraryWritesIt(t *testing.T) {
	r := opened(t, game)
	goSource, goErr := export.Go(r.running, export.GoOptions{Package: "gamenet"})
	typeScript, typeScriptErr := export.TypeScript(r.running)
	cSharp, cSharpErr := export.CSharp(r.running, export.CSharpOptions{})
	if err := errors.Join(goErr, typeScriptErr, cSharpErr); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		format, file string
		want         []byte
	}{
		{"Go source", "design.go", goSource},
		{"TypeScript client", "design.ts", typeScript},
		{"C# client", "design.cs", cSharp},
		{"YAML schema", "design.schema.yaml", export.YAML(r.running)},
	} {
		r.menu("Export…")
		shown[*parts.Choice](r)[0].SetSelected(c.format)
		if r.tap("Export"); r.readFile(c.file) != string(c.want) {
			t.Errorf("%s differs", c.file)
		}
	}
}

func TestSavingIntoAMissingFolderOffersToMakeIt(t *testing.T) {
	r := opened(t, game)
	r.menu("Save As…")
	r.enter("net/v2/game")
	if r.tap("Make It"); r.readFile("net/v2/game.yaml") != game {
		t.Error("the copy differs")
	}
}
