package parts_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"

	"github.com/repwright/repwright/ui/internal/look"
	"github.com/repwright/repwright/ui/internal/parts"
)

// growing returns a growing box of the given width, which has the keyboard.
func growing(t *testing.T, width float32) *parts.Box {
	test.NewTempApp(t).Settings().SetTheme(look.Theme(look.Dark))
	box := parts.NewGrowingBox()
	box.TextStyle.Monospace = true
	box.OnChanged = func(string) { box.Resize(fyne.NewSize(width, box.MinSize().Height)) }
	window := test.NewTempWindow(t, parts.NewRoot(container.NewWithoutLayout(box)))
	window.Resize(fyne.NewSize(400, 400))
	box.OnChanged("")
	window.Canvas().Focus(box)
	return box
}

func TestAGrowingBoxHoldsExactlyWhatWasTyped(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 1))
		box := growing(t, 70+20*float32(seed))
		var want []rune
		for range 250 {
			if len(want) > 0 && random.IntN(3) == 0 {
				want = want[:len(want)-1]
				box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyBackspace})
			} else {
				want = append(want, []rune("  abcdé.=")[random.IntN(9)])
				box.TypedRune(want[len(want)-1])
			}
			if box.Text != string(want) {
				t.Fatalf("seed %d: holds %q, want %q", seed, box.Text, string(want))
			}
		}
	}
}

func TestAGrowingBoxWrapsButStaysOneLine(t *testing.T) {
	box := growing(t, 120)
	short, submitted := box.MinSize().Height, false
	box.OnSubmitted = func(string) { submitted = true }
	clipboard := test.NewClipboard()
	clipboard.SetContent("net.owner ||\r\nhealth < 10 ||\nnet.demo")
	box.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
	box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if box.Text != "net.owner || health < 10 || net.demo" || !submitted {
		t.Errorf("holds %q; submitted: %v", box.Text, submitted)
	}
	if box.MinSize().Height < 2*short {
		t.Errorf("it grew from %v to only %v", short, box.MinSize().Height)
	}
}

func TestACompletionGoesInOnAnyRow(t *testing.T) {
	box := growing(t, 120)
	box.Complete = func(text string, cursor int) []parts.Suggestion {
		if !strings.HasSuffix(text[:cursor], "he") {
			return nil
		}
		return []parts.Suggestion{{Text: "health", From: cursor - 2, To: cursor}}
	}
	for range 4 {
		test.Type(box, "1 + he")
		box.TypedKey(&fyne.KeyEvent{Name: fyne.KeyTab})
		test.Type(box, " - ")
	}
	if want := strings.Repeat("1 + health - ", 4); box.Text != want {
		t.Errorf("holds %q, want %q", box.Text, want)
	}
}
