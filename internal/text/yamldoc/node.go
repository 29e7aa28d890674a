// Package yamldoc reads one YAML document into nodes that know their place in the text.
//
// It is the one package that imports the YAML library, and it refuses, naming the cause, everything that the
// library would misread in silence: unquoted expressions, duplicate keys, a second document, aliases that
// loop or explode. Scalars stay text until their reader asks for a number or a bool.
package yamldoc

// Kind is what a node holds.
type Kind uint8

// The kinds of node.
const (
	Scalar Kind = iota
	List
	Map
	Alias
)

// Style is how a node is written.
type Style uint8

// The styles. Block and Flow are for lists and maps, the rest for scalars.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Literal // after |
	Folded  // after >
	Block
	Flow // in brackets or braces
)

// MergeKey is the key whose value lends its entries to a map.
const MergeKey = "<<"

// Node is a value as it is written.
type Node struct {
	Kind  Kind
	Style Style

	// Line and Column count from 1, columns in characters. They point at the node's anchor or tag if it has
	// one; an empty value sits just after its colon.
	Line, Column int

	Anchor string  // the name after &, if any
	Tag    string  // a standard tag such as !!str, if one is written
	Value  string  // Scalar: the text, unquoted. Alias: the anchor's name
	Target *Node   // Alias: the anchored node, which is never an alias
	Items  []*Node // List, as written
	Pairs  []Pair  // Map, as written: with aliases and the merge key

	entries []Pair // Map: what Entries returns
}

// Pair is an entry of a map. Its key is a scalar.
type Pair struct{ Key, Value *Node }

// Resolve returns the node that an alias stands for, and any other node, or nil, as it is.
func (n *Node) Resolve() *Node {
	if n != nil && n.Kind == Alias {
		return n.Target
	}
	return n
}

// Entries returns what a map means: merged entries stand where the merge key does, unless the map has its
// own, and aliases are resolved. It returns nil for anything else. The caller must not change the result.
func (n *Node) Entries() []Pair {
	if n == nil {
		return nil
	}
	return n.Resolve().entries
}

// Get returns the value of one of Entries, or nil.
func (n *Node) Get(key string) *Node {
	for _, entry := range n.Entries() {
		if entry.Key.Value == key {
			return entry.Value
		}
	}
	return nil
}

// Elements returns a list's items with aliases resolved, and nil for anything else.
func (n *Node) Elements() []*Node {
	if n == nil {
		return nil
	}
	var elements []*Node
	for _, item := range n.Resolve().Items {
		elements = append(elements, item.Resolve())
	}
	return elements
}

// IsNull reports whether the node is absent, empty, `null` or `~`.
func (n *Node) IsNull() bool {
	n = n.Resolve()
	if n == nil {
		return true
	}
	if !n.IsPlain() {
		return false
	}
	return n.Value == "" || n.Value == "~" || n.Value == "null" || n.Value == "Null" || n.Value == "NULL"
}

// IsPlain reports whether the node is a scalar that is not marked as text, by quotes or otherwise. A tag counts
// before quotes, so `!!int "3"` is plain.
func (n *Node) IsPlain() bool {
	switch n.Tag {
	case "!!str", "!!binary":
		return false
	case "!!int", "!!float", "!!bool", "!!null":
		return n.Kind == Scalar
	}
	return n.Kind == Scalar && n.Style == Plain
}
