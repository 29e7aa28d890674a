// Package yamledit changes a YAML text in place, so that everything but the target keeps its bytes: comments,
// blank lines, order, quoting and line ends.
//
// An edit finds its target's offsets, splices the text, parses it again, and compares the two trees. If
// anything but the target differs, the edit fails and the text stays as it was.
//
// Editing an anchored value changes it for all its aliases, as it would by hand. Editing through an alias, or
// an entry lent by a merge, first gives that one place a copy of its own.
package yamledit

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Path leads from the top of a file through keys, and through places in lists, in decimal from 0.
type Path []string

// String joins the steps with dots.
func (p Path) String() string { return strings.Join(p, ".") }

// With returns a longer path that shares no memory with p.
func (p Path) With(steps ...string) Path { return slices.Concat(p, steps) }

// File is a text and its structure. An edit that fails leaves it unchanged.
type File struct {
	text     string
	starts   []int // of each line, in bytes
	document *yamldoc.Document
	problem  error
	root     *item // nil when there is a problem
}

// Parse reads any text. One that is not sound YAML can still be read as far as possible, and changed by lines.
func Parse(text string) *File {
	f := &File{text: text, starts: []int{0}}
	for at := lineEnd(text, 0); at < len(text); at = lineEnd(text, at) {
		at = nextLine(text, at)
		f.starts = append(f.starts, at)
	}
	var problems []yamldoc.Problem
	f.document, problems = yamldoc.Parse(text)
	if len(problems) > 0 {
		f.problem = problems[0]
	} else {
		f.root = measure(text, f.document.Root)
	}
	return f
}

// Clone returns a copy that can be edited apart from f. It costs next to nothing.
func (f *File) Clone() *File {
	clone := *f
	return &clone
}

// Text returns the whole text.
func (f *File) Text() string { return f.text }

// Share spares others the parsing of this text, until stop is called.
func (f *File) Share() (stop func()) {
	if f.problem != nil {
		return func() {}
	}
	return yamldoc.Reuse(f.text, f.document)
}

// Err returns the first yamldoc.Problem of a text that is not sound YAML, and otherwise nil.
func (f *File) Err() error { return f.problem }

// Get returns the value at path, through aliases and merges, or nil. An empty path gives the top.
func (f *File) Get(path Path) *yamldoc.Node {
	if f.document == nil {
		return nil
	}
	n := f.document.Root
	for _, step := range path {
		n = child(n, step)
		if n == nil {
			return nil
		}
	}
	return n
}

func child(n *yamldoc.Node, step string) *yamldoc.Node {
	n = n.Resolve()
	if n.Kind != yamldoc.List {
		return n.Get(step)
	}
	if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.Items) {
		return n.Items[i].Resolve()
	}
	return nil
}

// descend follows path through what is written in place. It returns the last item reached, and the rest of
// the path.
func (f *File) descend(path Path) (*item, Path) {
	it := f.root
	for len(path) > 0 {
		next := it.child(path[0])
		if next == nil {
			break
		}
		it, path = next, path[1:]
	}
	return it, path
}

// Lines returns the first and last line of the entry at path, counted from 1. For one that an alias or a merge
// supplies, they are those of the entry that holds the alias.
func (f *File) Lines(path Path) (first, last int, ok bool) {
	n := f.Get(path)
	switch {
	case n == nil:
		return 0, 0, false
	case f.root == nil:
		return n.Line, n.Line, true
	}
	it, _ := f.descend(path)
	return f.line(it.lead), f.line(it.end), true
}

// PathAt returns the path of the innermost entry at a line and column, counted from 1. With column 0, it is
// the outermost entry that starts on that line, or else the innermost around it.
func (f *File) PathAt(line, column int) (path Path) {
	if f.root == nil || line < 1 || line > len(f.starts) {
		return nil
	}
	at := max(f.offset(line, column), skipBlanks(f.text, f.starts[line-1]))
	for it := f.root; ; {
		i := sort.Search(len(it.kids), func(i int) bool { return it.kids[i].lead > at }) - 1
		if i < 0 || at > it.kids[i].end && (it.isFlow() || f.line(it.kids[i].end) < line) {
			return path
		}
		it = it.kids[i]
		path = append(path, it.step(i))
		if column == 0 && f.line(it.lead) == line {
			return path
		}
	}
}

func (f *File) line(offset int) int { return sort.SearchInts(f.starts, offset+1) }

func (f *File) offset(line, column int) int {
	at := f.starts[min(max(line, 1), len(f.starts))-1]
	for end := lineEnd(f.text, at); column > 1 && at < end; column-- {
		_, size := utf8.DecodeRuneInString(f.text[at:])
		at += size
	}
	return at
}

// column returns how many characters come before an offset on its line.
func (f *File) column(offset int) int {
	return utf8.RuneCountInString(f.text[f.lineStart(offset):offset])
}

func (f *File) lineStart(offset int) int { return f.starts[f.line(offset)-1] }

// newline returns the file's own line end.
func (f *File) newline() string {
	at := strings.IndexAny(f.text, "\r\n")
	if at >= 0 {
		return f.text[at:nextLine(f.text, at)]
	}
	return "\n"
}

// LineText returns lines first to last, counted from 1, joined by "\n".
func (f *File) LineText(first, last int) string {
	from, to := f.lineSpan(first, last)
	return unixLines(f.text[from:to])
}

// ReplaceLines puts text in place of lines first to last. It checks nothing, so it can mend any file.
func (f *File) ReplaceLines(first, last int, text string) {
	from, to := f.lineSpan(first, last)
	if unixLines(f.text[from:to]) != text {
		*f = *Parse(f.text[:from] + strings.ReplaceAll(unixLines(text), "\n", f.newline()) + f.text[to:])
	}
}

// ReplaceAll takes another text altogether.
func (f *File) ReplaceAll(text string) { *f = *Parse(text) }

func (f *File) lineSpan(first, last int) (from, to int) {
	return f.offset(first, 1), lineEnd(f.text, f.offset(max(first, last), 1))
}

// sound fails for a file whose structure cannot be trusted.
func (f *File) sound() error {
	if f.problem != nil {
		return fmt.Errorf("mend the YAML first: %w", f.problem)
	}
	return nil
}
