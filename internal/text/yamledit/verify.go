package yamledit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/text/yamldoc"
)

// splice replaces the bytes from from up to to. Its text has "\n" for line ends.
type splice struct {
	from, to int
	text     string
}

// intent is what an edit means to do to the tree. All else must stay the same.
type intent struct {
	values map[*item]*item   // replaced by these
	kids   map[*item][]*item // lists and maps that end up with these entries
	texts  map[*item]string  // scalars and keys that end up with this text
}

func withKids(parent *item, kids []*item) intent {
	return intent{kids: map[*item][]*item{parent: kids}}
}

func withValue(old, value *item) intent { return intent{values: map[*item]*item{old: value}} }

var errSideEffect = errors.New("the way this part of the file is written does not allow the change in place; make it in the source")

// apply makes the splices, unless the result is anything but what was meant.
func (f *File) apply(meant intent, splices ...splice) error {
	slices.SortStableFunc(splices, func(a, b splice) int { return a.from - b.from })
	var text strings.Builder
	at, newline := 0, f.newline()
	for _, s := range splices {
		if s.from < at || s.to < s.from {
			return errSideEffect
		}
		text.WriteString(f.text[at:s.from])
		text.WriteString(strings.ReplaceAll(unixLines(s.text), "\n", newline))
		at = s.to
	}
	text.WriteString(f.text[at:])

	edited := Parse(text.String())
	problem, broken := errors.AsType[yamldoc.Problem](edited.problem)
	if broken {
		return fmt.Errorf("the change would break the file: %s", problem.Message)
	}
	if !meant.met(f.root, edited.root) {
		return errSideEffect
	}
	*f = *edited
	return nil
}

// met compares the trees as written: an alias is its name, not what it stands for.
func (m intent) met(before, after *item) bool {
	value, replaced := m.values[before]
	switch {
	case (before.key == nil) != (after.key == nil), before.key != nil && !m.sameValue(before.key, after.key):
		return false
	case replaced:
		return m.sameValue(value, after)
	default:
		return m.sameValue(before, after)
	}
}

func (m intent) sameValue(before, after *item) bool {
	if before.node.Kind != after.node.Kind {
		return false
	}
	if text, changed := m.texts[before]; changed {
		return after.node.Value == text && !after.node.IsNull()
	}
	if before.node.Kind == yamldoc.Scalar && (before.node.IsNull() || after.node.IsNull()) {
		return before.node.IsNull() == after.node.IsNull()
	}
	kids, changed := m.kids[before]
	if !changed {
		kids = before.kids
	}
	// A block scalar has a last line break unless it ends the file, which no reader of a design minds.
	return strings.TrimRight(before.node.Value, "\n") == strings.TrimRight(after.node.Value, "\n") &&
		slices.EqualFunc(kids, after.kids, m.met)
}
