package yamledit

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Replacement changes some characters of a scalar or a key.
type Replacement struct {
	Node           *yamldoc.Node // from this File's tree, as it is now
	Offset, Length int           // in characters of Node.Value
	Text           string
}

// Whole returns the Replacement of all of n.
func Whole(n *yamldoc.Node, text string) Replacement {
	return Replacement{Node: n, Length: utf8.RuneCountInString(n.Value), Text: text}
}

// Locate returns the line and column of a character in a scalar of this File.
func (f *File) Locate(n *yamldoc.Node, offset int) (line, column int) {
	return f.document.Locate(n, offset)
}

// Rewrite makes many replacements at once, each where its scalar is written, and so for all its aliases.
// Repeats count once.
func (f *File) Rewrite(replacements []Replacement) error {
	if err := f.sound(); err != nil {
		return err
	}
	return f.rewrite(replacements)
}

func (f *File) rewrite(replacements []Replacement) (err error) {
	byNode := map[*yamldoc.Node][]Replacement{}
	for _, r := range replacements {
		byNode[r.Node] = append(byNode[r.Node], r)
	}
	meant := intent{texts: map[*item]string{}}
	var splices []splice
	f.root.walk(func(it *item) {
		list := byNode[it.node]
		if len(list) == 0 || it.node.Kind != yamldoc.Scalar {
			return
		}
		delete(byNode, it.node)
		slices.SortFunc(list, func(a, b Replacement) int { return a.Offset - b.Offset })
		list = slices.Compact(list)
		text, ok := replaced(it.node.Value, list)
		if !ok {
			err = errors.New("two changes to one value overlap")
			return
		}
		meant.texts[it] = text
		splices = append(splices, f.scalarSplices(it, list, text)...)
	})
	if err == nil && len(byNode) > 0 {
		err = errors.New("a value to change is not a scalar of this file")
	}
	if err != nil {
		return err
	}
	return f.apply(meant, splices...)
}

func replaced(value string, list []Replacement) (string, bool) {
	var text strings.Builder
	runes, at := []rune(value), 0
	for _, r := range list {
		if r.Offset < at || r.Length < 0 || r.Offset+r.Length > len(runes) {
			return "", false
		}
		text.WriteString(string(runes[at:r.Offset]) + r.Text)
		at = r.Offset + r.Length
	}
	return text.String() + string(runes[at:]), true
}

// scalarSplices swaps words for words where they stand, which keeps a long expression's line breaks. Any
// other change writes the scalar anew.
func (f *File) scalarSplices(it *item, list []Replacement, text string) (splices []splice) {
	runes := []rune(it.node.Value)
	for _, r := range list {
		old := string(runes[r.Offset : r.Offset+r.Length])
		at := f.offset(f.Locate(it.node, r.Offset))
		if r.Length == len(runes) || !isWord(old) || !isWord(r.Text) || !strings.HasPrefix(f.text[at:], old) {
			return []splice{f.inPlace(it, scalarText(text, it.node.Style, it.inFlow))}
		}
		splices = append(splices, splice{at, at + len(old), r.Text})
	}
	return splices
}

func isWord(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
