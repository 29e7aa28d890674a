package quiclink

import (
	"bytes"
	"testing"
)

func TestHalvesJoinInEitherOrderAndNeverWithAnothersHalf(t *testing.T) {
	var f framer
	a1, a2 := f.halves([]byte("aaAA"))
	b1, b2 := f.halves([]byte("bbBB"))
	for want, datagrams := range map[string][][]byte{
		"aaAAbbBB": {a1, a2, b2, b1},
		"bbBB":     {a1, b2, b1},
		"":         {a1, a1, b2, a2[:3], {9, 0, 0, 0, 2, 1}},
	} {
		var j joiner
		var got []byte
		for _, datagram := range datagrams {
			got = append(got, j.add(datagram)...)
		}
		if string(got) != want {
			t.Errorf("joined %q, want %q", got, want)
		}
	}
}

// FuzzJoiner checks that whatever came before, the next whole packet and the next pair of halves arrive.
func FuzzJoiner(f *testing.F) {
	f.Add([]byte{tagFirstHalf, 0, 0, 0, 9, 'a'}, []byte{tagSecondHalf, 0, 0, 0, 9, 'b'})
	f.Fuzz(func(t *testing.T, one, other []byte) {
		var j joiner
		for _, datagram := range [][]byte{one, other} {
			if len(datagram) > 0 {
				j.add(bytes.Clone(datagram))
			}
		}
		sender := framer{splits: 1 << 31}
		first, second := sender.halves([]byte("halves"))
		if bytes.Contains(one, first[1:halfHeaderSize]) || bytes.Contains(other, first[1:halfHeaderSize]) {
			t.Skip("the peer has used that number already")
		}
		got := string(j.add(sender.whole([]byte("whole ")))) + string(j.add(first)) + string(j.add(second))
		if got != "whole halves" {
			t.Errorf("joined %q", got)
		}
	})
}
