package document

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/repwright/repwright/internal/text/textfile"
)

// Each document with unsaved changes has two files in the recovery directory: its entry, and a lock that it
// holds while it is open. The system releases the lock of a program that dies, which is how an abandoned entry
// is told from that of another window.
const (
	entrySuffix = ".unsaved"
	lockSuffix  = ".lock"
)

// journalDelay gathers a burst of edits into one write, and is the most work that a crash can lose.
const journalDelay = 300 * time.Millisecond

// entry is unsaved work as it is stored.
type entry struct {
	Path     string            `json:"path"`
	Text     string            `json:"text"`
	Encoding textfile.Encoding `json:"encoding"`
	Seen     digest            `json:"seen"`
}

// journal writes a document's entry in the background. A nil journal keeps nothing.
type journal struct {
	path string

	mutex   sync.Mutex // guards the next three, and is never held during a write
	latest  *entry     // nil when there is nothing to keep
	timer   *time.Timer
	failure error

	writing sync.Mutex
	lock    *flock.Flock
}

func newJournal(dir string) *journal {
	if dir == "" {
		return nil
	}
	path := filepath.Join(dir, rand.Text()+entrySuffix)
	return &journal{path: path, lock: flock.New(path + lockSuffix)}
}

func (j *journal) keep(e *entry) {
	if j == nil {
		return
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.latest = e
	if j.timer == nil {
		j.timer = time.AfterFunc(journalDelay, func() { _ = j.flush() })
	}
}

func (j *journal) flush() error {
	j.writing.Lock()
	defer j.writing.Unlock()
	j.mutex.Lock()
	e, timer, failure := j.latest, j.timer, j.failure
	j.timer = nil
	j.mutex.Unlock()
	if timer == nil {
		return failure
	}
	timer.Stop()
	failure = j.write(e)
	if failure != nil {
		failure = fmt.Errorf("unsaved work cannot be kept against a crash: %w", failure)
	}
	j.mutex.Lock()
	defer j.mutex.Unlock()
	j.failure = failure
	return failure
}

func (j *journal) write(e *entry) error {
	if e == nil {
		return errors.Join(remove(j.path), j.release())
	}
	if err := os.MkdirAll(filepath.Dir(j.path), 0o700); err != nil {
		return err
	}
	if _, err := j.lock.TryLock(); err != nil {
		return err
	}
	data, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return textfile.WriteAtomic(j.path, data)
}

func (j *journal) close() error {
	if j == nil {
		return nil
	}
	return errors.Join(j.flush(), j.release())
}

func (j *journal) release() error { return errors.Join(j.lock.Unlock(), remove(j.lock.Path())) }

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// RecoveryErr returns why unsaved work is not being kept against a crash, or nil if it is.
func (d *Document) RecoveryErr() error {
	if d.journal == nil {
		return nil
	}
	d.journal.mutex.Lock()
	defer d.journal.mutex.Unlock()
	return d.journal.failure
}

// Unsaved is work that an editor left behind.
type Unsaved struct {
	Path string    // of the design; "" if it was untitled
	When time.Time // of the last edit

	entry entry
	file  string
}

// Recoverable lists the unsaved work in a recovery directory that no open document owns, newest first.
func Recoverable(dir string) (found []Unsaved) {
	files, _ := os.ReadDir(dir) // no directory, nothing to recover
	for _, file := range files {
		u := Unsaved{file: filepath.Join(dir, file.Name())}
		if info, err := file.Info(); err == nil && strings.HasSuffix(u.file, entrySuffix) && u.load() {
			u.Path, u.When = u.entry.Path, info.ModTime()
			found = append(found, u)
		}
	}
	slices.SortFunc(found, func(a, b Unsaved) int { return b.When.Compare(a.When) })
	return found
}

func (u *Unsaved) load() bool {
	lock := flock.New(u.file + lockSuffix)
	if free, err := lock.TryLock(); err == nil && !free {
		return false
	}
	defer func() { _ = lock.Unlock() }()
	const mostEscaped = 6 * maxFileSize
	data, err := textfile.ReadAtMost(u.file, mostEscaped)
	return err == nil && json.Unmarshal(data, &u.entry) == nil && u.entry.Encoding <= textfile.Windows1252
}

// Restore opens the work again, as an edit on top of its file that Undo can take back. If the file has changed
// meanwhile, Refresh and Save report the conflict.
func (u Unsaved) Restore(o Options) *Document {
	d := New(u.entry.Text, o)
	d.path, d.encoding, d.seen, d.orphaned, d.clean = u.Path, u.entry.Encoding, u.entry.Seen, true, ""
	if disk, err := read(u.Path); err == nil && disk.digest == d.seen {
		d.clean, d.orphaned = disk.text, false
		d.history.record("", "Recover", disk.text, d.Text())
	}
	d.protect()
	if d.journal != nil && d.journal.flush() == nil {
		_ = u.Discard() // only once the new entry is safe; if it stays, it is offered again
	}
	return d
}

// Discard deletes the work.
func (u Unsaved) Discard() error { return errors.Join(remove(u.file), remove(u.file+lockSuffix)) }
