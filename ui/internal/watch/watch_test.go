package watch_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/repwright/repwright/ui/internal/watch"
)

func TestAPathIsFollowedWhateverHappensAlongIt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges")
	}
	t.Chdir(t.TempDir())
	write := func(path, text string) error {
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	}
	const path = "game/net/design.yaml"
	steps := []struct {
		name string
		do   func() error
	}{
		{"it is made", func() error { return write(path, "1") }},
		{"it is written", func() error { return write(path, "22") }},
		{"a folder above it is removed", func() error { return os.RemoveAll("game") }},
		{"the folders are made again", func() error { return write(path, "333") }},
		{"its folder is swapped", func() error { return errors.Join(os.Rename("game/net", "game/old"), write(path, "333")) }},
		{"its folder becomes a link", func() error { return errors.Join(os.RemoveAll("game/net"), os.Symlink("old", "game/net")) }},
		{"the link's target is written", func() error { return write("game/old/design.yaml", "4444") }},
		{"its permissions change", func() error { return os.Chmod(path, 0o400) }},
	}
	synctest.Test(t, func(t *testing.T) {
		var reports atomic.Int32
		w := watch.New(func() { reports.Add(1) })
		defer w.Close()
		w.Follow(path)
		for _, step := range steps {
			if err := step.do(); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Second)
			if n := reports.Swap(0); n != 1 {
				t.Errorf("%d reports after %s", n, step.name)
			}
		}
	})
}
