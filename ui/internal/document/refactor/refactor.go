// Package refactor finds and changes every use of a name in a design.
//
// It walks the file beside the loaded design, which says what each name means, and lists each mention with the
// declaration that it refers to. A rename rewrites those mentions, then loads the result and lists them again:
// if any name has come to mean something else, the rename is refused.
package refactor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/schema"
)

// Use is a place that names a declaration.
type Use struct {
	Path         yamledit.Path // of the value or key that holds the name
	Line, Column int
}

// Uses lists, in the file's order, where the declaration at path is named outside itself. Paths are such as
// classes.Pawn.fields.health, enums.Team.0 and scenarios.match.clients.2. While the file has errors, names are
// taken to mean what they did in lastGood, which may be nil.
func Uses(f *yamledit.File, lastGood *model.Design, path yamledit.Path) (uses []Use) {
	design, _ := current(f, lastGood)
	x := indexOf(f, design)
	for _, m := range x.mentionsOf(x.declaration(path)) {
		if len(m.path) < len(path) || !slices.Equal(m.path[:len(path)], path) {
			line, column := f.Locate(m.node, m.offset)
			uses = append(uses, Use{m.path, line, column})
		}
	}
	slices.SortStableFunc(uses, func(a, b Use) int { return slices.Compare([]int{a.Line, a.Column}, []int{b.Line, b.Column}) })
	return slices.CompactFunc(uses, func(a, b Use) bool { return a.Line == b.Line && a.Column == b.Column })
}

// Rename gives the declaration at path, and each use of it, another name. A saved field or member remembers
// the old one in `was`. If the design would break or change its meaning, f is left as it is. Path and lastGood
// are as for Uses.
func Rename(f *yamledit.File, lastGood *model.Design, path yamledit.Path, name string) error {
	if err := rename(f, lastGood, path, name); err != nil {
		return fmt.Errorf("cannot rename to %q: %w", name, err)
	}
	return nil
}

func rename(f *yamledit.File, lastGood *model.Design, path yamledit.Path, name string) error {
	if strings.TrimSpace(name) == "" {
		return errors.New("a name cannot be empty")
	}
	design, sound := current(f, lastGood)
	edited := f.Clone()
	declared := indexOf(edited, design).declaration(path)
	switch {
	case declared == nil:
		return renameAlone(f, path, name)
	case declared.node.Value == name:
		return nil
	}
	if err := statePosition(edited, design, declared.symbol); err != nil {
		return err
	}
	before := indexOf(edited, design)
	if err := rewrite(edited, before.mentionsOf(declared), name); err != nil {
		return err
	}
	field := savedField(design, declared.symbol)
	if field != nil {
		if err := remember(edited, path[:len(path)-1].With(name), field.Name, name); err != nil {
			return err
		}
	}
	if sound {
		if err := keepsMeaning(before, edited); err != nil {
			return err
		}
	}
	*f = *edited
	return nil
}

// current returns what the file means now, if it loads.
func current(f *yamledit.File, lastGood *model.Design) (design *model.Design, sound bool) {
	if s, err := schema.Parse("", []byte(f.Text())); err == nil {
		return model.Of(s), true
	}
	if lastGood == nil {
		return &model.Design{}, false
	}
	return lastGood, false
}

// renameAlone renames something that no good design has had yet, and so nothing is known to use.
func renameAlone(f *yamledit.File, path yamledit.Path, name string) error {
	switch {
	case len(path) == 0 || f.Get(path) == nil:
		return errors.New("there is nothing there")
	case f.Get(path[:len(path)-1]).Kind == yamldoc.Map:
		return f.RenameKey(path, name)
	case f.Get(path).Kind == yamldoc.Map:
		return f.SetText(path.With("name"), name)
	default:
		return f.SetText(path, name)
	}
}

func rewrite(f *yamledit.File, mentions []mention, name string) error {
	replacements := make([]yamledit.Replacement, len(mentions))
	for i, m := range mentions {
		if m.declares && f.Get(m.path[:len(m.path)-1]).Get(name) != nil && m.path[len(m.path)-1] == m.node.Value {
			return errors.New("that name is already taken")
		}
		replacements[i] = yamledit.Replacement{Node: m.node, Offset: m.offset, Length: m.length, Text: name}
	}
	return f.Rewrite(replacements)
}

// statePosition writes down that a field places its class, where only the field's name said so.
func statePosition(f *yamledit.File, d *model.Design, s symbol) error {
	const implied = "position"
	for _, class := range d.Classes {
		path := yamledit.Path{"classes", class.Name}
		placedByIt := len(class.Position) == 1 && class.Position[0].Name == implied && class.Position[0].Pos == s.pos
		inherited := class.Parent != nil && len(class.Parent.Position) > 0
		if placedByIt && !inherited && f.Get(path) != nil && f.Get(path.With(implied)) == nil {
			if err := f.InsertKey(path, 0, implied, implied); err != nil {
				return err
			}
		}
	}
	return nil
}

// savedField returns the field or member that s stands for, if it goes into archives.
func savedField(d *model.Design, s symbol) (found *model.Field) {
	seen := map[*model.Type]bool{}
	var search func(fields []*model.Field)
	var enter func(t *model.Type)
	search = func(fields []*model.Field) {
		for _, f := range fields {
			if f.Save && (symbol{pos: f.Pos}) == s {
				found = f
			} else if f.Save {
				enter(f.Type)
			}
		}
	}
	enter = func(t *model.Type) {
		if t == nil || seen[t] {
			return
		}
		seen[t] = true
		for _, structure := range t.Structs() {
			search(structure.Fields)
		}
		enter(t.Elem)
		if t.Serializer != nil {
			enter(t.Serializer.Like)
		}
	}
	for _, class := range d.Classes {
		search(class.Fields)
	}
	return found
}

// remember adds the old name to a field's `was`, and takes the new one out of it.
func remember(f *yamledit.File, field yamledit.Path, old, name string) error {
	was := place{f.Get(field.With("was")), field.With("was")}
	var names []string
	for _, earlier := range was.oneOrMore() {
		if earlier.node.Value != name && earlier.node.Value != old {
			names = append(names, yamledit.Scalar(earlier.node.Value))
		}
	}
	if len(names) == 0 {
		return f.SetText(was.path, old)
	}
	return f.Set(was.path, "["+strings.Join(append(names, yamledit.Scalar(old)), ", ")+"]")
}

func keepsMeaning(before *index, f *yamledit.File) error {
	s, problems := schema.Check("", []byte(f.Text()))
	if s == nil {
		first := problems.Errors()[0]
		return fmt.Errorf("%s (line %d)", first.Message, first.Line)
	}
	after := indexOf(f, model.Of(s))
	became := map[symbol]symbol{}
	paired := min(len(before.mentions), len(after.mentions))
	for i, m := range after.mentions[:paired] {
		old := before.mentions[i].symbol
		if known, ok := became[old]; ok && known != m.symbol || m.declares != before.mentions[i].declares {
			paired = i
			break
		}
		became[old] = m.symbol
	}
	if paired < len(after.mentions) || paired < len(before.mentions) {
		return errors.New("that name already means something else in one of the places where it would be used")
	}
	return nil
}
