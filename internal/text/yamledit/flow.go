package yamledit

import "strings"

// afterComma returns the end of a flow entry, with its comma.
func (it *item) afterComma() int { return max(it.end, it.comma+1) }

// endsLine reports whether at most a comment follows an offset on its line.
func (f *File) endsLine(at int) bool {
	rest := f.text[skipBlanks(f.text, at):lineEnd(f.text, at)]
	return rest == "" || rest[0] == '#'
}

// ownsLines reports whether a flow entry shares its lines with no other.
func (f *File) ownsLines(it *item) bool {
	return f.startsLine(it.lead) && f.endsLine(it.afterComma()) && f.line(it.afterComma()) == f.line(it.end)
}

func (f *File) flowInsert(parent *item, index int, text string) []splice {
	if len(parent.kids) == 0 {
		return []splice{{parent.content + 1, parent.content + 1, text}}
	}
	near := parent.kids[max(index-1, 0)]
	gap := " "
	if f.ownsLines(near) {
		gap = "\n" + strings.Repeat(" ", f.column(near.lead))
	}
	end := lineEnd(f.text, near.end)
	switch {
	case index == 0:
		return []splice{{near.lead, near.lead, text + "," + gap}}
	case !f.ownsLines(near):
		return []splice{{near.end, near.end, ", " + text}}
	case near.comma > 0:
		return []splice{{end, end, gap + text + ","}}
	default:
		return []splice{{near.end, near.end, ","}, {end, end, gap + text}}
	}
}

func (f *File) flowDelete(it *item) []splice {
	var splices []splice
	i := it.index()
	if i > 0 && (it.comma == 0 || !f.startsLine(it.lead)) {
		previous := it.parent.kids[i-1]
		if !strings.Contains(f.text[previous.end:it.lead], "#") && !f.ownsLines(it) {
			return []splice{{from: previous.end, to: it.end}}
		}
		if it.comma == 0 {
			splices = append(splices, splice{from: previous.comma, to: previous.comma + 1})
		}
	}
	if f.ownsLines(it) {
		return append(splices, f.removeLines(f.line(it.lead), f.line(it.end)))
	}
	splices = append(splices, splice{from: it.lead, to: it.end})
	if it.comma > 0 {
		to := it.comma + 1
		if !f.endsLine(to) {
			to = skipBlanks(f.text, to)
		}
		splices = append(splices, splice{from: it.comma, to: to})
	}
	return splices
}

// flowParts returns the pieces of an entry that move with it: itself, and its line's comment if each entry has
// its own line. Commas stay where they are.
func (f *File) flowParts(parent *item) []func(*item) (from, to int) {
	entry := func(it *item) (from, to int) { return it.lead, it.end }
	comment := func(it *item) (from, to int) { return it.afterComma(), lineEnd(f.text, it.afterComma()) }
	for _, kid := range parent.kids {
		if !f.ownsLines(kid) {
			return []func(*item) (from, to int){entry}
		}
	}
	return []func(*item) (from, to int){entry, comment}
}
