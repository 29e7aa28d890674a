package itemdiff

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/value"
)

// maxEdits bounds the search for an alignment, whose memory grows with its square. Items that are in only one of the
// arrays do not count. Beyond it, arrays are compared by position.
const maxEdits = 1024

// match is an item's index in each array.
type match struct{ before, after int }

// keptItems returns a longest run of items that both arrays have in the same order. It returns none when comparing
// by position keeps as many, since nothing then needs to have shifted.
func keptItems(before, after []value.Value) []match {
	seed := maphash.MakeSeed()
	old, now := hashesOf(seed, before), hashesOf(seed, after)
	a, b := placesOfShared(old, now), placesOfShared(now, old)
	kept := commonSubsequence(len(a), len(b), func(i, j int) bool {
		return old[a[i]] == now[b[j]] && value.Equal(before[a[i]], after[b[j]])
	})
	inPlace := 0
	for i := range min(len(before), len(after)) {
		if value.Equal(before[i], after[i]) {
			inPlace++
		}
	}
	if inPlace >= len(kept) {
		return nil
	}
	for i, m := range kept {
		kept[i] = match{a[m.before], b[m.after]}
	}
	return kept
}

func hashesOf(seed maphash.Seed, items []value.Value) []uint64 {
	hashes := make([]uint64, len(items))
	for i, item := range items {
		hashes[i] = hashOf(seed, item)
	}
	return hashes
}

func hashOf(seed maphash.Seed, v value.Value) uint64 {
	hash := maphash.String(seed, v.Text())
	for _, word := range v.Vec() {
		hash = maphash.Comparable(seed, [2]uint64{hash, math.Float64bits(word)})
	}
	for _, item := range v.Items() {
		hash = maphash.Comparable(seed, [2]uint64{hash, hashOf(seed, item)})
	}
	return hash
}

// placesOfShared returns the indexes of the hashes that are among the others too.
func placesOfShared(hashes, others []uint64) (places []int) {
	among := make(map[uint64]bool, len(others))
	for _, hash := range others {
		among[hash] = true
	}
	for i, hash := range hashes {
		if among[hash] {
			places = append(places, i)
		}
	}
	return places
}

// commonSubsequence is Myers's algorithm, for sequences of n and m items. It returns nil beyond maxEdits.
func commonSubsequence(n, m int, equal func(i, j int) bool) []match {
	// reach[edits][drops] is how far into the first sequence a path gets with that many edits, of which that many
	// drop one of its items. The others add an item of the second.
	var reach [][]int32
	start := func(edits, drops int) (i, dropsBefore int) {
		switch {
		case edits == 0:
			return 0, 0
		case drops == 0 || drops < edits && reach[edits-1][drops-1] < reach[edits-1][drops]:
			return int(reach[edits-1][drops]), drops
		}
		return int(reach[edits-1][drops-1]) + 1, drops - 1
	}
	for edits := 0; edits <= maxEdits; edits++ {
		reach = append(reach, make([]int32, edits+1))
		for drops := range edits + 1 {
			i, _ := start(edits, drops)
			shift := edits - 2*drops
			for i < n && i+shift < m && equal(i, i+shift) {
				i++
			}
			reach[edits][drops] = int32(i)
			if i >= n && i+shift >= m {
				return traceBack(reach, drops, start)
			}
		}
	}
	return nil
}

// traceBack returns the matches along the path that ended in the last row of reach.
func traceBack(reach [][]int32, drops int, start func(edits, drops int) (int, int)) (matches []match) {
	for edits, row := range slices.Backward(reach) {
		first, dropsBefore := start(edits, drops)
		for i := int(row[drops]) - 1; i >= first; i-- {
			matches = append(matches, match{i, i + edits - 2*drops})
		}
		drops = dropsBefore
	}
	slices.Reverse(matches)
	return matches
}
