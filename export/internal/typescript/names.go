package typescript

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/repwright/repwright/export/internal/clientcode"
)

// keywords cannot name a variable or a type.
var keywords = strings.Fields(`abstract accessor any arguments as asserts async await bigint boolean break case catch
	class const continue debugger declare default delete do else enum eval export extends false finally for function
	globalThis if implements import in infer instanceof interface intrinsic is keyof let module namespace never new null
	number object of out package private protected public readonly require return satisfies static string super switch
	symbol this throw true try type typeof undefined unique unknown using var void while with yield`)

// scope hands out identifiers, never the same one twice.
type scope map[string]bool

func newScope(taken ...[]string) scope {
	s := scope{}
	for _, names := range append(taken, keywords) {
		for _, name := range names {
			s[name] = true
		}
	}
	return s
}

// fresh returns a new identifier, as like the wanted one as may be.
func (s scope) fresh(wanted string) string {
	wanted = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) && !unicode.Is(unicode.Pattern_Syntax, r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, wanted)
	return clientcode.Claim(s, wanted)
}

var bareKey = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// key returns a name as a property of a type.
func key(name string) string {
	if bareKey.MatchString(name) {
		return name
	}
	return quote(name)
}

// quote returns a string literal, which is also safe inside a page's script element.
func quote(s string) string {
	var b strings.Builder
	for _, r := range s {
		writeEscaped(&b, r)
	}
	return `"` + b.String() + `"`
}

func writeEscaped(b *strings.Builder, r rune) {
	switch {
	case r == '"' || r == '\\':
		b.WriteString(`\` + string(r))
	case unicode.IsPrint(r) && r != '<':
		b.WriteRune(r)
	case r <= 0xff:
		fmt.Fprintf(b, `\x%02x`, r)
	default:
		fmt.Fprintf(b, `\u{%x}`, r)
	}
}

var commentEscapes = strings.NewReplacer("*/", `*\/`, "</", `<\/`, "<!", `<\!`, "@", `\@`, "#", `\#`)

// prose returns text as one line that can neither end a comment or a script element, nor be a directive.
func prose(doc string) string {
	words := strings.FieldsFunc(doc, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return commentEscapes.Replace(strings.Join(words, " "))
}
