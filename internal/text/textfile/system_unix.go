//go:build linux || darwin

package textfile

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// inherit gives a new file the owner, the group and the extended attributes of the old one at path.
func inherit(file *os.File, path string, old fs.FileInfo) error {
	stat, ok := old.Sys().(*syscall.Stat_t)
	if !ok {
		return nil
	}
	if stat.Nlink > 1 {
		return errSharedFile
	}
	if err := file.Chown(int(stat.Uid), int(stat.Gid)); err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	copyAttributes(file, path)
	return nil
}

// copyAttributes copies what it may of a file's extended attributes. On Linux they hold its access control list.
func copyAttributes(to *os.File, from string) {
	const largest = 64 << 10 // bytes, of the list of names and of a value
	buffer := make([]byte, largest)
	size, err := unix.Listxattr(from, buffer)
	if err != nil {
		return
	}
	for name := range strings.SplitSeq(string(buffer[:size]), "\x00") {
		if size, err := unix.Getxattr(from, name, buffer); err == nil {
			_ = unix.Fsetxattr(int(to.Fd()), name, buffer[:size], 0)
		}
	}
}

// claim marks a temporary file as in use, until release is called or the process ends.
func claim(path string) (release func()) {
	file, err := os.Open(path)
	if err != nil {
		return func() {}
	}
	_ = unix.Flock(int(file.Fd()), unix.LOCK_EX) // where there are no locks, no file counts as abandoned
	return func() { _ = file.Close() }
}

// abandoned reports whether no writer has claimed a temporary file, or is about to.
func abandoned(path string, info fs.FileInfo) bool {
	if info.Size() == 0 && time.Since(info.ModTime()) < unclaimedTime {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil
}
