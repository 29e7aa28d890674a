package state

// MaxRows is the most states that a Rows holds.
const MaxRows = 5

// Rows is some states of one class that lie in the same two arrays. It is cheaper to fill in than a State for each.
type Rows struct {
	Words []int64
	Blobs []*Blob
	// Where each state starts in them.
	Word, Blob [MaxRows]int32
}

// At returns the i-th state, given the class's size.
func (r *Rows) At(i int, size Size) State {
	return State{r.Words[r.Word[i]:][:size.Words], r.Blobs[r.Blob[i]:][:size.Blobs]}
}
