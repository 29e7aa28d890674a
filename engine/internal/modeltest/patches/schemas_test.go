package patches_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/test/testgen"
)

// sharedClasses is how many classes both versions have. They are C0, C1 ..., which random types may name.
const sharedClasses = 4

// draft is a schema that can still be patched.
type draft struct {
	version        int
	enums, structs string
	classes        []draftClass
}

type draftClass struct {
	name, parent, baseline string
	fields, calls          []declaration
}

type declaration struct{ name, keys string }

// author makes schemas and patches.
type author struct {
	*testgen.Gen
	names int
}

func (a *author) oneIn(n int) bool { return a.IntN(n) == 0 }

func (a *author) name(prefix string) string {
	a.names++
	return fmt.Sprint(prefix, a.names)
}

func (a *author) field() declaration { return declaration{a.name("f"), a.Type()} }

func (a *author) call() declaration {
	to := [...]string{"server", "all"}[a.IntN(2)]
	return declaration{a.name("K"), fmt.Sprintf("to: %s, reliable: true, args: {n: int, a: {%s}}", to, a.Type())}
}

func (a *author) class(name string, parents int) draftClass {
	c := draftClass{name: name, baseline: a.baseline(), calls: []declaration{a.call(), a.call()}}
	if parents > 0 && a.oneIn(2) {
		c.parent = fmt.Sprint("C", a.IntN(parents))
	}
	for range 1 + a.IntN(6) {
		c.fields = append(c.fields, a.field())
	}
	return c
}

func (a *author) baseline() string { return [...]string{"acked", "sent"}[a.IntN(2)] }

func (a *author) first() draft {
	d := draft{version: 1}
	d.enums, d.structs = a.Declarations(sharedClasses)
	for i := range sharedClasses {
		d.classes = append(d.classes, a.class(fmt.Sprint("C", i), i))
	}
	return d
}

func shuffled[T any](a *author, list []T) []T {
	list = slices.Clone(list)
	a.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}

var (
	enumList    = regexp.MustCompile(`\[.*\]`)
	firstMember = regexp.MustCompile(`fields: \{m0: \{`)
	predictor   = regexp.MustCompile(`predict: \w+`)
	precision   = regexp.MustCompile(`precision: (0\.01|0\.25|0\.3)\b`)
	firstClass  = regexp.MustCompile(`\bC1\b`)
)

// patch returns the next version. Every new name is the old one with "New" after it. A gentle patch loses nothing of
// what the first version has.
func (a *author) patch(old draft, gentle bool) draft {
	d := draft{version: 2, structs: firstMember.ReplaceAllString(old.structs, "fields: {m0New: {was: m0, ")}
	d.enums = enumList.ReplaceAllStringFunc(old.enums, func(list string) string {
		values := strings.Split(strings.Trim(list, "[]"), ", ")
		values[0] = "{name: v0New, was: v0}"
		if !gentle {
			values = append(values[:min(len(values), 2+a.IntN(80))], "fresh")
		}
		// The first value is the default, so it stays in its place.
		return "[" + strings.Join(append(values[:1], shuffled(a, values[1:])...), ", ") + "]"
	})
	if !gentle {
		d.structs = precision.ReplaceAllString(d.structs, "precision: 0.5")
		d.structs = strings.Replace(d.structs, "fields: {", "fields: {added: int, ", 2)
		d.classes = append(d.classes, a.class("X0", sharedClasses), a.class("X1", 0))
	}
	for _, c := range old.classes {
		c.baseline = a.baseline()
		c.fields = a.patchList(c.fields, gentle, a.field)
		c.calls = a.patchList(c.calls, gentle, a.call)
		d.classes = append(d.classes, c)
	}
	d.classes = shuffled(a, d.classes)
	return d
}

func (a *author) patchList(old []declaration, gentle bool, another func() declaration) []declaration {
	list := []declaration{another()}
	for _, d := range old {
		d.keys = predictor.ReplaceAllString(d.keys, "predict: "+[...]string{"delta", "linear", "none"}[a.IntN(3)])
		switch choice := a.IntN(6); {
		case choice == 0:
			d = declaration{d.name + "New", d.keys + ", was: " + d.name}
		case gentle:
		case choice == 1:
			continue
		case choice == 2:
			d.keys = another().keys
		case choice == 3:
			d.keys = precision.ReplaceAllString(d.keys, "precision: 0.125")
			d.keys = strings.ReplaceAll(d.keys, "[0, 1000]", "[50, 90]")
		}
		list = append(list, d)
	}
	return shuffled(a, list)
}

func (d draft) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "version: %d\noldest_version: 1\nenums:\n%sstructs:\n%sclasses:\n", d.version, d.enums, d.structs)
	for _, c := range d.classes {
		fmt.Fprintf(&text, "  %s:\n    baseline: %s\n", c.name, c.baseline)
		if c.parent != "" {
			fmt.Fprintf(&text, "    extends: %s\n", c.parent)
		}
		for i, list := range [...][]declaration{c.fields, c.calls} {
			fmt.Fprintf(&text, "    %s:\n", [...]string{"fields", "calls"}[i])
			for _, item := range list {
				fmt.Fprintf(&text, "      %s: {%s}\n", item.name, item.keys)
			}
		}
	}
	if d.version == 1 {
		return text.String()
	}
	renamed := firstClass.ReplaceAllString(text.String(), "C1New")
	return strings.Replace(renamed, "  C1New:\n", "  C1New:\n    was: C1\n", 1)
}
