package textfile_test

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/text/textfile"
)

func TestEachEncodingIsRecognised(t *testing.T) {
	for raw, want := range map[string]textfile.Encoding{
		"a:\u20ac":                   textfile.UTF8,
		"\xef\xbb\xbfa:\u20ac":       textfile.UTF8BOM,
		"\xff\xfea\x00:\x00\xac\x20": textfile.UTF16LE,
		"\xfe\xff\x00a\x00:\x20\xac": textfile.UTF16BE,
		"a\x00:\x00\xac\x20":         textfile.UTF16LEBare,
		"\x00a\x00:\x20\xac":         textfile.UTF16BEBare,
		"a:\x80":                     textfile.Windows1252,
	} {
		if text, enc, err := textfile.Decode([]byte(raw)); text != "a:€" || enc != want || err != nil {
			t.Errorf("%q: got %q, %v, %v", raw, text, enc, err)
		}
	}
}

func TestWhatWouldBeGarbledIsRefused(t *testing.T) {
	for raw, want := range map[string]string{
		"é\n\xe9":                "first on line 2",
		"\xff\xfea\x00b":         "cut short",
		"\xef\xbb\xbf\xe9":       "damaged",
		"\xff\xfe\x00\x00a":      "not a text file in UTF-8, UTF-16 or Windows-1252",
		"PK\x03\x04\x14\x00\x00": "not a text file",
	} {
		if _, _, err := textfile.Decode([]byte(raw)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", raw, err, want)
		}
	}
	if _, err := textfile.Windows1252.Encode("ж"); err == nil {
		t.Error("Windows-1252 took a character that it lacks")
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a", "\xef\xbb\xbfa", "\xff\xfea\x00", "\xe9", "\x00a\x00b"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		if text, enc, err := textfile.Decode(raw); err == nil {
			if again, err := enc.Encode(text); err != nil || !bytes.Equal(again, raw) {
				t.Fatalf("%q came back as %q, %v", raw, again, err)
			}
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWritingKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges, and there are no permission bits")
	}
	folder := t.TempDir()
	file, link := filepath.Join(folder, "file"), filepath.Join(folder, "link")
	must(t, os.Symlink("file", link))
	must(t, textfile.WriteAtomic(link, []byte("through a dangling link")))
	must(t, os.Chmod(file, 0o662))
	must(t, textfile.WriteAtomic(link, []byte("new")))

	info, err := os.Stat(file)
	must(t, err)
	content, _ := os.ReadFile(file)
	entries, _ := os.ReadDir(folder)
	if target, _ := os.Readlink(link); string(content) != "new" || info.Mode() != 0o662 || target != "file" || len(entries) != 2 {
		t.Errorf("content %q, mode %v, link to %q, entries %v", content, info.Mode(), target, entries)
	}
}

func TestARefusedWriteNamesItsCauseAndChangesNothing(t *testing.T) {
	folder := t.TempDir()
	locked := filepath.Join(folder, "locked")
	must(t, os.WriteFile(locked, []byte("old"), 0o444))
	for path, want := range map[string]string{locked: "read-only", folder: "a folder", filepath.Join(folder, "no", "file"): "does not exist"} {
		if err := textfile.WriteAtomic(path, []byte("new")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
	if content, _ := os.ReadFile(locked); string(content) != "old" {
		t.Errorf("the file now holds %q", content)
	}
}
