// Package bitset is a dense set of small numbers, visited in order.
package bitset

import (
	"iter"
	"math/bits"
)

// Set holds numbers below the size that it was grown to. Its zero value is empty.
type Set[T ~uint32 | ~int32] struct{ words []uint64 }

// Grow makes room for n.
func (s *Set[T]) Grow(n T) {
	for int(n>>6) >= len(s.words) {
		s.words = append(s.words, 0)
	}
}

// Add puts n in the set.
func (s *Set[T]) Add(n T) { s.words[n>>6] |= 1 << (n & 63) }

// Remove takes n out of the set.
func (s *Set[T]) Remove(n T) { s.words[n>>6] &^= 1 << (n & 63) }

// Has reports whether n is in the set.
func (s *Set[T]) Has(n T) bool { return s.words[n>>6]>>(n&63)&1 != 0 }

// Words returns the set's bits, 64 numbers to a word, for a loop that cannot afford All.
func (s *Set[T]) Words() []uint64 { return s.words }

// First returns the lowest number, if there is one.
func (s *Set[T]) First() (T, bool) { return s.FirstFrom(0) }

// FirstFrom is First for a set that is known to hold nothing below from.
func (s *Set[T]) FirstFrom(from T) (T, bool) {
	for i := int(from >> 6); i < len(s.words); i++ {
		if s.words[i] != 0 {
			return T(i<<6 | bits.TrailingZeros64(s.words[i])), true
		}
	}
	return 0, false
}

// Empty reports whether the set holds nothing.
func (s *Set[T]) Empty() bool {
	_, some := s.First()
	return !some
}

// All visits the numbers in ascending order. The loop may remove the one that it is visiting.
func (s *Set[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i, word := range s.words {
			for ; word != 0; word &= word - 1 {
				if !yield(T(i<<6 | bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
