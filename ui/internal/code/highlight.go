package code

import (
	"go/token"
	"regexp"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/ui/internal/look"
)

// Run is a stretch of a line in one colour; "" is the foreground.
type Run struct {
	Text  string
	Color fyne.ThemeColorName
}

// Highlighter splits one line into runs whose texts, joined, are the line.
type Highlighter func(line string) []Run

var (
	yamlTokens = regexp.MustCompile(`(?:^|\s)#.*|"(?:[^"\\]|\\.)*"|'[^']*'|[\w.%+-]+(?::(?:\s|$))?`)
	codeTokens = regexp.MustCompile(`//.*|^\s*/?\*.*|"(?:[^"\\]|\\.)*"|[\w.]+`)
	literal    = regexp.MustCompile(`^([-+]?\.?\d.*|true|false|null|nil)$`)
)

// YAML highlights a line of a design.
func YAML(line string) []Run {
	return split(line, yamlTokens, func(word string) fyne.ThemeColorName {
		switch word = strings.TrimSpace(word); {
		case word[0] == '#':
			return look.SyntaxComment
		case word[len(word)-1] == ':':
			return look.SyntaxKey
		default:
			return valueColor(word)
		}
	})
}

// Program highlights a line of Go, TypeScript or C#.
func Program(line string) []Run {
	return split(line, codeTokens, func(word string) fyne.ThemeColorName {
		switch word = strings.TrimSpace(word); {
		case word[0] == '/' || word[0] == '*':
			return look.SyntaxComment
		case token.IsKeyword(word) || word == "export" || word == "class" || word == "function" || word == "let":
			return look.SyntaxKey
		default:
			return valueColor(word)
		}
	})
}

func valueColor(word string) fyne.ThemeColorName {
	switch {
	case word[0] == '"' || word[0] == '\'':
		return look.SyntaxText
	case literal.MatchString(word):
		return look.SyntaxNumber
	default:
		return ""
	}
}

func split(line string, tokens *regexp.Regexp, colorOf func(string) fyne.ThemeColorName) []Run {
	var runs []Run
	done := 0
	for _, at := range tokens.FindAllStringIndex(line, -1) {
		color := colorOf(line[at[0]:at[1]])
		if color == "" {
			continue
		}
		if at[0] > done {
			runs = append(runs, Run{Text: line[done:at[0]]})
		}
		runs, done = append(runs, Run{line[at[0]:at[1]], color}), at[1]
	}
	if done < len(line) {
		runs = append(runs, Run{Text: line[done:]})
	}
	return runs
}
