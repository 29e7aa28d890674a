package priority

// Entry is a place in a Queue.
type Entry struct {
	Priority float64
	Item     int32 // breaks ties, lowest first
}

// Before reports whether e goes ahead of other.
func (e Entry) Before(other Entry) bool {
	return e.Priority > other.Priority || e.Priority == other.Priority && e.Item < other.Item
}

// Queue yields entries highest first. It is a heap, not a sorted list, since a budget usually ends after a few
// of many; container/heap would allocate for each.
type Queue []Entry

// Order readies a queue that was filled by appending.
func (q Queue) Order() {
	for i := len(q)/2 - 1; i >= 0; i-- {
		q.sink(i)
	}
}

// Pop removes and returns the highest entry.
func (q *Queue) Pop() Entry {
	top, last := (*q)[0], len(*q)-1
	(*q)[0] = (*q)[last]
	*q = (*q)[:last]
	q.sink(0)
	return top
}

func (q Queue) sink(i int) {
	for {
		child := 2*i + 1
		if child+1 < len(q) && q[child+1].Before(q[child]) {
			child++
		}
		if child >= len(q) || !q[child].Before(q[i]) {
			return
		}
		q[i], q[child], i = q[child], q[i], child
	}
}
