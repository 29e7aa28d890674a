package yamldoc

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"
)

// The library reads YAML 1.1. This file lets it read what YAML 1.2 added so that all JSON is YAML: the escape \/, and
// a character written as a pair of \u escapes. The text keeps its length in characters, so every place stays right.

var (
	versionDirective = regexp.MustCompile(`\A((?:[ \t]*(?:#.*)?[\r\n]+|%.*[\r\n]+)*%YAML[ \t]+1\.)[2-9]\b`)

	// jsonEscape also matches \\, so that the character after that is not taken for an escaped one.
	jsonEscape = regexp.MustCompile(`\\\\|\\/|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
)

// mask hides escapes from the library by putting a stand-in in the place of their backslashes. Only the library knows
// which of them are inside double quotes, so unmask finishes the job on its nodes.
type mask struct {
	standIn string // a character that the text does not have; "" if there is nothing to hide
	hidden  *regexp.Regexp
}

// masked returns the text to give to the library.
func masked(text string) (string, mask) {
	text = versionDirective.ReplaceAllString(text, "${1}1")
	if !strings.Contains(text, `\`) {
		return text, mask{}
	}
	standIn := unusedCharacter(text)
	if standIn == "" {
		return text, mask{}
	}
	text = jsonEscape.ReplaceAllStringFunc(text, func(escape string) string {
		if escape == `\\` {
			return escape
		}
		return strings.ReplaceAll(escape, `\`, standIn)
	})
	return text, mask{standIn, regexp.MustCompile(standIn + `(?:/|u....` + standIn + `u....)`)}
}

// unusedCharacter returns a private-use character that text has neither as it is nor as an escape, or "".
func unusedCharacter(text string) string {
	const first, tries = '\U0010ff00', 8
	lower := strings.ToLower(text)
	for r := first; r < first+tries; r++ {
		if !strings.ContainsRune(text, r) && !strings.Contains(lower, fmt.Sprintf("%08x", r)) {
			return string(r)
		}
	}
	return ""
}

// unmask reads the hidden escapes inside double quotes, and puts the backslashes back elsewhere.
func (m mask) unmask(y *yaml.Node) {
	if m.standIn == "" {
		return
	}
	y.Value = m.hidden.ReplaceAllStringFunc(y.Value, func(hidden string) string {
		text := strings.ReplaceAll(hidden, m.standIn, `\`)
		if y.Style&yaml.DoubleQuotedStyle != 0 {
			_ = json.Unmarshal([]byte(`"`+text+`"`), &text) // jsonEscape matches only valid JSON
		}
		return text
	})
	for _, child := range y.Content {
		m.unmask(child)
	}
}
