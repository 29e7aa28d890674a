package document_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/document"
)

const original = "format: 1 # é\r\nname: a\r\n"

func named(name string) string { return strings.Replace(original, "name: a", "name: "+name, 1) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.WriteFile(path, []byte(content), 0o600))
}

func onDisk(t *testing.T, path string) string {
	t.Helper()
	raw, err := os.ReadFile(path)
	must(t, err)
	return string(raw)
}

func open(t *testing.T, content string, o document.Options) *document.Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "design.yaml")
	write(t, path, content)
	d, err := document.Open(path, o)
	must(t, err)
	t.Cleanup(func() { _ = d.Close() })
	return d
}

func setName(name string) func(*yamledit.File) error {
	return func(f *yamledit.File) error { return f.SetText(yamledit.Path{"name"}, name) }
}

func expect(t *testing.T, d *document.Document, text string, dirty bool) {
	t.Helper()
	if d.Text() != text || d.Dirty() != dirty {
		t.Fatalf("got %q, dirty %v; want %q, dirty %v", d.Text(), d.Dirty(), text, dirty)
	}
}

func refresh(t *testing.T, d *document.Document, want document.Outside) {
	t.Helper()
	if got, err := d.Refresh(); got != want || err != nil {
		t.Fatalf("Refresh gave %v, %v; want %v", got, err, want)
	}
}

func TestUndoAndRedoWalkTheHistory(t *testing.T) {
	d := document.New(original, document.Options{})
	must(t, d.Edit("first", setName("ü")))
	must(t, d.Edit("second", setName("ö")))
	must(t, d.Edit("no change", setName("ö")))
	if label, _ := d.UndoLabel(); label != "second" || !d.Undo() || !d.Undo() || d.Undo() {
		t.Fatalf("the last step is %q, or there are not two", label)
	}
	expect(t, d, original, false)
	d.Redo()
	expect(t, d, named("ü"), true)
	must(t, d.Edit("third", setName("c")))
	if _, ok := d.RedoLabel(); ok {
		t.Error("a new edit left something to redo")
	}
}

func TestAnEditThatFailsHalfWayChangesNothing(t *testing.T) {
	d := document.New(original, document.Options{})
	err := d.Edit("two", func(f *yamledit.File) error { return errors.Join(setName("b")(f), f.Move(yamledit.Path{"absent"}, 0)) })
	if expect(t, d, original, false); err == nil || d.Undo() {
		t.Errorf("got %v, or a step to undo", err)
	}
}

func TestTypingIsOneStepUntilAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := document.New(original, document.Options{})
		for _, name := range []string{"ab", "abc", "abcd", "abcde"} {
			if name == "abcd" {
				time.Sleep(time.Minute)
			}
			must(t, d.Type("name", "Rename", setName(name)))
		}
		d.Undo()
		expect(t, d, named("abc"), true)
		d.Undo()
		expect(t, d, original, false)
	})
}

func TestSavingKeepsTheEncoding(t *testing.T) {
	for _, encoding := range []textfile.Encoding{textfile.UTF8, textfile.UTF8BOM, textfile.UTF16LE, textfile.Windows1252} {
		before, _ := encoding.Encode(original)
		after, _ := encoding.Encode(named("b"))
		d := open(t, string(before), document.Options{})
		must(t, d.Edit("", setName("b")))
		must(t, d.Save())
		if expect(t, d, named("b"), false); onDisk(t, d.Path()) != string(after) {
			t.Errorf("%v: saved %q", encoding, onDisk(t, d.Path()))
		}
	}
}

func TestAFailedSaveLosesNothing(t *testing.T) {
	d := open(t, original, document.Options{})
	path := d.Path()
	must(t, d.Edit("", setName("b")))
	must(t, os.Chmod(path, 0o400))
	if err := d.Save(); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("Save gave %v", err)
	}
	if err := d.SaveAs(filepath.Join(t.TempDir(), "absent", "x.yaml")); err == nil || !strings.Contains(err.Error(), "does not exist") {
		t.Errorf("SaveAs gave %v", err)
	}
	if expect(t, d, named("b"), true); d.Path() != path || onDisk(t, path) != original {
		t.Error("the file or the path changed")
	}
}

func TestSaveAsKeepsTracesReachable(t *testing.T) {
	const design = "scenarios:\n  s:\n    objects:\n      - {trace: {file: @a.csv}}\n      - {trace: '@b.csv'} # short\n      - {name: c}\n"
	d := open(t, strings.ReplaceAll(design, "@", "data/"), document.Options{})
	below := filepath.Join(filepath.Dir(d.Path()), "below")
	must(t, os.Mkdir(below, 0o700))
	must(t, d.SaveAs(filepath.Join(below, "copy.yaml")))
	if expect(t, d, strings.ReplaceAll(design, "@", "../data/"), false); onDisk(t, d.Path()) != d.Text() {
		t.Errorf("saved %q", onDisk(t, d.Path()))
	}
}

