package itemdiff_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine/internal/itemdiff"
	"github.com/repwright/repwright/internal/design/value"
)

func letters(s string) (items []value.Value) {
	for _, r := range s {
		items = append(items, value.Text(string(r)))
	}
	return items
}

func show(changes []itemdiff.Change) (s string) {
	for _, c := range changes {
		s += fmt.Sprintf("%d:%s>%s ", c.Key.Int(), c.Old.Text(), c.New.Text())
	}
	return s
}

func TestAnItemThatOnlyShiftedIsNoChange(t *testing.T) {
	for _, c := range [][3]string{
		{"abc", "abc", ""},
		{"abcd", "bcd", "0:a> "},
		{"abcd", "bcde", "0:a> 3:>e "},
		{"abcd", "aXcY", "1:b>X 3:d>Y "},
		{"ab", "bc", "0:a> 1:>c "},
		{"abcd", "cdef", "0:a> 1:b> 2:>e 3:>f "},
		{"abcde", "abcef", "3:d> 4:>f "},
		{"abc", "xab", "0:>x 2:c> "},
		{"aaaaa", "XaaaY", "0:a>X 4:a>Y "},
		{"", "a", "0:>a "},
	} {
		if got := show(itemdiff.Array(letters(c[0]), letters(c[1]))); got != c[2] {
			t.Errorf("%s to %s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestTheChangesTurnTheOldArrayIntoTheNew(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	array := func(n int) (items []value.Value) {
		for range n {
			items = append(items, value.Int(random.Int64N(4)))
		}
		return items
	}
	for round := range 500 {
		before, after := array(random.IntN(9)), array(random.IntN(9))
		if round < 2 { // too large to align
			before, after = array(2000+round*500), array(2200)
		}
		got, changes := slices.Clone(before), itemdiff.Array(before, after)
		for _, c := range slices.Backward(changes) {
			if c.Kind == itemdiff.Removed {
				got = slices.Delete(got, int(c.Key.Int()), int(c.Key.Int())+1)
			}
		}
		for _, c := range changes {
			switch c.Kind {
			case itemdiff.Added:
				got = slices.Insert(got, int(c.Key.Int()), c.New)
			case itemdiff.Changed:
				got[c.Key.Int()] = c.New
			}
		}
		if !slices.EqualFunc(got, after, value.Equal) {
			t.Fatalf("round %d: %s", round, show(changes))
		}
	}
}

func TestALongQueueOnlyLosesItsHeadAndGainsATail(t *testing.T) {
	var numbers []value.Value
	for n := range int64(8000) {
		numbers = append(numbers, value.Int(n))
	}
	changes := itemdiff.Array(numbers[:5000], numbers[3000:])
	changed := slices.ContainsFunc(changes, func(c itemdiff.Change) bool { return c.Kind == itemdiff.Changed })
	if changed || len(changes) != 6000 {
		t.Errorf("there are %d changes; want 3,000 removed and 3,000 added", len(changes))
	}
}

func TestAMapChangesByKey(t *testing.T) {
	pair := func(key int64, item string) value.Value { return value.List(value.Int(key), value.Text(item)) }
	before := []value.Value{pair(1, "a"), pair(2, "b"), pair(3, "c")}
	after := []value.Value{pair(2, "b"), pair(3, "X"), pair(4, "d")}
	if got, want := show(itemdiff.Map(before, after)), "1:a> 3:c>X 4:>d "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
