package expression

import (
	"slices"
	"strings"
	"unicode"

	"github.com/repwright/repwright/internal/design/model"
)

// Completion is one way to go on typing: Text replaces the runes of the source from Start up to End.
type Completion struct {
	Text       string
	Detail     string // its type or meaning, in a few words
	Start, End int
}

// Apply returns source with the completion made, and where the cursor goes.
func (c Completion) Apply(source string) (completed string, cursor int) {
	runes, text := []rune(source), []rune(c.Text)
	return string(slices.Replace(runes, c.Start, c.End, text...)), c.Start + len(text)
}

// Complete offers the names that fit at cursor, a count of runes into source. Those that start with the
// word typed so far come before those that only contain it. Presets are offered for a condition's first word.
func Complete(source string, cursor int, scope Scope) []Completion {
	return newChecker(source, scope).complete(cursor)
}

// CompleteExpectation is Complete for an entry of `expect`.
func CompleteExpectation(source string, cursor int) []Completion {
	return expectationChecker(source).complete(cursor)
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (c *checker) complete(cursor int) []Completion {
	cursor = min(max(cursor, 0), len(c.source))
	from, to := cursor, cursor
	for from > 0 && isWordRune(c.source[from-1]) {
		from--
	}
	for to < len(c.source) && isWordRune(c.source[to]) {
		to++
	}
	if insideQuotes(c.source[:from]) || from < to && unicode.IsDigit(c.source[from]) {
		return nil
	}
	typed := strings.ToLower(string(c.source[from:cursor]))
	var starting, containing []Completion
	for _, offer := range c.offers(from, to) {
		offer.Start, offer.End = from, to
		at := strings.Index(strings.ToLower(offer.Text), typed)
		if at == 0 {
			starting = append(starting, offer)
		} else if at > 0 {
			containing = append(containing, offer)
		}
	}
	return append(starting, containing...)
}

func insideQuotes(before []rune) bool {
	var open rune
	for i := 0; i < len(before); i++ {
		switch r := before[i]; {
		case open != 0 && r == '\\':
			i++
		case open != 0 && r == open:
			open = 0
		case open == 0 && strings.ContainsRune("\"'`", r):
			open = r
		}
	}
	return open != 0
}

// offers lists all that could replace the word between from and to.
func (c *checker) offers(from, to int) (offers []Completion) {
	before := strings.TrimRight(string(c.source[:from]), " ")
	owner, ok := strings.CutSuffix(before, ".")
	if ok {
		return c.afterDot(lastOperand(owner))
	}
	if strings.HasSuffix(before, "==") || strings.HasSuffix(before, "!=") {
		t := c.typeOf(lastOperand(before[:len(before)-2]))
		if is(t, model.EnumKind) {
			for _, name := range t.Enum.Values {
				offers = append(offers, Completion{Text: t.Enum.Name + "." + name, Detail: t.Enum.Name})
			}
		}
	}
	offers = append(offers, c.topLevel()...)
	if before == "" && to == len(c.source) && c.Inputs&model.NetInitial != 0 {
		for _, name := range Presets {
			offers = append(offers, Completion{Text: name, Detail: presetSources[name]})
		}
	}
	for _, f := range c.functions() {
		offers = append(offers, Completion{Text: f.name + "(", Detail: f.signature() + ": " + f.doc})
	}
	return offers
}

// lastOperand returns the chain of names, dots and brackets that text ends with.
func lastOperand(text string) string {
	runes := []rune(strings.TrimRight(text, " "))
	from, depth := len(runes), 0
	for ; from > 0; from-- {
		switch r := runes[from-1]; {
		case r == ')' || r == ']':
			depth++
		case depth > 0 && (r == '(' || r == '['):
			depth--
		case depth == 0 && r != '.' && !isWordRune(r):
			return string(runes[from:])
		}
	}
	return string(runes)
}

func (c *checker) typeOf(source string) *model.Type {
	tree, err := newChecker(source, c.Scope).run(nil)
	if err != nil {
		return nil
	}
	return tree.Type
}

func (c *checker) afterDot(owner string) (offers []Completion) {
	switch {
	case owner == "net":
		return c.builtinOffers("", netValues)
	case owner == "client" && c.Inputs&model.InputClient != 0:
		return fieldOffers("", c.Design.Client)
	case owner == "self":
		return fieldOffers("", c.Fields)
	case c.namespace(owner) != nil:
		for _, name := range c.namespace(owner).Values {
			offers = append(offers, Completion{Text: name, Detail: owner})
		}
		return offers
	}
	t := c.typeOf(owner)
	if is(t, model.StructKind) {
		return fieldOffers("", t.Struct.Fields)
	}
	if t != nil {
		for _, name := range partNames(t) {
			offers = append(offers, Completion{Text: name, Detail: "of " + describe(t)})
		}
	}
	return offers
}

// topLevel lists the values that need nothing before them.
func (c *checker) topLevel() []Completion {
	offers := slices.Concat(fieldOffers("", c.Args), fieldOffers("", c.Fields), c.builtinOffers("net.", netValues))
	if c.Inputs&model.InputClient != 0 {
		offers = append(offers, fieldOffers("client.", c.Design.Client)...)
	}
	offers = append(offers, c.builtinOffers("", builtins)...)
	for _, enum := range c.Design.Enums {
		offers = append(offers, Completion{Text: enum.Name, Detail: "enum"})
	}
	return append(offers, Completion{Text: "true", Detail: "bool"}, Completion{Text: "false", Detail: "bool"})
}

func (c *checker) builtinOffers(prefix string, list []builtin) (offers []Completion) {
	for _, b := range list {
		if c.allows(b) {
			offers = append(offers, Completion{Text: prefix + b.name, Detail: b.doc})
		}
	}
	return offers
}

func fieldOffers(prefix string, fields []*model.Field) (offers []Completion) {
	for _, f := range fields {
		if f.Type != nil {
			offers = append(offers, Completion{Text: prefix + f.Name, Detail: typeName(f.Type)})
		}
	}
	return offers
}
