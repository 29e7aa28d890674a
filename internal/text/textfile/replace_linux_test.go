package textfile_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/repwright/repwright/internal/text/textfile"
)

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "design.yaml")
	must(t, os.WriteFile(path, []byte("the old text"), 0o644))
	return path
}

func TestEveryNameOfAFileSeesTheNewText(t *testing.T) {
	path := oldFile(t)
	must(t, os.Link(path, path+".link"))
	for _, text := range []string{"short", "a text that is longer than the old one"} {
		must(t, textfile.WriteAtomic(path, []byte(text)))
		wantContent(t, path+".link", text)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAMountedFileIsSaved(t *testing.T) {
	outside, inside := oldFile(t), oldFile(t)
	if err := unix.Mount(outside, inside, "", unix.MS_BIND, ""); err != nil {
		t.Skip("this user cannot mount:", err)
	}
	defer func() { must(t, unix.Unmount(inside, 0)) }()
	must(t, textfile.WriteAtomic(inside, []byte("new")))
	wantContent(t, outside, "new")
}

func TestAFileInAClosedFolderIsSaved(t *testing.T) {
	path := oldFile(t)
	must(t, os.Chmod(filepath.Dir(path), 0o555))
	defer func() { must(t, os.Chmod(filepath.Dir(path), 0o755)) }()
	must(t, textfile.WriteAtomic(path, []byte("new")))
	wantContent(t, path, "new")
}

func TestAnotherUsersFileStaysTheirs(t *testing.T) {
	path := oldFile(t)
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skip("this user cannot give a file away:", err)
	}
	must(t, textfile.WriteAtomic(path, []byte("new")))
	var stat unix.Stat_t
	must(t, unix.Stat(path, &stat))
	if stat.Uid != 1234 || stat.Gid != 5678 {
		t.Errorf("it now belongs to %d:%d", stat.Uid, stat.Gid)
	}
}

func TestExtendedAttributesAreKept(t *testing.T) {
	path := oldFile(t)
	if err := unix.Setxattr(path, "user.team", []byte("net"), 0); err != nil {
		t.Skip("this file system has no attributes:", err)
	}
	must(t, textfile.WriteAtomic(path, []byte("new")))
	value := make([]byte, 3)
	if _, err := unix.Getxattr(path, "user.team", value); err != nil || string(value) != "net" {
		t.Errorf("the attribute is %q, %v", value, err)
	}
}

func TestASaveClearsOnlyWhatAKilledWriterLeft(t *testing.T) {
	path := oldFile(t)
	neighbour := func(name string) string {
		name = filepath.Join(filepath.Dir(path), ".repwright-"+name)
		must(t, os.WriteFile(name, []byte("half"), 0o644))
		return name
	}
	litter, busy, notes := neighbour(strings.Repeat("A", 26)), neighbour(strings.Repeat("B", 26)), neighbour("notes")
	writer, err := os.Open(busy)
	must(t, err)
	defer writer.Close()
	must(t, unix.Flock(int(writer.Fd()), unix.LOCK_EX))

	must(t, textfile.WriteAtomic(path, []byte("new")))
	if _, err := os.Stat(litter); err == nil {
		t.Error("the abandoned file is still there")
	}
	wantContent(t, busy, "half")
	wantContent(t, notes, "half")
}

func TestWritersInOneFolderLeaveEachOtherAlone(t *testing.T) {
	folder := t.TempDir()
	var writers sync.WaitGroup
	for i := range 4 {
		writers.Go(func() {
			for range 10 {
				if err := textfile.WriteAtomic(filepath.Join(folder, strconv.Itoa(i)), []byte("text")); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
}
