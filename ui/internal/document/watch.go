package document

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quietTime is how long a file must rest before it is reported. Editors save in several steps (truncate and
// write, or rename away and create), and only the last one leaves something worth reading.
const quietTime = 100 * time.Millisecond

// Watch calls changed, from another goroutine, whenever the file may have changed on the disk; the owner then
// calls Refresh. It follows the document through SaveAs, and ends with Close.
func (d *Document) Watch(changed func()) error {
	d.watcher.close()
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch for outside changes: %w", err)
	}
	d.watcher = &watcher{events: events}
	d.watcher.follow(d.path)
	go d.watcher.run(changed)
	return nil
}

// watcher listens to folders, since a watch on the file itself would end when another takes its name.
type watcher struct {
	events *fsnotify.Watcher
	mutex  sync.Mutex
	paths  []string // the file, and what it links to
}

func (w *watcher) follow(path string) {
	if w == nil || path == "" {
		return
	}
	for _, folder := range w.events.WatchList() {
		_ = w.events.Remove(folder) // at worst it goes on sending events that are ignored
	}
	paths := []string{filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path)), realPath(path)}
	w.mutex.Lock()
	w.paths = paths
	w.mutex.Unlock()
	for _, p := range paths {
		_ = w.events.Add(filepath.Dir(p)) // where a folder cannot be watched, Save still notices
	}
}

func (w *watcher) concerns(path string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return slices.Contains(w.paths, filepath.Clean(path))
}

func (w *watcher) run(changed func()) {
	var rested <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if w.concerns(event.Name) {
				rested = time.After(quietTime)
			}
		case _, open := <-w.events.Errors: // events were lost
			if !open {
				return
			}
			rested = time.After(quietTime)
		case <-rested:
			changed()
		}
	}
}

func (w *watcher) close() {
	if w != nil {
		_ = w.events.Close()
	}
}
