// Package deque is a queue whose slots keep their buffers, so that a steady flow through it never allocates.
package deque

// Deque is a first-in, first-out queue. Its zero value is empty.
type Deque[T any] struct {
	slots       []T // a power of two of them
	head, count int
}

// Len returns the number of items.
func (d *Deque[T]) Len() int { return d.count }

// At returns the item i places from the front. The pointer is valid until the next Push.
func (d *Deque[T]) At(i int) *T { return &d.slots[(d.head+i)&(len(d.slots)-1)] }

// Push adds a slot at the back and returns it, still holding whatever its last user left there.
func (d *Deque[T]) Push() *T {
	if d.count == len(d.slots) {
		grown := make([]T, max(4, 2*d.count))
		for i := range d.count {
			grown[i] = *d.At(i)
		}
		d.slots, d.head = grown, 0
	}
	d.count++
	return d.At(d.count - 1)
}

// Pop removes the front item and returns it. The pointer is valid until the next Push.
func (d *Deque[T]) Pop() *T {
	front := d.At(0)
	d.head = (d.head + 1) & (len(d.slots) - 1)
	d.count--
	return front
}
