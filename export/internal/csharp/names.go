package csharp

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/repwright/repwright/export/internal/clientcode"
	"github.com/repwright/repwright/internal/design/model"
)

var (
	keywords = strings.Fields(`abstract as base bool break byte case catch char checked class const continue decimal default
		delegate do double else enum event explicit extern false finally fixed float for foreach goto if implicit in int
		interface internal is lock long namespace new null object operator out override params private protected public
		readonly ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint
		ulong unchecked unsafe ushort using virtual void volatile while`)
	// ownNames are what generated code must be able to name from anywhere.
	ownNames      = []string{"Repwright", "Runtime", "System", "Codecs"}
	objectMembers = []string{"Equals", "Finalize", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"}
)

// scope hands out identifiers, never the same one twice.
type scope map[string]bool

func newScope(taken ...[]string) scope {
	s := scope{}
	for _, name := range slices.Concat(taken...) {
		s[name] = true
	}
	return s
}

// pascal returns a name such as RunSpeed for one such as run_speed. It keeps only the letters and digits that every C#
// compiler takes.
func pascal(name string) string {
	var joined strings.Builder
	isSeparator := func(r rune) bool { return r > 0xffff || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(name, isSeparator) {
		letters := []rune(word)
		joined.WriteString(string(unicode.ToUpper(letters[0])) + string(letters[1:]))
	}
	return joined.String()
}

// fresh returns a new identifier in Pascal case, as like the wanted one as may be.
func (s scope) fresh(wanted string) string {
	const longest = 200 // a full name must stay under the compiler's 1,023 bytes
	wanted = strings.ToValidUTF8(pascal(wanted)[:min(len(pascal(wanted)), longest)], "")
	return clientcode.Claim(s, wanted)
}

// parameter returns the name of the parameter for a member.
func parameter(member string) string {
	letters := []rune(member)
	name := string(unicode.ToLower(letters[0])) + string(letters[1:])
	if slices.Contains(keywords, name) {
		return "@" + name
	}
	return name
}

// pair is the name of a member, and that of the event that goes with it, if there is one.
type pair struct{ first, second string }

// names holds the identifiers of a design's declarations.
type names struct {
	types                   scope
	classes, fieldsClasses  map[*model.Class]string
	structs, enums          map[string]string // by their names, since a design may hold copies of a struct
	implied                 map[string]string
	serializers             map[[2]string]string // by their names and their C# types
	arguments               map[*model.Call]string
	members                 map[*model.Class]scope
	fields                  map[*model.Field]string // of classes
	notifies                map[*model.Field]pair   // for the field, and for its items
	calls                   map[*model.Call]pair    // the call, and when it is shown or predicted
	enumValues, structParts map[string][]string     // by the identifier of their type
}

func newNames(d *model.Design) *names {
	n := &names{
		types:   newScope(ownNames, []string{"Client", "Serializers", "ClassId"}),
		classes: map[*model.Class]string{}, fieldsClasses: map[*model.Class]string{}, members: map[*model.Class]scope{},
		structs: map[string]string{}, enums: map[string]string{}, implied: map[string]string{}, serializers: map[[2]string]string{},
		arguments: map[*model.Call]string{}, calls: map[*model.Call]pair{},
		fields: map[*model.Field]string{}, notifies: map[*model.Field]pair{},
		enumValues: map[string][]string{}, structParts: map[string][]string{},
	}
	// The design's own names go ahead of those that are made from them.
	for _, c := range d.Classes {
		n.classes[c] = n.types.fresh(c.Name)
	}
	for _, s := range d.Structs {
		n.structs[s.Name] = n.types.fresh(s.Name)
		n.nameParts(n.structs[s.Name], s)
	}
	for _, e := range d.Enums {
		n.enums[e.Name] = n.types.fresh(e.Name)
		n.enumValues[n.enums[e.Name]] = newScope().all(e.Values)
	}
	classNames := []string{"None"}
	for _, c := range d.Classes {
		classNames = append(classNames, c.Name)
		n.nameMembers(c)
	}
	n.enumValues["ClassId"] = newScope().all(classNames)
	return n
}

func (s scope) all(wanted []string) (made []string) {
	for _, name := range wanted {
		made = append(made, s.fresh(name))
	}
	return made
}

func (n *names) nameParts(identifier string, s *model.Struct) {
	members := newScope(ownNames, objectMembers, []string{identifier, "Default"})
	for _, f := range s.Fields {
		n.structParts[identifier] = append(n.structParts[identifier], members.fresh(f.Name))
	}
}

// nameMembers names a class's fields and calls, after those of its parent.
func (n *names) nameMembers(c *model.Class) {
	if n.members[c] != nil {
		return
	}
	members := newScope(ownNames, objectMembers, inheritedMembers(), []string{"Shown", "Predicted", "Edit"})
	if c.Parent != nil {
		n.nameMembers(c.Parent)
		members = maps.Clone(n.members[c.Parent])
	}
	n.members[c], n.fieldsClasses[c] = members, n.types.fresh(c.Name+" Fields")
	members[n.classes[c]], members[n.fieldsClasses[c]] = true, true
	for _, f := range clientcode.Received(c.OwnFields()) {
		n.fields[f] = members.fresh(f.Name)
	}
	for _, call := range c.OwnCalls() {
		n.calls[call], n.arguments[call] = pair{first: members.fresh(call.Name)}, n.types.fresh(c.Name+" "+call.Name+" Args")
		n.nameParts(n.arguments[call], call.Args)
	}
	n.nameEvents(c)
}

func (n *names) nameEvents(c *model.Class) {
	members := n.members[c]
	for _, f := range clientcode.Received(c.OwnFields()) {
		if !f.Notify {
			continue
		}
		events := pair{first: members.fresh(f.Name + " Changed")}
		if f.Type.Underlying().Elem != nil {
			events.second = members.fresh(f.Name + " ItemChanged")
		}
		n.notifies[f] = events
	}
	for _, call := range c.OwnCalls() {
		if call.To != model.ToServer {
			n.calls[call] = pair{n.calls[call].first, members.fresh("Shown " + call.Name)}
		} else if call.Input != nil {
			n.calls[call] = pair{n.calls[call].first, members.fresh("Predict " + call.Name)}
		}
	}
}

var namespacePart = regexp.MustCompile(`^[A-Za-z_]\w{0,99}$`)

func checkNamespace(namespace string) error {
	for part := range strings.SplitSeq(namespace, ".") {
		if !namespacePart.MatchString(part) || slices.Contains(keywords, part) || part == "Repwright" || part == "System" {
			return fmt.Errorf("%q is not a namespace that the C# client can have", namespace)
		}
	}
	return nil
}

// defaultNamespace avoids the names of the design's types, which a game could then not name without it.
func defaultNamespace(d *model.Design) string {
	name := cmp.Or(pascal(d.Name), "Game")
	if checkNamespace(name) != nil {
		name = "Game"
	}
	if newNames(d).types[name] {
		return name + "Schema"
	}
	return name
}

// quote returns a string literal in ASCII.
func quote(s string) string {
	var b strings.Builder
	for _, unit := range utf16.Encode([]rune(s)) {
		if unit < ' ' || unit > '~' || unit == '"' || unit == '\\' {
			fmt.Fprintf(&b, `\u%04x`, unit)
		} else {
			b.WriteByte(byte(unit))
		}
	}
	return `"` + b.String() + `"`
}

var restoreQuotes = strings.NewReplacer("&#39;", "'", "&#34;", `"`)

// prose returns text as one line of XML, so that it can neither end a comment nor add a tag to it.
func prose(doc string) string {
	words := strings.FieldsFunc(doc, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return restoreQuotes.Replace(html.EscapeString(strings.Join(words, " ")))
}
