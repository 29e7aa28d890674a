// Package sweep plays a design once for each value of one setting, and measures bytes and quality.
package sweep

import (
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/text/yamledit"
)

// Setting is where a sweep's values are written in a design.
type Setting struct {
	paths []yamledit.Path
	// clientKey is set in place of paths for a budget or a link's figure when the file does not list the clients,
	// as with a capture. The value is then given to the clients as the run plays.
	clientKey yamledit.Path
}

var linkKeys = []string{"latency", "jitter", "loss", "duplicate", "reorder"}

// Find reads a setting's name. The scenario is the one that will be played.
func Find(d *model.Design, file *yamledit.File, scenario *model.Scenario, name string) (Setting, error) {
	holder, rest, dotted := strings.Cut(name, ".")
	if !dotted {
		return general(file, scenario, name)
	}
	keys := strings.Split(rest, ".")
	class := d.Class(holder)
	if class != nil {
		return at(classPath(file, class, keys)), nil
	}
	for _, section := range []string{"structs", "types", "prioritizers"} {
		path := yamledit.Path{section, holder}
		if file.Get(path) == nil {
			continue
		}
		if section == "structs" {
			path = path.With("fields")
		}
		return at(path.With(keys...)), nil
	}
	var known []string
	for _, c := range d.Classes {
		known = append(known, c.Name)
	}
	for i, g := range scenario.Clients {
		if g.Name == holder && isWritten(file, scenario) {
			return at(groupPath(scenario, "clients", i).With(clientKey(keys)...)), nil
		}
		known = append(known, g.Name)
	}
	for i, g := range scenario.Objects {
		if g.Name == holder && isWritten(file, scenario) {
			return at(groupPath(scenario, "objects", i).With(keys...)), nil
		}
	}
	return Setting{}, stage.Mistake("%q is no class, struct, type, prioritizer or group of the scenario%s", holder, suggest.Hint(holder, known))
}

func at(path yamledit.Path) Setting { return Setting{paths: []yamledit.Path{path}} }

// general finds a setting whose name has no dot.
func general(file *yamledit.File, scenario *model.Scenario, name string) (Setting, error) {
	written := isWritten(file, scenario)
	switch {
	case name == "tick_rate":
		return at(yamledit.Path{name}), nil
	case name == "clients" && !written:
		return Setting{}, stage.Mistake("only a scenario that lists its clients can have another number of them")
	case name == "clients":
		largest := slices.MaxFunc(scenario.Clients, func(a, b *model.ClientGroup) int { return a.Count - b.Count })
		return at(groupPath(scenario, "clients", slices.Index(scenario.Clients, largest)).With("count")), nil
	case name != "budget" && !slices.Contains(linkKeys, name):
		known := append([]string{"budget", "clients", "tick_rate"}, linkKeys...)
		return Setting{}, stage.Mistake("%q cannot be varied%s. Name a key, as in Pawn.rate or Pawn.position.precision, or one of: %s",
			name, suggest.Hint(name, known), strings.Join(known, ", "))
	case !written:
		return Setting{clientKey: clientKey([]string{name})}, nil
	}
	var s Setting
	for i := range scenario.Clients {
		s.paths = append(s.paths, groupPath(scenario, "clients", i).With(clientKey([]string{name})...))
	}
	return s, nil
}

// isWritten reports whether the file lists the scenario's clients.
func isWritten(file *yamledit.File, scenario *model.Scenario) bool {
	return len(scenario.Clients) > 0 && file.Get(groupPath(scenario, "clients", 0)) != nil
}

func groupPath(scenario *model.Scenario, list string, index int) yamledit.Path {
	return yamledit.Path{"scenarios", scenario.Name, list, strconv.Itoa(index)}
}

// clientKey lets `loss` stand for `link.loss`.
func clientKey(keys []string) yamledit.Path {
	if slices.Contains(linkKeys, keys[0]) {
		return yamledit.Path{"link"}.With(keys...)
	}
	return keys
}

// classPath returns the place of a class's key, or of a field's key where the field is declared.
func classPath(file *yamledit.File, class *model.Class, keys []string) yamledit.Path {
	field := class.Field(keys[0])
	switch {
	case len(keys) == 1 && (keys[0] == "within" || keys[0] == "linger"):
		return yamledit.Path{"classes", class.Name, "relevance", keys[0]}
	case len(keys) == 1 || field == nil:
		return yamledit.Path{"classes", class.Name}.With(keys...)
	}
	for class.Parent != nil && field.Index < len(class.Parent.Fields) {
		class = class.Parent
	}
	path := yamledit.Path{"classes", class.Name, "fields", field.Name}
	for (keys[1] == "precision" || keys[1] == "bits") && file.Get(path.With("of")) != nil {
		path = path.With("of")
	}
	return path.With(keys[1:]...)
}

// Written reports whether the setting has a place in the file.
func (s Setting) Written() bool { return len(s.paths) > 0 }

// Apply returns a copy of a file in which the setting has a value, written as YAML.
func (s Setting) Apply(file *yamledit.File, value string) (*yamledit.File, error) {
	file = file.Clone()
	for _, path := range s.paths {
		if err := file.Set(path, value); err != nil {
			return nil, err
		}
		owner, key := path[:len(path)-1], path[len(path)-1]
		if key != "precision" || file.Get(owner.With("bits")) == nil {
			continue
		}
		if err := file.Delete(owner.With("bits")); err != nil { // a float has one or the other
			return nil, err
		}
	}
	return file, nil
}
