package guarantees_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
)

type item struct{ Label string }

type loot struct{ Items []engine.ObjectID }

const items = `
prioritizers: {few: {kind: count, limit: 1}}
structs: {Loot: {fields: {items: {type: array, max: 4, of: ref}}}}
classes:
  Item:
    fields: {label: {type: string, max: 4000}}
    calls:
      Got: {to: all, reliable: true, args: {item: ref}}
      Looted: {to: all, reliable: true, args: {loot: Loot}}
      Saw: {to: all, args: {item: ref}}`

// naming is a client that counts the calls that ran, and the references in them that were null.
type naming struct {
	*game[item]
	p          *player[item]
	bag        *engine.Entity[item]
	ran, nulls int
}

func newNaming(t *testing.T) *naming {
	n := &naming{game: newGame[item](t, "Item", items)}
	n.p, n.bag = n.join(), n.class.Spawn(item{})
	count := func(id engine.ObjectID) {
		n.ran++
		if id == 0 {
			n.nulls++
		}
	}
	check(n.p.Handle("Got", count))
	check(n.p.Handle("Saw", count))
	check(n.p.Handle("Looted", func(l loot) { count(l.Items[1]) }))
	n.Settle()
	return n
}

func TestAReliableCallWaitsForTheObjectsThatItNames(t *testing.T) {
	for name, prepare := range map[string]func(*naming, *engine.Entity[item]){
		"new":                  func(*naming, *engine.Entity[item]) {},
		"larger than a packet": func(_ *naming, o *engine.Entity[item]) { o.Edit().Label = strings.Repeat("x", 3000) },
		"of a low priority":    func(_ *naming, o *engine.Entity[item]) { o.SetPriority(0.001) },
		"taking turns":         func(_ *naming, o *engine.Entity[item]) { check(o.SetPrioritizer("few")) },
		"destroyed at once":    func(_ *naming, o *engine.Entity[item]) { o.Destroy() },
		"torn off at once":     func(_ *naming, o *engine.Entity[item]) { o.TearOff() },
		"back from being hidden": func(n *naming, o *engine.Entity[item]) {
			n.Step(8)
			o.Hide(n.p.Conn)
			n.Step(1)
			o.ResetVisibility(n.p.Conn)
		},
	} {
		for _, loss := range []float64{0, 0.3} {
			t.Run(fmt.Sprint(name, ", loss ", loss), func(t *testing.T) {
				n := newNaming(t)
				n.p.Impair(2, 0, loss)
				n.p.Conn.SetBudget(300_000)
				for range 20 {
					var made []*engine.Entity[item]
					for range 60 {
						made = append(made, n.class.Spawn(item{"a rather ordinary iron sword"}))
					}
					prepare(n, made[59])
					check(n.bag.Call("Looted", loot{[]engine.ObjectID{0, made[59].ID()}}))
					check(made[0].Call("Got", made[59].ID()))
					n.Step(2)
					for _, o := range made {
						o.Destroy()
					}
				}
				n.Settle()
				equal(t, "the calls, and the nulls", [2]int{n.ran, n.nulls}, [2]int{40, 0})
				for o := range n.p.All() {
					equal(t, "a leftover object being replicated", o.Replicated(), o.ID() == n.bag.ID())
				}
			})
		}
	}
}

func TestACallThatSharesAPacketWithTheSpawnIsNotDelayed(t *testing.T) {
	for _, call := range []string{"Got", "Saw"} {
		n := newNaming(t)
		n.p.Up.Delay = 10
		check(n.bag.Call(call, n.class.Spawn(item{}).ID()))
		n.Step(1)
		equal(t, "the calls, and the nulls", [2]int{n.ran, n.nulls}, [2]int{1, 0})
	}
}

func TestACallNeitherWaitsForNorRevealsAnObjectThatIsNotRelevant(t *testing.T) {
	n := newNaming(t)
	hidden := n.class.Spawn(item{})
	hidden.Hide(n.p.Conn)
	check(n.bag.Call("Got", hidden.ID()))
	n.Step(1)
	equal(t, "the calls, and the nulls", [2]int{n.ran, n.nulls}, [2]int{1, 1})
	n.Settle()
	n.p.wantLog(t, "spawn 1 simulated")
}

func TestAnUnreliableCallFollowsTheSpawnsThatItNeeds(t *testing.T) {
	n := newNaming(t)
	n.p.Impair(2, 0, 0)
	var last *engine.Entity[item]
	for range 200 {
		last = n.class.Spawn(item{"a rather ordinary iron sword"})
	}
	check(n.bag.Call("Saw", last.ID()))
	check(last.Call("Saw", n.bag.ID()))
	n.Settle()
	equal(t, "the calls, and the nulls", [2]int{n.ran, n.nulls}, [2]int{2, 0})
}
