package yamledit_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
)

// tree is the naive model: what a text means, with none of how it is written.
type tree struct {
	key, text string
	kind      yamldoc.Kind
	kids      []*tree
}

func treeOf(key string, n *yamldoc.Node) *tree {
	t := &tree{key: key, text: strings.TrimSpace(n.Value), kind: n.Kind}
	for _, entry := range n.Entries() {
		t.kids = append(t.kids, treeOf(entry.Key.Value, entry.Value))
	}
	for _, item := range n.Elements() {
		t.kids = append(t.kids, treeOf("", item))
	}
	return t
}

func (t *tree) String() string { return fmt.Sprintf("%s=%d%q%v", t.key, t.kind, t.text, t.kids) }

// writer makes YAML in every style, in which each scalar, key and comment is unique.
type writer struct {
	*rand.Rand
	count int
}

func (w *writer) pick(options ...string) string {
	w.count++
	return strings.ReplaceAll(options[w.IntN(len(options))], "@", strconv.Itoa(w.count))
}

func (w *writer) key() string { return w.pick("k@", "k@", "'k@'", `"é@"`) }

func (w *writer) comment() string { return w.pick("", "", "   # c@;", " # a: [c@;") }

func (w *writer) flow(depth int, indent string) string {
	if depth <= 0 || w.IntN(2) == 0 {
		return w.pick("v@", "@", "日本 v@", "'it''s, v@'", `"# \"v@\" ]"`)
	}
	isMap, ownLines := w.IntN(2) == 0, w.IntN(4) == 0
	text, count := "", w.IntN(4)
	for i := range count {
		entry := w.flow(depth-1, indent+"  ")
		if isMap {
			entry = w.key() + ": " + entry
		}
		if i < count-1 || w.IntN(4) == 0 {
			entry += ","
		}
		if ownLines {
			text += w.comment() + "\n" + indent + "  " + entry
		} else {
			text += w.pick("", " ") + entry
		}
	}
	if ownLines {
		text += w.comment() + "\n" + indent + " "
	}
	if isMap {
		return "{" + text + "}"
	}
	return "[" + text + "]"
}

// block starts without indentation, and ends without a line break.
func (w *writer) block(depth int, indent string, isMap bool) string {
	text := ""
	for i := range 1 + w.IntN(3) {
		if i > 0 {
			text += w.pick("\n", "\n", "\n\n", "\n"+indent+"# c@;\n", "\n\n# c@;\n\n") + indent
		}
		head, inner := "-", indent+"  "
		if isMap {
			head, inner = w.key()+":", indent+w.pick("  ", "    ")
		}
		switch choice := w.IntN(8); {
		case choice == 0:
			text += head + w.pick(" |", " >-") + "\n" + inner + w.pick("v@ # text") + "\n" + inner + "more"
		case choice == 1:
			text += head + w.pick(" v@") + "\n" + inner + "continued"
		case choice < 5 || depth == 0:
			text += head + w.pick(" ", "   ") + w.flow(2, inner) + w.comment()
		case choice == 5 && isMap:
			text += head + w.comment() + "\n" + indent + w.block(depth-1, indent, false)
		case choice < 7 && !isMap:
			text += "- " + w.block(depth-1, inner, w.IntN(3) > 0)
		default:
			text += head + w.comment() + "\n" + inner + w.block(depth-1, inner, w.IntN(2) == 0)
		}
	}
	return text
}

// edit makes one random change to both the file and the model. It returns the lines that it may destroy.
func (w *writer) edit(f *yamledit.File, model *tree) (what string, first, last int, err error) {
	parent, at := model, yamledit.Path{}
	var i int
	for {
		i = w.IntN(len(parent.kids))
		if at = at.With(parent.kids[i].key); parent.kind == yamldoc.List {
			at[len(at)-1] = strconv.Itoa(i)
		}
		if len(parent.kids[i].kids) == 0 || w.IntN(3) == 0 {
			break
		}
		parent = parent.kids[i]
	}
	target, up, key := parent.kids[i], at[:len(at)-1], ""
	if parent.kind == yamldoc.Map {
		key = w.pick("n@", "n@: x")
	}
	yaml := w.pick("n@", "{a: [1, 2], b: n@}", "a: n@\nb:\n  - 1", "- n@\n- x", "f(a, n@)")
	fresh := treeOf(key, yamledit.Parse(yaml).Get(nil))
	first, last, _ = f.Lines(at)
	switch what = w.pick("set", "text", "insert", "delete", "move", "duplicate", "rename"); {
	case what == "set":
		fresh.key, parent.kids[i] = target.key, fresh
		return what, first, last, f.Set(at, yaml)
	case what == "text":
		text := w.pick("!a", "a ? b : c", "a, b", "# x", "two\nlines", "null", "'", "*a", "- x", "[1]")
		parent.kids[i] = &tree{key: target.key, text: text}
		return what, first, last, f.SetText(at, text)
	case what == "delete" && (parent != model || len(model.kids) > 1):
		parent.kids = slices.Delete(parent.kids, i, i+1)
		return what, first, last, f.Delete(at)
	case what == "move":
		to := w.IntN(len(parent.kids))
		parent.kids = slices.Insert(slices.Delete(parent.kids, i, i+1), to, target)
		return what, 0, 0, f.Move(at, to)
	case what == "duplicate":
		parent.kids = slices.Insert(parent.kids, i+1, treeOf(key, f.Get(at)))
		return what, 0, 0, f.Duplicate(at, key)
	case what == "rename" && key != "":
		target.key = key
		return what, 0, 0, f.RenameKey(at, key)
	}
	i = w.IntN(len(parent.kids) + 1)
	parent.kids = slices.Insert(parent.kids, i, fresh)
	if key == "" {
		return "insert", 0, 0, f.Insert(up, i, yaml)
	}
	return "insert", 0, 0, f.InsertKey(up, i, key, yaml)
}

var written = regexp.MustCompile(`# (a: \[)?c\d+;|'it''s, v\d+'|"# \\"v\d+\\" \]"`)

func TestRandomEditsKeepEverythingElse(t *testing.T) {
	for seed := range uint64(1500) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
		newline := w.pick("\n", "\r\n")
		text := w.pick("", "# c@;\n", "---\n") + w.block(3, "", true) + "\nlast: 0" + w.pick("", "\n", "\n# c@;\n")
		f := yamledit.Parse(strings.ReplaceAll(text, "\n", newline))
		if f.Err() != nil {
			t.Fatalf("seed %d: %v in\n%s", seed, f.Err(), text)
		}
		model := treeOf("", f.Get(nil))
		for range 4 {
			before := f.Text()
			what, first, last, err := w.edit(f, model)
			if fault := faultOf(before, f, model, first, last); err != nil || fault != "" {
				t.Fatalf("seed %d, %s: %v %s\n%s\n--- became ---\n%s", seed, what, err, fault, before, f.Text())
			}
		}
	}
}

func faultOf(before string, f *yamledit.File, model *tree, first, last int) string {
	if got := treeOf("", f.Get(nil)); got.String() != model.String() {
		return fmt.Sprintf("it means\n%v, not\n%v", got, model)
	}
	if strings.Contains(before, "\r\n") && strings.Count(f.Text(), "\n") != strings.Count(f.Text(), "\r\n") {
		return "the line ends are mixed"
	}
	for i, line := range strings.Split(before, "\n") {
		for _, piece := range written.FindAllString(line, -1) {
			if (i+1 < first || i+1 > last) && !strings.Contains(f.Text(), piece) {
				return piece + " is lost"
			}
		}
	}
	return ""
}
