package expression

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"
)

var (
	// mayHavePitfall is a quick test that spares most expressions a second lexing.
	mayHavePitfall = regexp.MustCompile(`(?s)//|\^|--|\+\+|\b0\d|[=!]=.*[=!]=`)
	blockComment   = regexp.MustCompile(`(?s)/\*.*?\*/`)
	octal          = regexp.MustCompile(`^0\d+$`)
)

// Pitfalls lists the places in a valid expression that mean something else in C, Go or Python. They are no errors,
// since released designs may have them.
func Pitfalls(source string) (found []*Error) {
	if !mayHavePitfall.MatchString(source) {
		return nil
	}
	tokens, err := lexer.Lex(file.NewSource(source))
	if err != nil {
		return nil
	}
	warn := func(offset int, format string, args ...any) {
		found = append(found, &Error{offset, fmt.Sprintf(format, args...)})
	}
	runes, end := []rune(source), 0 // end is that of the token before
	compared := []bool{false}       // for each open bracket, whether this operand follows an == or a !=
	for i, token := range tokens {
		if token.Is(lexer.EOF) {
			token.From = len(runes)
		}
		comment := lineComment(string(runes[end:token.From]))
		if comment >= 0 {
			warn(end+comment, "// starts a comment, so the rest of the line is ignored; to divide and round down, write floor(a / b)")
		}
		depth := len(compared) - 1
		switch {
		case token.Is(lexer.Operator, "^"):
			warn(token.From, "^ raises to a power, and is no exclusive or; for a power, write **")
		case token.Is(lexer.Operator, "+", "-") && i > 0 && token.From == end && tokens[i-1].Is(lexer.Operator, token.Value):
			warn(end-1, "%s%[1]s is only two signs, and neither adds nor takes away 1; write x %[1]s 1", token.Value)
		case token.Is(lexer.Number) && octal.MatchString(token.Value):
			warn(token.From, "%s is read as decimal; leave the first 0 out, or write 0o for octal", token.Value)
		case token.Is(lexer.Operator, "==", "!="):
			if compared[depth] {
				warn(token.From, "this compares the result of the comparison before it; to compare three values, write a == b && b == c")
			}
			compared[depth] = true
		case token.Is(lexer.Operator, "&&", "||", "and", "or", "?", ":", ","):
			compared[depth] = false
		case token.Is(lexer.Bracket, "(", "[", "{"):
			compared = append(compared, false)
		case token.Is(lexer.Bracket) && depth > 0:
			compared = compared[:depth]
		}
		end = token.To
	}
	return found
}

// lineComment returns how many characters into the text between two tokens a // comment starts, or -1.
func lineComment(gap string) int {
	gap = blockComment.ReplaceAllStringFunc(gap, func(comment string) string {
		return strings.Repeat(" ", utf8.RuneCountInString(comment))
	})
	before, _, found := strings.Cut(gap, "//")
	if !found {
		return -1
	}
	return utf8.RuneCountInString(before)
}
