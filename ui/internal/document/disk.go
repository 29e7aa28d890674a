package document

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/internal/text/tracepath"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/watch"
)

// maxFileSize is far above any design, in bytes, and keeps a file dropped by mistake out of memory.
const maxFileSize = 32 << 20

// What Save returns when it needs a decision from the user.
var (
	ErrUntitled       = errors.New("the design has no file yet")
	ErrChangedOutside = errors.New("the file was changed by another program since it was opened")
)

// digest identifies a file's bytes. The empty digest is no file.
type digest string

func digestOf(raw []byte) digest { return digest(fmt.Sprintf("%x", sha256.Sum256(raw))) }

// version is what a file held when it was read.
type version struct {
	text     string
	encoding textfile.Encoding
	digest   digest // set whenever the bytes could be read, even if they are not text
}

func read(path string) (v version, err error) {
	raw, err := textfile.ReadAtMost(path, maxFileSize+1)
	if err == nil {
		v.digest = digestOf(raw)
		if len(raw) > maxFileSize {
			err = fmt.Errorf("it is larger than %d MiB", maxFileSize>>20)
		} else {
			v.text, v.encoding, err = textfile.Decode(raw)
		}
	}
	if err != nil {
		return v, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return v, nil
}

// ReadText returns the text of a file. Any goroutine may call it.
func ReadText(path string) (string, error) {
	disk, err := read(path)
	return disk.text, err
}

// Save writes the file, whole or not at all. It never overwrites changes that another program made: after
// ErrChangedOutside, call Reload, or KeepMine and then Save again.
func (d *Document) Save() error {
	if d.path == "" {
		return ErrUntitled
	}
	disk, _ := read(d.path)
	if disk.digest != "" && disk.digest != d.seen {
		return ErrChangedOutside
	}
	return d.write(d.path, d.file)
}

// SaveAs writes to another path, over whatever is there, and stays with it. The paths of traces are changed
// so that they lead to the same files, which an untitled design finds from the working folder.
func (d *Document) SaveAs(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	moved := d.File()
	if moved.Err() == nil {
		if err := tracepath.Move(moved, filepath.Dir(d.path), filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot keep the paths of the traces: %w", err)
		}
	}
	if err := d.write(path, moved); err != nil {
		return err
	}
	d.watcher.Follow(path)
	return nil
}

func (d *Document) write(path string, file *yamledit.File) error {
	raw, err := d.encoding.Encode(file.Text())
	if err != nil {
		return err
	}
	if err := textfile.WriteAtomic(path, raw); err != nil {
		return fmt.Errorf("%w; the file is as it was, and your changes are still here", err)
	}
	d.path = path
	d.agree("Move trace paths", file, digestOf(raw))
	return nil
}

// agree makes file the document, knowing that it is what the disk holds.
func (d *Document) agree(label string, file *yamledit.File, disk digest) {
	d.history.typing = ""
	if file.Text() != d.Text() {
		d.history.record("", label, d.Text(), file.Text())
	}
	d.clean, d.seen, d.orphaned = file.Text(), disk, false
	d.become(file)
}

// Watch calls changed, from another goroutine, whenever the file may have changed on the disk; the owner then
// calls Refresh. It follows the document through SaveAs, and ends with Close.
func (d *Document) Watch(changed func()) {
	d.watcher.Close()
	d.watcher = watch.New(changed)
	if d.path != "" {
		d.watcher.Follow(d.path)
	}
}

// Outside is what Refresh found on the disk.
type Outside uint8

// The findings.
const (
	Unchanged Outside = iota
	Reloaded          // the document now has the file's new text; Undo brings back the old
	Conflict          // both changed, and nothing was done: call Reload or KeepMine
	Removed           // the file is gone, so the document is dirty; Save writes it again
)

// Refresh looks at the disk, and takes up an outside change if that loses nothing.
func (d *Document) Refresh() (Outside, error) {
	if d.path == "" {
		return Unchanged, nil
	}
	disk, err := read(d.path)
	switch {
	case disk.digest == d.seen && (err == nil || disk.digest != "" || errors.Is(err, fs.ErrNotExist)):
		return Unchanged, nil
	case errors.Is(err, fs.ErrNotExist):
		d.seen, d.orphaned = "", true
		d.protect()
		return Removed, nil
	case err != nil:
		return Unchanged, err
	case disk.text == d.Text():
		d.take(disk)
		return Unchanged, nil
	case d.Text() == d.clean:
		d.take(disk)
		return Reloaded, nil
	case disk.text == d.clean: // put back as it was
		d.seen, d.orphaned = disk.digest, false
		d.protect()
		return Unchanged, nil
	default:
		return Conflict, nil
	}
}

// Reload takes the file's text in place of the document's. Undo brings that back.
func (d *Document) Reload() error {
	if d.path == "" {
		return ErrUntitled
	}
	disk, err := read(d.path)
	if err == nil {
		d.take(disk)
	}
	return err
}

func (d *Document) take(disk version) {
	d.encoding = disk.encoding
	d.agree("Reload", d.parse(disk.text), disk.digest)
}

// KeepMine settles a conflict in favour of the document, so that the next Save overwrites the file, unless that has
// changed again since Sides.
func (d *Document) KeepMine(s Sides) {
	d.clean, d.seen, d.orphaned = s.theirs.text, s.theirs.digest, false
	d.protect()
}
