package guarantees_test

import (
	"fmt"
	"testing"

	"github.com/repwright/repwright/engine"
)

// inRhythm loses packets by a pattern that repeats: x is a loss.
func inRhythm(pattern string) func([]byte) bool {
	count := 0
	return func([]byte) bool {
		count++
		return pattern[count%len(pattern)] == 'x'
	}
}

func TestEverythingArrivesOverALinkThatLosesInARhythm(t *testing.T) {
	for _, pattern := range []string{".x", "x.", ".xx", "x.x", "xx.", "..xx", ".xx.", ".xxx", "xx.x"} {
		for delay := range 3 {
			for _, busy := range []bool{false, true} {
				t.Run(fmt.Sprint(pattern, delay, busy), func(t *testing.T) {
					g := newGame[talker](t, "Talker", talkers)
					p, other, asked := g.join().listen("Tell"), g.class.Spawn(talker{}), 0
					check(g.class.Handle("Ask", func(n int) { asked += n }))
					p.Impair(delay, 0, 0)
					p.Down.Drop, p.Up.Drop = inRhythm(pattern), inRhythm(pattern)
					until := func(what string, done func() bool) {
						t.Helper()
						for tick := 0; !done(); tick++ {
							if tick == 20*30 {
								t.Fatalf("%s did not arrive", what)
							}
							if busy {
								other.Edit().Energy++
							}
							g.Step(1)
						}
					}

					o := g.class.Spawn(talker{}, engine.OwnedBy(p.Conn))
					until("the spawn", func() bool { return p.has(o) })
					o.Edit().Energy = 5
					until("the update", func() bool { return p.sees(t, o).Energy == 5 })
					check(p.Find(o.ID()).Call("Ask", 7))
					until("the client's call", func() bool { return asked == 7 })
					check(o.Call("Tell", 1))
					o.Destroy()
					until("the server's call and the removal", func() bool { return !p.has(o) })
				})
			}
		}
	}
}
