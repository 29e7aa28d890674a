package guarantees_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
)

func TestACallToTheOwnerArrivesThoughTheObjectIsGivenAwayBeforeItsSpawn(t *testing.T) {
	g := newGame[talker](t, "Talker", strings.Replace(talkers, "fields:", "relevance: {owner_only: true}\n    fields:", 1))
	p := g.join()
	check(p.Handle("Whisper", func(c engine.Call[talker], n int) { p.note("Whisper %d with %d", n, c.Get().Energy) }))
	o := g.class.Spawn(talker{Energy: 9}, engine.OwnedBy(p.Conn))
	check(errors.Join(o.Call("Whisper", 1), o.SetOwner(nil)))
	g.Settle()
	p.wantLog(t, "spawn 1 simulated", "Whisper 1 with 0", "remove 1 irrelevant")
}

func TestACallToTheOwnerNeverRevealsAHiddenObject(t *testing.T) {
	g := newGame[talker](t, "Talker", talkers)
	p := g.join().listen("Whisper")
	o := g.class.Spawn(talker{}, engine.OwnedBy(p.Conn))
	g.Settle()
	o.Hide(p.Conn)
	check(errors.Join(o.Call("Whisper", 1), o.SetOwner(nil)))
	g.Settle()
	p.wantLog(t, "spawn 1 simulated", "remove 1 irrelevant")
}

func TestADestroyedObjectsLastStateStillObeysItsConditions(t *testing.T) {
	g := newGame[talker](t, "Talker", strings.Replace(talkers, "energy: int", "energy: {type: int, when: client.level == 0}", 1))
	p, o := g.join(), g.class.Spawn(talker{Energy: 9})
	check(p.Handle("Tell", func(c engine.Call[talker], n int) { p.note("Tell %d with %d", n, c.Get().Energy) }))
	check(o.Call("Tell", 1))
	o.Destroy()
	g.losing(p, 1)
	check(p.Conn.Set("level", 1))
	g.Settle()
	p.wantLog(t, "spawn 1 simulated", "Tell 1 with 0", "remove 1 destroyed")
}

func TestAReferenceToAnObjectThatHasEndedIsFollowedInNeitherOrder(t *testing.T) {
	for _, riderFirst := range []bool{false, true} {
		g := newGame[actor](t, "Actor", actors)
		p := g.join()
		lookFrom(p.Conn, 0)
		horse := g.class.Spawn(actor{Position: at(500)})
		rider := g.class.Spawn(actor{Base: horse.ID()})
		g.Settle()
		if riderFirst {
			rider.TearOff()
		}
		horse.Destroy()
		rider.TearOff()
		g.Settle()
		p.wantLog(t, "spawn 2 simulated", "remove 2 torn_off")
	}
}
