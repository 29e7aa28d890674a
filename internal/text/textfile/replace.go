package textfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"

	"github.com/natefinch/atomic"
)

// A temporary file is named by this prefix and rand.Text.
const temporaryPrefix = ".repwright-"

var temporaryName = regexp.MustCompile(`^` + regexp.QuoteMeta(temporaryPrefix) + `[A-Z2-7]{26,}$`)

// errSharedFile says that a file has other names, which a rename would leave with the old contents.
var errSharedFile = errors.New("the file has hard links")

// replace writes a neighbour of path and renames it over path. old is nil for a new file, which gets the
// user's default permissions.
func replace(path string, data []byte, old fs.FileInfo) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	temporary := filepath.Join(filepath.Dir(path), temporaryPrefix+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	release := claim(temporary)
	defer release()
	err = errors.Join(fill(file, data, path, old), file.Close())
	if err == nil {
		err = atomic.ReplaceFile(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// fill makes a new file ready to take the place of the old one at path.
func fill(file *os.File, data []byte, path string, old fs.FileInfo) error {
	if old != nil {
		if err := inherit(file, path, old); err != nil {
			return err
		}
		if err := file.Chmod(old.Mode()); err != nil { // the umask may have taken some away
			return err
		}
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}

// syncFolder makes a rename survive a power cut. Not every system can sync a folder, and the file is saved either way.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// mustStayInPlace reports whether replace failed only because no other file can take the old one's place.
func mustStayInPlace(err error) bool {
	return errors.Is(err, errSharedFile) || errors.Is(err, fs.ErrPermission) ||
		errors.Is(err, syscall.EBUSY) || errors.Is(err, syscall.EXDEV) || // the file is a mount point
		errors.Is(err, syscall.EROFS) || // only the file is mounted for writing
		errors.Is(err, syscall.EINVAL) // the owner has no id in this container
}

// overwrite changes a file in place. It first writes what lies past the old end, so that a full disk is found
// before any old byte is lost.
func overwrite(path string, data []byte) (err error) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	old, err := file.Stat()
	if err != nil {
		return err
	}
	shared := min(old.Size(), int64(len(data)))
	if _, err := file.WriteAt(data[shared:], shared); err != nil {
		return errors.Join(err, file.Truncate(old.Size()))
	}
	if _, err := file.WriteAt(data[:shared], 0); err != nil {
		return err
	}
	if err := file.Truncate(int64(len(data))); err != nil {
		return err
	}
	return file.Sync()
}

// unclaimedTime is far longer than a writer takes from making a temporary file to claiming it.
const unclaimedTime = time.Minute

// removeAbandoned deletes the temporary files that killed writers left in a folder.
func removeAbandoned(folder string) {
	entries, _ := os.ReadDir(folder) // the write itself reports a folder that is of no use
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), temporaryPrefix) || !temporaryName.MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		info, err := entry.Info()
		if err == nil && info.Mode().IsRegular() && abandoned(path, info) {
			_ = os.Remove(path)
		}
	}
}
