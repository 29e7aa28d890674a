package modeltest_test

import (
	"math/rand/v2"
	"slices"
)

// dice is the one source of chance in a game.
type dice struct{ *rand.Rand }

func (d dice) chance(p float64) bool { return d.Float64() < p }

// between returns a number from lo to hi, both included.
func (d dice) between(lo, hi int) int { return lo + d.IntN(hi-lo+1) }

func (d dice) around(reach float64) float64 { return (2*d.Float64() - 1) * reach }

func pick[T any](d dice, options ...T) T { return options[d.IntN(len(options))] }

// pickWhere returns one of the options that suit, or nil if none does.
func pickWhere[T any](d dice, options []*T, suits func(*T) bool) *T {
	left := slices.DeleteFunc(slices.Clone(options), func(o *T) bool { return !suits(o) })
	if len(left) == 0 {
		return nil
	}
	return pick(d, left...)
}
