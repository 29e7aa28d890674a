package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Sides is what the user and another program have each done to the text that was last read or saved.
type Sides struct {
	Mine, Theirs []Hunk

	base   []string // lines, with their ends
	theirs version
}

// Hunk is a stretch of changed lines.
type Hunk struct {
	Line           int      // the first that it removes, or the one before which it adds, from 1
	Removed, Added []string // with their ends
}

func (h Hunk) end() int { return h.Line + len(h.Removed) }

// Sides reads the file, and compares both it and the document with what they last had in common. A file that is no
// longer text counts as emptied.
func (d *Document) Sides() (Sides, error) {
	disk, err := read(d.path)
	if disk.digest == "" {
		return Sides{}, err
	}
	return Sides{hunks(d.clean, d.Text()), hunks(d.clean, disk.text), slices.Collect(strings.Lines(d.clean)), disk}, nil
}

// hunks reads the changes out of a unified diff.
func hunks(from, to string) (found []Hunk) {
	const headerLines = 3
	lines := slices.Collect(strings.Lines(string(diff.Diff("", []byte(from), "", []byte(to)))))
	line, open := 1, false
	var last *string // the line that a note on a missing line end is about
	for _, text := range lines[min(headerLines, len(lines)):] {
		mark, text := text[0], text[1:]
		if !open && (mark == '-' || mark == '+') {
			found, open = append(found, Hunk{Line: line}), true
		}
		switch mark {
		case '@':
			_, _ = fmt.Sscanf(text, "@ -%d", &line)
			line, open = max(line, 1), false
		case ' ':
			line, open, last = line+1, false, new(string)
		case '-':
			h := &found[len(found)-1]
			h.Removed = append(h.Removed, text)
			line, last = line+1, &h.Removed[len(h.Removed)-1]
		case '+':
			h := &found[len(found)-1]
			h.Added = append(h.Added, text)
			last = &h.Added[len(h.Added)-1]
		case '\\':
			*last = strings.TrimSuffix(*last, "\n")
		}
	}
	return found
}

// Merge returns the text with the changes of both sides. It reports false if they change the same lines differently.
func (s Sides) Merge() (string, bool) {
	all := slices.Concat(s.Mine, s.Theirs)
	slices.SortFunc(all, func(a, b Hunk) int { return cmp.Or(a.Line-b.Line, a.end()-b.end()) })
	all = slices.CompactFunc(all, func(a, b Hunk) bool {
		return a.Line == b.Line && a.end() == b.end() && slices.Equal(a.Added, b.Added)
	})
	var merged []string
	next := 1 // the first line that is neither copied nor removed yet
	for i, h := range all {
		if h.Line < next || i > 0 && h.Line == all[i-1].Line {
			return "", false
		}
		merged = append(append(merged, s.base[next-1:h.Line-1]...), h.Added...)
		next = h.end()
	}
	return strings.Join(append(merged, s.base[next-1:]...), ""), true
}
