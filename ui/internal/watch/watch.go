// Package watch tells when files change on the disk.
//
// It looks at each path a few times a second. The system's own notices follow a file or a folder, not a path, so they
// end when git makes a folder anew or a link is pointed elsewhere, and they miss changes on a network drive.
package watch

import (
	"context"
	"io/fs"
	"os"
	"sync"
	"time"
)

// interval is the time between looks. A change is reported once the file has rested for that long, because
// programs save in several steps, and only the last one leaves something worth reading.
const interval = 125 * time.Millisecond

// Watcher watches a set of paths. Any goroutine may use it. A nil Watcher does nothing.
type Watcher struct {
	stop  func()
	mutex sync.Mutex
	files map[string]*file
}

// file is what a path led to: nil for nothing.
type file struct{ reported, latest fs.FileInfo }

// New returns a watcher with no paths. It calls changed from a goroutine of its own, until Close.
func New(changed func()) *Watcher {
	ctx, stop := context.WithCancel(context.Background())
	w := &Watcher{stop: stop}
	go func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
				if w.look() {
					changed()
				}
			}
		}
	}()
	return w
}

// Follow replaces the paths. They need not exist.
func (w *Watcher) Follow(paths ...string) {
	if w == nil {
		return
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	before := w.files
	w.files = map[string]*file{}
	for _, path := range paths {
		f := before[path]
		if f == nil {
			info := stat(path)
			f = &file{info, info}
		}
		w.files[path] = f
	}
}

// Close ends the watching.
func (w *Watcher) Close() {
	if w != nil {
		w.stop()
	}
}

// look reports whether any file has changed, and then rested.
func (w *Watcher) look() (changed bool) {
	w.mutex.Lock()
	files := w.files
	w.mutex.Unlock() // a slow drive must not hold up Follow
	for path, f := range files {
		now := stat(path)
		if same(now, f.latest) && !same(now, f.reported) {
			f.reported, changed = now, true
		}
		f.latest = now
	}
	return changed
}

func stat(path string) fs.FileInfo {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return info
}

func same(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
}
