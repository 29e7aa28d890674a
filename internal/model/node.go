package model

// Node is an expression's typed syntax tree, for those who translate or explain it.
type Node struct {
	Type *Type
	Args []*Node
}
