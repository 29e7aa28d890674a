package yamldoc

import "sync"

// parsed holds the Documents on offer, by their text.
var parsed sync.Map

// Reuse makes Parse return a Document that it gave before for this text, with no problems, until stop is called.
// It lets a caller that has the tree go through an API that takes bytes, where parsing is half of the work.
// Documents are never changed, so sharing one is safe.
func Reuse(text string, d *Document) (stop func()) {
	parsed.Store(text, d)
	return func() { parsed.CompareAndDelete(text, d) }
}

func reused(text string) *Document {
	found, _ := parsed.Load(text)
	d, _ := found.(*Document)
	return d
}
