package expression

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"
)

// Limits that keep checking quick and stacks shallow, whatever the input.
const (
	maxRunes = 4096
	maxDepth = 200
	maxNodes = 4096 // a chain such as a < b < c shares its middle, so short sources can make large trees
)

// softKeywords are operators to expr, but fair names for a field.
var softKeywords = []string{"matches", "contains", "startsWith", "endsWith", "let"}

func parse(source []rune) (ast.Node, *Error) {
	if len(source) > maxRunes {
		return nil, &Error{maxRunes, fmt.Sprintf("the expression is longer than %d characters", maxRunes)}
	}
	tokens, err := lexer.Lex(file.NewSource(string(source)))
	if err != nil {
		return nil, syntaxError(err, source, nil)
	}
	if len(tokens) <= 1 {
		return nil, &Error{0, "the expression is empty"}
	}
	if err := checkNesting(tokens); err != nil {
		return nil, err
	}
	tree, err := parser.Parse(maskKeywords(maskLargeInts(source, tokens), tokens))
	if err != nil {
		return nil, syntaxError(err, source, tokens)
	}
	return tree.Node, nil
}

func checkNesting(tokens []lexer.Token) *Error {
	var open []lexer.Token
	for _, token := range tokens {
		switch {
		case token.Is(lexer.Bracket, "(", "[", "{"):
			open = append(open, token)
			if len(open) > maxDepth {
				return tooDeep(token.From)
			}
		case token.Is(lexer.Bracket) && len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		return &Error{last.From, fmt.Sprintf("this %q is never closed", last.Value)}
	}
	return nil
}

func tooDeep(at int) *Error {
	return &Error{at, fmt.Sprintf("the expression is nested more than %d deep", maxDepth)}
}

// maskKeywords turns each soft keyword that stands where a value belongs into a name of the same length.
// The checker takes names from the source by position, so it sees the real one.
func maskKeywords(source []rune, tokens []lexer.Token) string {
	masked := slices.Clone(source)
	wantsValue := true
	for i, token := range tokens[:len(tokens)-1] {
		next := tokens[i+1]
		switch {
		case wantsValue && token.Is(lexer.Operator, softKeywords...) && !next.Is(lexer.Identifier):
			masked[token.From] = '_'
			wantsValue = false
		case token.Is(lexer.Operator, "not"): // before a value or before an operator: nothing changes
		default:
			wantsValue = token.Is(lexer.Operator) || token.Is(lexer.Bracket, "(", "[", "{")
		}
	}
	return string(masked)
}

var slips = map[string]string{"=": "; compare with ==", "&": "; write && for `and`"}

func syntaxError(err error, source []rune, tokens []lexer.Token) *Error {
	var located *file.Error
	if !errors.As(err, &located) {
		return &Error{0, err.Error()}
	}
	at := min(max(located.From, 0), len(source))
	i := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Is(lexer.Operator, "|") })
	if i >= 0 {
		return &Error{tokens[i].From, `unexpected "|"; write || for ` + "`or`"}
	}
	switch message := located.Message; {
	case strings.HasSuffix(message, "EOF") || strings.HasSuffix(message, "end of expression"):
		return &Error{len(source), "the expression ends too soon"}
	case strings.HasPrefix(message, "unexpected token") && located.To <= len(source) && at < located.To:
		word := string(source[at:located.To])
		return &Error{at, fmt.Sprintf("unexpected %q%s", word, slips[word])}
	case message == "literal not terminated":
		return &Error{at, "the text has no closing quote"}
	default:
		return &Error{at, message}
	}
}

// start returns the offset of n's first character, brackets aside. The parser's own location of an
// operation is its operator's.
func start(n ast.Node) int {
	switch n := n.(type) {
	case *ast.BinaryNode:
		return start(n.Left)
	case *ast.MemberNode:
		return start(n.Node)
	case *ast.ConditionalNode:
		return start(n.Cond)
	case *ast.ChainNode:
		return start(n.Node)
	default:
		return n.Location().From
	}
}
