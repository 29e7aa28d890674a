package gocode

import (
	"go/token"
	"strconv"
	"strings"
	"unicode"
)

// scope hands out identifiers, never the same one twice.
type scope map[string]bool

func newScope(taken ...string) scope {
	s := scope{}
	for _, name := range taken {
		s[name] = true
	}
	return s
}

var initialisms = map[string]bool{"id": true, "url": true, "ai": true, "ui": true, "hp": true, "xp": true, "uuid": true}

// words splits a name at everything that Go does not allow in one, and at underscores.
func words(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func camel(words []string) (name string) {
	for _, word := range words {
		letters := []rune(word)
		if initialisms[word] {
			name += strings.ToUpper(word)
		} else {
			name += string(unicode.ToUpper(letters[0])) + string(letters[1:])
		}
	}
	return name
}

// exported returns a fresh name such as RunSpeed, from parts such as run_speed.
func (s scope) exported(parts ...string) string {
	name := camel(words(strings.Join(parts, " ")))
	if !token.IsExported(name) {
		name = "X" + name
	}
	return s.fresh(name)
}

// local returns a fresh name such as runSpeed.
func (s scope) local(name string) string {
	parts := words(name)
	if len(parts) > 0 {
		name = strings.ToLower(parts[0]) + camel(parts[1:])
	}
	if len(parts) == 0 || !token.IsIdentifier(name) {
		name = "the" + camel(parts)
	}
	return s.fresh(name)
}

func (s scope) fresh(wanted string) string {
	name := wanted
	for n := 2; s[name]; n++ {
		name = wanted + "_" + strconv.Itoa(n)
	}
	s[name] = true
	return name
}

// comment returns a doc as the end of a line comment that has already begun, so that it can neither leave the
// comment nor be a directive.
func comment(doc string) string {
	line := strings.Join(strings.FieldsFunc(doc, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if line == "" {
		return ""
	}
	return " " + line
}
