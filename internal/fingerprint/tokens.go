package fingerprint

import (
	"regexp"
	"strings"
)

// token matches a comment, a string, a word or number, a two-character operator, or any other character.
var token = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` +
	"`[^`]*`" + `|[\pL\pN_]+|&&|\|\||[<>=!]=|\*\*|\?\?|\S`)

// Tokens returns an expression's tokens with one space between them, so that neither its layout nor its
// comments count.
func Tokens(source string) string {
	var kept []string
	for _, text := range token.FindAllString(source, -1) {
		if !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "/*") {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, " ")
}
