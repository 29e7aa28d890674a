package yamledit

import (
	"strings"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// startsLine reports whether only blanks come before an offset on its line.
func (f *File) startsLine(at int) bool { return skipBlanks(f.text, f.lineStart(at)) == at }

// lineAt returns where the content of a line starts, and that content. Outside the file it is "".
func (f *File) lineAt(line int) (at int, content string) {
	if line < 1 || line > len(f.starts) {
		return len(f.text), ""
	}
	at = skipBlanks(f.text, f.starts[line-1])
	return at, f.text[at:lineEnd(f.text, at)]
}

func (f *File) isBlankLine(line int) bool {
	_, content := f.lineAt(line)
	return line >= 1 && content == ""
}

// commentColumn returns the column of a line's comment if it has nothing else, and otherwise -1.
func (f *File) commentColumn(line int) int {
	at, content := f.lineAt(line)
	if strings.HasPrefix(content, "#") {
		return f.column(at)
	}
	return -1
}

// blockExtent returns an entry with its comments: those straight above it, and those indented beneath it. A
// comment that opens the file is the file's own.
func (f *File) blockExtent(it *item) (from, to int) {
	column, first, last := f.column(it.lead), f.line(it.lead), f.line(it.end)
	for f.startsLine(it.lead) && f.commentColumn(first-1) == column {
		first--
	}
	for f.commentColumn(last+1) > column {
		last++
	}
	from = it.lead
	if first > 1 && first < f.line(it.lead) {
		from, _ = f.lineAt(first)
	}
	return from, lineEnd(f.text, f.starts[last-1])
}

// spaced reports whether the entries near index have blank lines between them.
func (f *File) spaced(parent *item, index int) bool {
	if len(parent.kids) < 2 {
		return false
	}
	from, _ := f.blockExtent(parent.kids[min(max(index, 1), len(parent.kids)-1)])
	return f.isBlankLine(f.line(from) - 1)
}

func (f *File) blockInsert(parent *item, index int, text string) splice {
	gap := "\n" + strings.Repeat(" ", f.column(parent.content))
	if f.spaced(parent, index) || parent.parent == nil && strings.Contains(text, "\n") {
		gap = "\n" + gap
	}
	if index == 0 {
		from, _ := f.blockExtent(parent.kids[0])
		return splice{from, from, text + gap}
	}
	_, to := f.blockExtent(parent.kids[index-1])
	return splice{to, to, gap + text}
}

func (f *File) blockDelete(it *item) []splice {
	parent, empty := it.parent, "{}"
	if parent.node.Kind == yamldoc.List {
		empty = "[]"
	}
	switch only := len(parent.kids) == 1; {
	case only && (parent.parent == nil || !f.startsLine(it.lead)):
		return []splice{{it.lead, it.end, empty}}
	case only:
		head := f.afterAnchor(parent)
		return []splice{{head, head, " " + empty}, f.removeLines(f.line(it.lead), f.line(it.end))}
	case !f.startsLine(it.lead): // what follows moves up beside the dash
		s := scanner{f.text, lineEnd(f.text, it.end)}
		s.skipWhile(isSpace)
		return []splice{{from: it.lead, to: s.at}}
	}
	first, last := f.line(it.lead), f.line(it.end)
	switch i := it.index(); {
	case i > 0 && f.isBlankLine(first-1) && (f.isBlankLine(last+1) || i == len(parent.kids)-1):
		first--
	case i == 0 && f.isBlankLine(last+1) && f.commentColumn(first-1) < 0:
		last++
	}
	return []splice{f.removeLines(first, last)}
}

// removeLines takes the line break before them, so that a file without a last one stays so.
func (f *File) removeLines(first, last int) splice {
	if first == 1 {
		return splice{from: 0, to: nextLine(f.text, f.starts[last-1])}
	}
	return splice{from: lineEnd(f.text, f.starts[first-2]), to: lineEnd(f.text, f.starts[last-1])}
}
