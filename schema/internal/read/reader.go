// Package read takes typed settings out of YAML nodes, and collects what is wrong with them.
//
// Nothing here fails: a bad setting is reported and gives its default, so that one pass finds every problem.
package read

import (
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/text/yamldoc"
)

// Node is a YAML node, never an alias.
type Node = yamldoc.Node

// Problem is an error or a warning.
type Problem struct {
	Pos     model.Pos
	Warning bool
	Message string
}

// hintBudget is how many names may be compared for "did you mean" in one file.
const hintBudget = 1 << 20

// Reader reads one document.
type Reader struct {
	Problems []Problem
	Finder   *model.Finder

	document         *yamldoc.Document
	reported         map[Problem]bool
	failedAt         map[model.Pos]bool
	errors, warnings int
	compared         int
	broken           map[string]bool
	mentioned        map[string]bool
}

// New returns a Reader of document, which may be nil if only problems are to be collected.
func New(document *yamldoc.Document) *Reader {
	return &Reader{
		Finder: new(model.Finder), document: document, reported: map[Problem]bool{}, failedAt: map[model.Pos]bool{},
		broken: map[string]bool{}, mentioned: map[string]bool{},
	}
}

// At returns a node's place.
func At(n *Node) model.Pos { return model.Pos{Line: n.Line, Column: n.Column} }

// Failed reports whether there has been an error.
func (r *Reader) Failed() bool { return r.errors > 0 }

// Errorf reports an error at a node.
func (r *Reader) Errorf(n *Node, format string, args ...any) { r.ErrorAt(At(n), format, args...) }

// ErrorAt reports an error, unless there is one at that place already: the second would follow from the first.
func (r *Reader) ErrorAt(at model.Pos, format string, args ...any) {
	if !r.failedAt[at] {
		r.failedAt[at] = true
		r.add(&r.errors, Problem{at, false, fmt.Sprintf(format, args...)})
	}
}

// WarnAt reports a warning, once.
func (r *Reader) WarnAt(at model.Pos, format string, args ...any) {
	p := (Problem{at, true, fmt.Sprintf(format, args...)})
	if !r.reported[p] {
		r.reported[p] = true
		r.add(&r.warnings, p)
	}
}

func (r *Reader) add(count *int, p Problem) {
	*count++
	if *count == limit.Problems+1 {
		p.Message = fmt.Sprintf("there are more than %d problems; the rest are not shown", limit.Problems)
	}
	if *count <= limit.Problems+1 {
		r.Problems = append(r.Problems, p)
	}
}

// Hint is suggest.Hint, until so many have been given that more would take long. known is called only then.
func (r *Reader) Hint(word string, known func() []string) string {
	if r.compared > hintBudget {
		return ""
	}
	names := known()
	r.compared += len(names)
	return suggest.Hint(word, names)
}

// Names returns a function that lists the names of declarations, for Hint.
func Names[T any](list []T, name func(T) string) func() []string {
	return func() []string {
		names := make([]string, len(list))
		for i, item := range list {
			names[i] = name(item)
		}
		return names
	}
}

// Text reads a scalar, and decodes one that is tagged !!binary. what names the setting in messages.
func (r *Reader) Text(n *Node, what string) (string, bool) {
	if n.Tag != "!!binary" {
		return r.written(n, what)
	}
	data, ok := r.Base64(n, what)
	if ok && !utf8.Valid(data) {
		r.Errorf(n, "%s: expected text, and this !!binary value is not UTF-8", what)
		return "", false
	}
	return string(data), ok
}

// written returns a scalar as the file has it.
func (r *Reader) written(n *Node, what string) (string, bool) {
	if n.Kind != yamldoc.Scalar || n.IsPlain() && n.Value == "" {
		r.Errorf(n, "%s: expected a word or text, found %s", what, n.Describe())
		return "", false
	}
	return n.Value, true
}

// Base64 reads bytes. Spaces, line breaks and padding do not count.
func (r *Reader) Base64(n *Node, what string) ([]byte, bool) {
	text, ok := r.written(n, what)
	if !ok {
		return nil, false
	}
	digits := strings.TrimRight(strings.Join(strings.Fields(text), ""), "=")
	data, err := base64.RawStdEncoding.DecodeString(digits)
	if err != nil {
		r.Errorf(n, "%s: bytes are written in base64, and %s is not", what, n.Describe())
	}
	return data, err == nil
}

// List reads a list of at most most items. Null is an empty one.
func (r *Reader) List(n *Node, what string, most int) []*Node {
	switch {
	case n.IsNull():
	case n.Kind != yamldoc.List:
		r.Errorf(n, "%s: expected a list, found %s", what, n.Describe())
	case len(n.Items) > most:
		r.Errorf(n, "%s has %d entries; the limit is %d", what, len(n.Items), most)
	default:
		return n.Elements()
	}
	return nil
}

// OneOrMore reads a list, taking anything else for a list of one.
func (r *Reader) OneOrMore(n *Node, what string, most int) []*Node {
	if !n.IsNull() && n.Kind != yamldoc.List {
		return []*Node{n}
	}
	return r.List(n, what, most)
}

// Pairs reads a map with at most most keys of the file's own choosing, less those that start with "x-". Null
// is an empty one.
func (r *Reader) Pairs(n *Node, what string, most int) []yamldoc.Pair {
	switch {
	case n.IsNull():
		return nil
	case n.Kind != yamldoc.Map:
		r.Errorf(n, "%s: expected a map of `key: value`, found %s%s", what, n.Describe(), missingSpace(n))
		return nil
	case len(n.Entries()) > most:
		r.Errorf(n, "%s has %d entries; the limit is %d", what, len(n.Entries()), most)
		return nil
	}
	pairs := make([]yamldoc.Pair, 0, len(n.Entries()))
	for _, pair := range n.Entries() {
		if !strings.HasPrefix(pair.Key.Value, "x-") {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

var tightColon = regexp.MustCompile(`^\w+:\S`)

func missingSpace(n *Node) string {
	if n.IsPlain() && tightColon.MatchString(n.Value) {
		return "; put a space after the colon"
	}
	return ""
}

var identifier = regexp.MustCompile(`^[\pL_][\pL\p{Nd}_]*$`)

// Identifier checks a name that expressions and generated code will use.
func (r *Reader) Identifier(key *Node, what string) {
	switch name := key.Value; {
	case !identifier.MatchString(name):
		r.Errorf(key, "%s cannot name %s: use letters, digits and _, and no digit first%s", key.Describe(), what, missingSpace(key))
	case name == "net" || name == "client" || name == "self":
		r.Errorf(key, "%q is reserved for expressions, and cannot name %s", name, what)
	default:
		r.Label(key, what)
	}
}

// Label checks a name that is only ever shown or looked up.
func (r *Reader) Label(key *Node, what string) {
	switch name := key.Value; {
	case name == "" || strings.ContainsAny(name, limit.NotInNames):
		r.Errorf(key, "%s cannot name %s: a name is one line of text", key.Describe(), what)
	case len(name) > limit.NameBytes:
		r.Errorf(key, "the name %s is %d bytes long; the limit is %d", key.Describe(), len(name), limit.NameBytes)
	}
}
