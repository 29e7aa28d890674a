package stage

// Drops counts dropped calls by cause, under the names that sim prints. A cause with none is left out.
type Drops map[string]int64

// Add counts n more.
func (d Drops) Add(cause string, n int64) {
	if n > 0 {
		d[cause] += n
	}
}

// Total returns the count over all causes.
func (d Drops) Total() (total int64) {
	for _, n := range d {
		total += n
	}
	return total
}