func TestAnOutsideChangeReloadsACleanDocument(t *testing.T) {
	d := open(t, original, document.Options{})
	refresh(t, d, document.Unchanged)
	write(t, d.Path(), named("theirs"))
	refresh(t, d, document.Reloaded)
	expect(t, d, named("theirs"), false)
	must(t, os.Remove(d.Path()))
	refresh(t, d, document.Removed)
	refresh(t, d, document.Unchanged)
	expect(t, d, named("theirs"), true)
	write(t, d.Path(), named("again"))
	refresh(t, d, document.Reloaded)
	expect(t, d, named("again"), false)
}

func TestChangesOnBothSidesAreLeftToTheUser(t *testing.T) {
	d := open(t, original, document.Options{})
	must(t, d.Edit("", setName("mine")))
	write(t, d.Path(), named("theirs"))
	refresh(t, d, document.Conflict)
	if err := d.Save(); !errors.Is(err, document.ErrChangedOutside) || onDisk(t, d.Path()) != named("theirs") {
		t.Fatalf("Save gave %v", err)
	}
	must(t, d.Reload())
	d.Undo()
	expect(t, d, named("mine"), true)

	write(t, d.Path(), named("theirs again"))
	sides, err := d.Sides()
	must(t, err)
	d.KeepMine(sides)
	if must(t, d.Save()); onDisk(t, d.Path()) != named("mine") {
		t.Errorf("saved %q", onDisk(t, d.Path()))
	}
}

func TestWatchOutlivesEditorsThatSaveByRenaming(t *testing.T) {
	d := open(t, original, document.Options{})
	changed := make(chan struct{}, 16)
	d.Watch(func() { changed <- struct{}{} })
	must(t, d.SaveAs(filepath.Join(t.TempDir(), "elsewhere.yaml")))
	for _, name := range []string{"b", "c"} {
		must(t, os.Rename(d.Path(), d.Path()+"~"))
		write(t, d.Path(), named(name))
		for d.Text() != named(name) {
			select {
			case <-changed:
				_, _ = d.Refresh()
			case <-time.After(time.Minute):
				t.Fatalf("the change to %s went unnoticed", name)
			}
		}
	}
}

func TestUnsavedWorkIsKeptWithoutAnyClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o, afterCrash := document.Options{RecoveryDir: t.TempDir()}, document.Options{RecoveryDir: t.TempDir()}
		d := open(t, original, o)
		must(t, d.Edit("", setName("b")))
		time.Sleep(time.Second)
		if found := document.Recoverable(o.RecoveryDir); len(found) != 0 {
			t.Fatal("the work of an open document is offered to another")
		}
		must(t, os.CopyFS(afterCrash.RecoveryDir, os.DirFS(o.RecoveryDir))) // a kill leaves the files, and no lock
		write(t, filepath.Join(afterCrash.RecoveryDir, "cut.unsaved"), `{"text": "form`)
		found := document.Recoverable(afterCrash.RecoveryDir)
		if len(found) != 1 || found[0].Path != d.Path() {
			t.Fatalf("found %+v", found)
		}
		restored := found[0].Restore(afterCrash)
		expect(t, restored, named("b"), true)
		restored.Undo()
		expect(t, restored, original, false)
		if must(t, restored.Close()); len(document.Recoverable(afterCrash.RecoveryDir)) != 0 {
			t.Error("the work is offered again")
		}
	})
}

func TestRecoveredWorkDoesNotOverwriteANewerFile(t *testing.T) {
	o := document.Options{RecoveryDir: t.TempDir()}
	d := open(t, original, o)
	must(t, d.Edit("", setName("mine")))
	must(t, d.Close())
	write(t, d.Path(), named("newer"))
	restored := document.Recoverable(o.RecoveryDir)[0].Restore(o)
	expect(t, restored, named("mine"), true)
	refresh(t, restored, document.Conflict)
	must(t, restored.Discard())
	if left, _ := os.ReadDir(o.RecoveryDir); len(left) != 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestABrokenRecoveryDirectoryIsReported(t *testing.T) {
	notAFolder := filepath.Join(t.TempDir(), "file")
	write(t, notAFolder, "")
	d := document.New(original, document.Options{RecoveryDir: notAFolder})
	must(t, d.Edit("", setName("b")))
	if d.Close() == nil || d.RecoveryErr() == nil {
		t.Error("no error")
	}
}
