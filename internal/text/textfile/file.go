package textfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks bounds a chain of symbolic links, as operating systems do.
const maxLinks = 40

// ReadAtMost returns up to limit bytes from the start of a file. Its error is the bare cause, without the path.
func ReadAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cause(err)
	}
	defer func() { _ = file.Close() }()
	raw, err := io.ReadAll(io.LimitReader(file, limit))
	return raw, cause(err)
}

// WriteAtomic replaces the file at path with data: whatever happens, the file is then either the old one or
// the new one, whole. It keeps the file's owner and permissions, writes through symbolic links, and refuses a
// read-only file. A device or a pipe is written to.
//
// Some files cannot be replaced by another: one that is mounted by itself, has a second name, belongs to another
// user, or lies in a folder that takes no new files. Those are overwritten in place. A full disk still leaves them
// whole, but a kill during the write may not.
func WriteAtomic(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	return nil
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a folder")
	case old.Mode().Perm()&0o200 == 0:
		return errors.New("the file is read-only")
	case !old.Mode().IsRegular():
		return os.WriteFile(path, data, old.Mode().Perm())
	}
	target, err := follow(path)
	if err != nil {
		return err
	}
	removeAbandoned(filepath.Dir(target))
	err = replace(target, data, old)
	if old != nil && mustStayInPlace(err) {
		return overwrite(target, data)
	}
	return err
}

// follow returns where a chain of links ends, whether or not a file is there yet.
func follow(path string) (string, error) {
	for range maxLinks {
		folder, name := filepath.Split(path)
		resolved, err := filepath.EvalSymlinks(folder + ".")
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("the folder %s does not exist", filepath.Clean(folder))
		} else if err != nil {
			return "", err
		}
		path = filepath.Join(resolved, name)
		info, _ := os.Lstat(path)
		if info == nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, nil
		}
		if path, err = os.Readlink(path); err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = resolved + string(filepath.Separator) + path
		}
	}
	return "", errors.New("too many symbolic links")
}

// cause strips the operation and the path from an error of package os.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
