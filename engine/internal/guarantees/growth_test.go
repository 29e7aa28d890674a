package guarantees_test

import (
	"fmt"
	"testing"

	"github.com/repwright/repwright/engine"
)

const chains = `classes: {Link: {relevance: {follow: owner}, fields: {energy: int}}}`

// playChain builds a chain of owners, and shows and hides it by its top.
func playChain(t testing.TB, depth int) {
	g := newGameWith[talker](t, "Link", chains, engine.ServerOptions{Budget: 100_000_000})
	p, top := g.join(), g.class.Spawn(talker{})
	for last, n := top, 1; n < depth; n++ {
		last = g.class.Spawn(talker{}, engine.OwnedBy(last))
	}
	g.Settle()
	equal(t, "the objects shown", p.Len(), depth)
	top.Hide(p.Conn)
	g.Settle()
	equal(t, "the objects left", p.Len(), 0)
}

func TestAVeryLongChainOfOwnersFollowsItsTop(t *testing.T) { playChain(t, 20_000) }

func BenchmarkOwnerChain(b *testing.B) {
	for _, depth := range []int{2000, 20_000, 200_000} {
		b.Run(fmt.Sprint(depth), func(b *testing.B) {
			for b.Loop() {
				playChain(b, depth)
			}
		})
	}
}
