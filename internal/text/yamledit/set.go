package yamledit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// ShorthandKey is the key that a bare name stands for: `health: int` is short for `health: {type: int}`.
const ShorthandKey = "type"

// Set gives path a value, written as YAML: `7`, `[0, 100]`, `{type: int}`, or several lines of a block. Maps
// that are missing on the way are made, and a bare name on the way becomes a map with ShorthandKey.
func (f *File) Set(path Path, yaml string) error {
	value, err := parseSnippet(yaml)
	if err != nil {
		return err
	}
	return f.atomically(path, func() error { return f.set(path, value) })
}

// SetText gives path a scalar, such as an expression. It keeps the quotes that were there, and adds them
// when YAML needs them.
func (f *File) SetText(path Path, text string) error {
	if err := f.sound(); err != nil {
		return err
	}
	it, rest := f.descend(path)
	if len(rest) > 0 {
		inFlow := it.inFlow || len(it.kids) > 0 && it.isFlow()
		return f.Set(path, scalarText(text, yamldoc.Plain, inFlow))
	}
	if it.node.Kind == yamldoc.Scalar && it.node.Value == text && !it.node.IsNull() {
		return nil
	}
	return f.Set(path, scalarText(text, it.node.Style, it.inFlow))
}

// expand turns a value into a map that holds it under key.
func (f *File) expand(it *item, key string) error {
	yaml := "{" + Scalar(key) + ": " + Flow(it.node) + "}"
	if it.node.Style == yamldoc.Block {
		yaml = Scalar(key) + ":" + indented("\n"+outdented(f.text[it.content:it.end], f.column(it.content)), f.indentStep())
	}
	return f.replaceWith(it, yaml)
}

// atomically runs an edit of several steps, and undoes them all if one fails.
func (f *File) atomically(path Path, edit func() error) error {
	if err := f.sound(); err != nil {
		return err
	}
	before := *f
	if err := edit(); err != nil {
		*f = before
		return fmt.Errorf("cannot change %s: %w", path, err)
	}
	return nil
}

// reach is descend, after copying into place whatever an alias or a merge supplies on the way. The value at
// the end of the path is left as it is.
func (f *File) reach(path Path) (it *item, rest Path, err error) {
	for err == nil {
		it, rest = f.descend(path)
		switch {
		case len(rest) > 0 && it.node.Kind == yamldoc.Alias:
			err = f.replaceWith(it, Flow(it.node))
		case len(rest) > 1 && it.node.Get(rest[0]) != nil:
			var lent snippet
			if lent, err = parseSnippet(Flow(it.node.Get(rest[0]))); err == nil {
				err = f.add(it, len(it.kids), rest[0], lent)
			}
		default:
			return it, rest, nil
		}
	}
	return nil, nil, err
}

func (f *File) set(path Path, value snippet) error {
	it, rest, err := f.reach(path)
	switch {
	case err != nil:
		return err
	case len(rest) == 0:
		return f.replace(it, value)
	case it.node.Kind == yamldoc.List:
		if rest[0] != strconv.Itoa(len(it.kids)) {
			return fmt.Errorf("the list on line %d has no item %s", f.line(it.lead), rest[0])
		}
	case isName(it.node):
		if len(rest) == 1 && rest[0] == ShorthandKey && value.node.Kind == yamldoc.Scalar {
			return f.replace(it, value)
		}
		if err := f.expand(it, ShorthandKey); err != nil {
			return err
		}
		return f.set(path, value)
	case len(it.kids) == 0:
		return f.replaceWith(it, f.nest(rest, value))
	}
	if len(rest) > 1 {
		if value, err = parseSnippet(f.nest(rest[1:], value)); err != nil {
			return err
		}
	}
	return f.add(it, len(it.kids), rest[0], value)
}

func isName(n *yamldoc.Node) bool {
	if n.Kind != yamldoc.Scalar || n.IsNull() || n.IsNumber() {
		return false
	}
	_, notBool := n.Bool()
	return notBool != nil
}

// nest returns a block that holds value at path.
func (f *File) nest(path Path, value snippet) string {
	step := f.indentStep()
	text := value.afterKey(step)
	for _, key := range slices.Backward(path[1:]) {
		text = indented("\n"+Scalar(key)+":"+text, step)
	}
	return Scalar(path[0]) + ":" + text
}

func (f *File) replaceWith(it *item, yaml string) error {
	value, err := parseSnippet(yaml)
	if err != nil {
		return err
	}
	return f.replace(it, value)
}

// replace swaps a value, and keeps its anchor and the comment on its key's line.
func (f *File) replace(it *item, value snippet) error {
	meant := withValue(it, value.item)
	head := f.afterAnchor(it)
	onSameLine := f.line(it.content) == f.line(head)
	switch {
	case it.parent == nil && it.isEmpty():
		return f.apply(meant, f.atEnd(value.text))
	case it.parent == nil:
		return f.apply(meant, splice{it.start, it.end, value.text})
	case it.inFlow:
		return f.apply(meant, f.inPlace(it, value.inline()))
	case it.key == nil && onSameLine && it.node.Anchor == "": // after a dash, even a block starts at once
		return f.apply(meant, f.inPlace(it, indented(value.text, max(f.column(it.start), f.column(it.lead)+2))))
	case onSameLine && !value.isBlock():
		return f.apply(meant, f.inPlace(it, indented(value.text, f.column(it.lead)+f.indentStep())))
	}
	text := indented(value.afterKey(f.indentStep()), f.column(it.lead))
	if onSameLine {
		end := lineEnd(f.text, it.end)
		return f.apply(meant, splice{from: head, to: it.end}, splice{end, end, text})
	}
	old := splice{from: lineEnd(f.text, head), to: lineEnd(f.text, it.end)}
	if value.isBlock() {
		old.text = text
		return f.apply(meant, old)
	}
	return f.apply(meant, splice{head, head, text}, old)
}

// afterAnchor returns where a value's anchor ends; if it has none, where the colon or dash before it does.
func (f *File) afterAnchor(it *item) int {
	anchor := "&" + it.node.Anchor
	if it.node.Anchor != "" && strings.HasPrefix(f.text[it.start:], anchor) {
		return it.start + len(anchor)
	}
	return it.head
}

// inPlace puts text where a value is.
func (f *File) inPlace(it *item, text string) splice {
	from := it.content
	if it.node.Tag != "" {
		from = max(it.start, skipBlanks(f.text, f.afterAnchor(it)))
	}
	if it.isEmpty() && it.key != nil && it.head == it.key.end { // the a of {a, b}
		text = ": " + text
	} else if it.isEmpty() {
		text = " " + text
	}
	return splice{from, it.end, text}
}

func (f *File) atEnd(text string) splice {
	if f.lineStart(len(f.text)) < len(f.text) {
		text = "\n" + text
	}
	return splice{len(f.text), len(f.text), text + "\n"}
}

func (f *File) sourceEnd(it *item) int {
	if it.inFlow {
		return it.end
	}
	return lineEnd(f.text, it.end)
}
