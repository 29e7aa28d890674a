package evolve

import "github.com/repwright/repwright/internal/design/model"

// Names finds the items of a list by their present and former names.
type Names struct {
	present, former map[string]int
}

// NewNames indexes a list of count items.
func NewNames(count int, item func(i int) (name string, was []string)) *Names {
	n := &Names{present: make(map[string]int, count), former: map[string]int{}}
	for i := count - 1; i >= 0; i-- { // backward, so that the first to claim a name keeps it
		name, was := item(i)
		n.present[name] = i
		for _, old := range was {
			n.former[old] = i
		}
	}
	return n
}

// ClassNames finds a design's classes.
func ClassNames(d *model.Design) *Names {
	return NewNames(len(d.Classes), func(i int) (string, []string) { return d.Classes[i].Name, d.Classes[i].Was })
}

// EnumNames finds an enum's values.
func EnumNames(e *model.Enum) *Names {
	return NewNames(len(e.Values), func(i int) (string, []string) { return e.Values[i], e.Former[e.Values[i]] })
}

// OptionNames finds a oneof's structs.
func OptionNames(options []*model.Struct) *Names {
	return NewNames(len(options), func(i int) (string, []string) { return options[i].Name, options[i].Was })
}

func callNames(calls []*model.Call) *Names {
	return NewNames(len(calls), func(i int) (string, []string) { return calls[i].Name, calls[i].Was })
}

func fieldNames(fields []*model.Field) *Names {
	return NewNames(len(fields), func(i int) (string, []string) { return fields[i].Name, fields[i].Was })
}

// Find returns the place of the item that another design calls name, and once called was. An item's present name
// counts before any item's former name.
func (n *Names) Find(name string, was ...string) (place int, found bool) {
	place, found = n.find(name)
	for i := 0; !found && i < len(was); i++ {
		place, found = n.find(was[i])
	}
	return place, found
}

func (n *Names) find(name string) (place int, found bool) {
	place, found = n.present[name]
	if !found {
		place, found = n.former[name]
	}
	return place, found
}

// TakeSaved removes from saved, and returns, what an archive holds for a field: under its name, or else under a
// former one. Fields take their turns in order, so the first to claim a name gets the value.
func TakeSaved[T any](saved map[string]T, f *model.Field) (taken T, found bool) {
	if !f.Save {
		return taken, false
	}
	name := f.Name
	taken, found = saved[name]
	for i := 0; !found && i < len(f.Was); i++ {
		name = f.Was[i]
		taken, found = saved[name]
	}
	if found {
		delete(saved, name)
	}
	return taken, found
}
