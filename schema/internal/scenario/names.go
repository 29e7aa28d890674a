package scenario

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/read"
)

var groupName = regexp.MustCompile(`^[\pL_][\pL\pN_ -]*$`)

// describe returns the declaration and the size of who's group.
func describe(who model.Who) (decl model.Decl, count int, numbered bool) {
	if who.Clients != nil {
		return who.Clients.Decl, who.Clients.Count, who.Clients.Numbered
	}
	return who.Objects.Decl, who.Objects.Count, who.Objects.Numbered
}

// enter gives a group the name in s.
func (l *loader) enter(s read.Settings, what string, who model.Who) model.Decl {
	n := s.Need("name", what)
	if n == nil {
		l.partial = true
		return model.Decl{}
	}
	switch first, taken := l.groups[n.Value]; {
	case !groupName.MatchString(n.Value):
		l.Errorf(n, "%s cannot name %s: use letters, digits, _ and -, and a letter first", n.Describe(), what)
	case n.Value == "server" && who.Clients != nil:
		l.Errorf(n, "a client cannot be named \"server\": logs use that name for the server")
	case taken:
		decl, _, _ := describe(first)
		l.Errorf(n, "the name %q is already used on line %d; clients and objects share one set of names", n.Value, decl.Pos.Line)
		l.partial = true
		return s.Decl(n)
	}
	l.Label(n, what)
	l.groups[n.Value] = who
	return s.Decl(n)
}

// count reads `count`, and holds the running total of members to a limit.
func (l *loader) count(s read.Settings, total *int, what string) (count int, numbered bool) {
	most := int(s.Spec("count").Holds.Max)
	numbered = s.Value("count") != nil
	given := s.OptionalInt("count")
	if given == nil && numbered {
		return most, true // reported; any member's name is then taken as known
	}
	count = 1
	if given != nil {
		count = *given
	}
	if *total <= most && *total+count > most {
		l.Errorf(s.Key("count"), "the scenario has more than %d %s, which is the limit", most, what)
	}
	*total += count
	return count, numbered
}

// member resolves a name such as hero3. With a number that is too high, it returns the group and false.
func (l *loader) member(name string) (who model.Who, found bool) {
	for cut := len(strings.TrimRight(name, "0123456789")); cut < len(name); cut++ {
		group, known := l.groups[name[:cut]]
		if !known || name[cut] == '0' {
			continue
		}
		_, count, numbered := describe(group)
		if number, err := strconv.Atoi(name[cut:]); err == nil && numbered && number <= count {
			group.Member = number
			return group, true
		}
		who = group
	}
	return who, false
}

func (l *loader) refuseAmbiguousNames() {
	for _, name := range slices.Sorted(maps.Keys(l.groups)) {
		other, found := l.member(name)
		if found {
			own, _, _ := describe(l.groups[name])
			group, _, _ := describe(other)
			l.ErrorAt(own.Pos, "the name %q is already that of a member of %s, on line %d", name, group.Name, group.Pos.Line)
		}
	}
}

// lookup resolves the name of a group, of a member, or of a trace's object.
func (l *loader) lookup(name string) (model.Who, bool) {
	if who, found := l.groups[name]; found {
		return who, true
	}
	group, id, cut := strings.Cut(name, ":")
	if cut && id != "" {
		who := l.groups[group]
		who.TraceID = id
		return who, who.Objects != nil && who.Objects.Trace != nil
	}
	return l.member(name)
}

// who reads the name of a client or an object; kind says which it is for messages. It returns nil if n is nil
// or wrong.
func (l *loader) who(n *read.Node, kind string) *model.Who {
	if n == nil {
		return nil
	}
	name, ok := l.Text(n, kind)
	who, found := l.lookup(name)
	switch {
	case found:
		who.Pos = read.At(n)
		return &who
	case !ok || l.partial:
	case who.Clients == nil && who.Objects == nil:
		l.Errorf(n, "unknown %s %q%s", kind, name, l.hint(name))
	default:
		l.Errorf(n, "unknown %s %q: %s", kind, name, members(who))
	}
	return nil
}

// hint suggests a group, or with a number at the end of name, that member of it.
func (l *loader) hint(name string) string {
	number := name[len(strings.TrimRight(name, "0123456789")):]
	return l.Hint(name, func() (names []string) {
		for _, group := range slices.Sorted(maps.Keys(l.groups)) {
			_, found := l.member(group + number)
			if found {
				group += number
			}
			names = append(names, group)
		}
		return names
	})
}

// members says what a group's members are called.
func members(who model.Who) string {
	decl, count, numbered := describe(who)
	switch {
	case who.Objects != nil && who.Objects.Trace != nil:
		return "a trace's objects are named " + decl.Name + ":ID"
	case numbered:
		return "the group runs from " + decl.Name + "1 to " + decl.Name + strconv.Itoa(count)
	}
	return decl.Name + " has no `count`, so its one member is named " + decl.Name
}

func (l *loader) client(n *read.Node) *model.Who {
	who := l.who(n, "client")
	if who != nil && who.Clients == nil {
		l.Errorf(n, "expected a client, and %s is an object", n.Value)
		return nil
	}
	return who
}

func (l *loader) object(n *read.Node) *model.Who {
	who := l.who(n, "object")
	if who != nil && who.Objects == nil {
		l.Errorf(n, "expected an object, and %s is a client", n.Value)
		return nil
	}
	return who
}

// target reads the object that a ref names.
func (l *loader) target(n *read.Node, base *model.Class) *model.Who {
	who := l.object(n)
	if who == nil {
		return nil
	}
	class := who.Objects.Class
	if class != nil && !class.Is(base) && !l.IsBroken("class "+class.Name) {
		l.Errorf(n, "%s is of class %s, and this ref takes only %s", n.Value, class.Name, base.Name)
	}
	return who
}
