//go:build cgo && linux

package ui_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/ui"
	"github.com/repwright/repwright/ui/cli"
)

// asProgram makes the test binary the program itself, since a window needs the main goroutine.
const asProgram = "REPWRIGHT_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Run(context.Background(), cli.Options{Args: os.Args[1:], Editor: ui.Run}))
	}
	os.Exit(m.Run())
}

const design = `# Kept as it is.
format: 1
classes:
  Pawn:
    fields:
      position: {type: vec3, range: [-100, 100], precision: 0.1}
      health: int   # renamed by the test
      hurt: {type: bool, when: health < 50}
`

// window is the real program on the display, worked through xdotool.
type window struct {
	t       *testing.T
	ctx     context.Context
	program *exec.Cmd
	id      string
}

func start(ctx context.Context, t *testing.T, home, file string) *window {
	w := &window{t: t, ctx: ctx, program: exec.CommandContext(ctx, os.Args[0], file)}
	w.program.Env = append(os.Environ(), asProgram+"=1", "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home)
	w.program.Stderr = t.Output()
	if err := w.program.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.program.Wait() }) // ctx has ended it by then
	w.id = strings.Fields(w.do("search", "--sync", "--onlyvisible", "--name", `^game\.yaml - Repwright$`))[0]
	w.do("windowfocus", "--sync", w.id)
	return w
}

func (w *window) do(args ...string) string {
	w.t.Helper()
	out, err := exec.CommandContext(w.ctx, "xdotool", args...).CombinedOutput()
	if err != nil {
		w.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
	return string(out)
}

func (w *window) until(what string, holds func() bool) {
	w.t.Helper()
	for !holds() {
		select {
		case <-w.ctx.Done():
			w.t.Fatal("gave up waiting until " + what)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (w *window) unsaved() bool { return strings.Contains(w.do("getwindowname", w.id), "*") }

// TestRealWindow edits a design with the keyboard, kills the program, recovers the edit, saves it and quits.
func TestRealWindow(t *testing.T) {
	if os.Getenv("REPWRIGHT_WINDOW_TEST") == "" {
		t.Skip("needs a display of its own and xdotool: run `make test-window`")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	home := t.TempDir()
	file := filepath.Join(home, "game.yaml")
	if err := os.WriteFile(file, []byte(design), 0o600); err != nil {
		t.Fatal(err)
	}

	w := start(ctx, t, home, file)
	w.do("key", "ctrl+f")
	w.do("type", "Pawn.health")
	w.do("key", "Return", "ctrl+r")
	w.do("type", "life")
	w.do("key", "Return")
	w.until("the title shows the edit", w.unsaved)
	w.until("the edit is kept against a crash", func() bool {
		kept, _ := filepath.Glob(filepath.Join(home, "fyne", "*", "recovery", "*.unsaved"))
		return len(kept) > 0
	})
	if err := w.program.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = w.program.Wait() // it was killed

	w = start(ctx, t, home, file)
	w.do("key", "Return") // Recover
	w.until("the edit is back", w.unsaved)
	w.do("key", "ctrl+s")
	w.until("it is saved", func() bool { return !w.unsaved() })
	w.do("key", "ctrl+q")
	if err := w.program.Wait(); err != nil {
		t.Errorf("quitting: %v", err)
	}
	if got, _ := os.ReadFile(file); string(got) != strings.ReplaceAll(design, "health", "life") {
		t.Errorf("the file is\n%s", got)
	}
}
