package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/internal/wire"
)

const (
	shippedDesign = `
version: 1
enums: {Weapon: [knife, grenade]}
classes:
  Pawn:
    fields:
      health: {type: int, range: [0, 100], notify: true}
      weapon: Weapon
      armor: {type: int, default: 5}
      target: ref
      aiming: {type: bool, derive: target != nil}
      hurt: {type: bool, derive: health < 50}
    calls:
      Say: {to: server, reliable: true, args: {text: {type: string, max: 2}}}
      Wave: {to: server, reliable: true}
      Hit: {to: all, reliable: true, args: {with: Weapon}}`
	patchedDesign = `
version: 2
oldest_version: 1
tick_rate: 60
enums: {Weapon: [rifle, {name: frag, was: grenade}, knife]}
classes:
  Drone: {fields: {height: float}, calls: {Buzz: {to: all, reliable: true}}}
  Medic: {extends: Hero, fields: {kits: int}}
  Hero:
    was: Pawn
    fields:
      target: ref
      weapon: Weapon
      hp: {type: int, range: [0, 500], was: health}
      aiming: {type: bool, derive: target != nil}
    calls:
      Shine: {to: all, reliable: true}
      Struck: {to: all, reliable: true, was: Hit, args: {hard: bool, with: Weapon}}
      Chat: {to: server, reliable: true, was: Say, args: {loud: {type: bool, default: true}, text: string}}`
)

type shippedPawn struct {
	Health, Armor int64
	Weapon        uint8
	Target        engine.ObjectID
	Aiming, Hurt  bool
}

type patchedMedic struct {
	Target   engine.ObjectID
	Weapon   uint8
	HP, Kits int64
	Aiming   bool
}

func TestAShippedClientPlaysOnAPatchedServer(t *testing.T) {
	r := enginetest.New(t, patchedDesign, engine.ServerOptions{})
	old := r.Dial(enginetest.Parse(t, shippedDesign), engine.ClientOptions{})
	old.Impair(2, 1, 0.2)
	var heard []string
	hear := func(what ...any) { heard = append(heard, strings.TrimSpace(fmt.Sprintln(what...))) }
	pawns := mustGet(engine.Watch(old.Client, "Pawn", engine.Hooks[shippedPawn]{}))
	mustDo(pawns.Handle("Hit", func(with uint8) { hear("hit with", with) }))
	mustDo(engine.Notify(pawns, "health", func(_ *engine.Proxy[shippedPawn], was int64) { hear("health was", was) }))
	medics := mustGet(engine.Bind[patchedMedic](r.Server, "Medic"))
	mustDo(medics.Handle("Chat", func(loud bool, text string) { hear("chat", loud, text) }))
	drone := mustGet(engine.Bind[struct{ Height float32 }](r.Server, "Drone")).Spawn(struct{ Height float32 }{3})
	medic := medics.Spawn(patchedMedic{Target: drone.ID(), Weapon: 1, HP: 300, Kits: 2})
	r.Step(120)
	r.Settle()

	pawn := pawns.Find(medic.ID())
	if got, want := pawn.Get(), (shippedPawn{Health: 100, Armor: 5, Weapon: 1}); got != want || old.Client.Replica(drone.ID()) != nil {
		t.Errorf("got %+v, want %+v and no drone", got, want)
	}
	if old.Conn.SchemaVersion() != 1 || old.Client.ServerVersion() != 2 {
		t.Errorf("the versions are %d and %d", old.Conn.SchemaVersion(), old.Client.ServerVersion())
	}
	if ahead := old.Client.ServerTime().Seconds() - float64(r.Server.NextTick())/60; ahead < -0.2 || ahead > 0.2 {
		t.Errorf("the client's clock is %v s ahead, so it does not use the server's tick rate", ahead)
	}

	mustDo(medic.SetOwner(old.Conn))
	*medic.Edit() = patchedMedic{Target: medic.ID(), Weapon: 0, HP: 20}
	r.Settle()
	mustDo(errors.Join(drone.Call("Buzz"), medic.Call("Shine"), medic.Call("Struck", true, uint8(2))))
	drone.Destroy()
	r.Settle()
	mustDo(errors.Join(pawn.Call("Wave"), pawn.Call("Say", "hi there")))
	r.Settle()
	if got, want := pawn.Get(), (shippedPawn{Health: 20, Armor: 5, Target: medic.ID(), Aiming: true, Hurt: true}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if want := []string{"health was 100", "hit with 0", "chat true hi"}; !slices.Equal(heard, want) {
		t.Errorf("heard %q, want %q", heard, want)
	}
	if dropped := old.Client.Stats().CallsDropped; dropped != 1 {
		t.Errorf("%d calls were dropped, want only Wave", dropped)
	}
}

func TestWhoIsRefused(t *testing.T) {
	const one, other = "\nclasses: {A: {}}", "\nclasses: {B: {}}"
	for _, c := range []struct {
		server, client string
		options        engine.ClientOptions
		want           string
	}{
		{"version: 3" + one, "version: 2" + one, engine.ClientOptions{}, "old version: update the game: this client has version 2, and the server needs version 3 or later"},
		{"version: 3\noldest_version: 2\nupdate_message: Get 1.3!" + one, "version: 1" + other, engine.ClientOptions{}, "old version: Get 1.3!"},
		{"version: 3\nupdate_message: Get 1.3!" + one, other, engine.ClientOptions{Wire: engine.Wire1}, "different protocol version: Get 1.3!"},
		{one, "version: 1" + other, engine.ClientOptions{}, "different schema: class order differs; only the server has class A; only the client has class B"},
		{"version: 3" + one, one, engine.ClientOptions{Wire: engine.Wire1}, "<nil>"},
		{"version: 3" + one, "version: 4" + other, engine.ClientOptions{}, "<nil>"},
	} {
		r := enginetest.New(t, c.server, engine.ServerOptions{})
		p := r.Dial(enginetest.Parse(t, c.client), c.options)
		r.Step(10)
		if got := fmt.Sprint(p.Client.Err()); got != c.want || p.Client.Connected() != (c.want == "<nil>") {
			t.Errorf("%q on %q: got %s, want %s", c.client, c.server, got, c.want)
		}
	}
}

// longDesign has a description of some 60 pages.
func longDesign() string {
	var text strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&text, "\n  ClassWithAVeryLongName%d: {fields: {f: bool}}", i)
	}
	return patchedDesign + text.String()
}

func pagesIn(packets [][]byte) (pages int) {
	for _, packet := range packets {
		if packet[0] == wire.KindPage {
			pages++
		}
	}
	return pages
}

func TestALongDescriptionArrivesOverABadLinkWithinTheBudget(t *testing.T) {
	r := enginetest.New(t, longDesign(), engine.ServerOptions{Budget: 64_000})
	p := r.Dial(enginetest.Parse(t, shippedDesign), engine.ClientOptions{})
	p.Impair(3, 2, 0.2)
	p.Down.Keep = true
	for second := 1; !p.Client.Synced(); second++ {
		r.Step(60)
		if pages := pagesIn(p.Down.Sent); p.Client.Err() != nil || second > 60 || pages > second*8+1 {
			t.Fatalf("after %d s and %d pages: %v", second, pages, p.Client.Err())
		}
	}
}

func TestTheDescriptionGoesOnlyToAnAcceptedClientThatKeepsAsking(t *testing.T) {
	r := enginetest.New(t, longDesign(), engine.ServerOptions{Accept: func(_ *engine.Conn, token []byte) error {
		if len(token) == 0 {
			return errors.New("no ticket")
		}
		return nil
	}})
	shipped := enginetest.Parse(t, shippedDesign)
	refused, silent := r.Dial(shipped, engine.ClientOptions{}), r.Dial(shipped, engine.ClientOptions{Token: []byte("ticket")})
	refused.Down.Keep, silent.Down.Keep = true, true
	r.Step(1)
	silent.Paused = true
	r.Step(11 * 60)
	if pagesIn(refused.Down.Sent) != 0 || pagesIn(silent.Down.Sent) != 32 || silent.Conn.Err() == nil {
		t.Errorf("the refused client got %d pages, and the silent one %d and %v", pagesIn(refused.Down.Sent), pagesIn(silent.Down.Sent), silent.Conn.Err())
	}
}

func TestABadDescriptionIsRefusedWithItsCause(t *testing.T) {
	for want, packets := range map[string][][]byte{
		"the limit is 4194304": {wire.Welcome{Wire: wire.Second, Version: 2, Description: 1 << 30}.Packet()},
		"it has format 9":      {wire.Welcome{Wire: wire.Second, Version: 2, Description: 2}.Packet(), wire.Page([]byte{9, 9}, 0)},
	} {
		r := enginetest.New(t, shippedDesign, engine.ServerOptions{})
		p := r.Dial(r.Schema, engine.ClientOptions{})
		for _, packet := range packets {
			p.Down.Inject(packet)
		}
		r.Step(1)
		refusal, _ := errors.AsType[*engine.DisconnectError](p.Client.Err())
		if refusal == nil || refusal.Reason != engine.ReasonSchema || !strings.Contains(refusal.Detail, want) {
			t.Errorf("got %v, want %q", p.Client.Err(), want)
		}
	}
}

// counter is a serializer that codes a change as a difference.
func counter(name string, version int) engine.Serializer {
	return engine.NewSerializer(name, version, func(*engine.Setup) (engine.Steps[int64, int64], error) {
		return engine.Steps[int64, int64]{
			Write:       func(w engine.Writer, n int64) { w.Uint(uint64(n)) },
			Read:        func(r engine.Reader) int64 { return int64(r.Uint()) },
			WriteChange: func(w engine.Writer, n, base int64) { w.Uint(uint64(n - base)) },
			ReadChange:  func(r engine.Reader, base int64) int64 { return base + int64(r.Uint()) },
		}, nil
	})
}

func TestCustomValuesThatAClientCannotReadAreSkipped(t *testing.T) {
	const design = `
version: %d
oldest_version: 1
types:
  Kept: {type: custom, serializer: kept, like: int}
  Redone: {type: custom, serializer: redone, version: %[1]d, like: int, default: 7}
classes:
  A:
    fields: {%s kept: Kept, redone: Redone, last: int}
    calls: {Use: {to: server, reliable: true, args: {redone: Redone, kept: Kept}}}`
	type shipped struct{ Kept, Redone, Last int64 }
	type patched struct {
		Added              []int64
		Kept, Redone, Last int64
	}
	r := enginetest.New(t, fmt.Sprintf(design, 2, "added: {type: array, of: {type: custom, serializer: added}},"),
		engine.ServerOptions{Serializers: []engine.Serializer{counter("kept", 1), counter("redone", 2), counter("added", 1)}})
	p := r.Dial(enginetest.Parse(t, fmt.Sprintf(design, 1, "")),
		engine.ClientOptions{Serializers: []engine.Serializer{counter("kept", 1), counter("redone", 1)}})
	p.Impair(2, 1, 0.2)
	mirror := mustGet(engine.Watch(p.Client, "A", engine.Hooks[shipped]{}))
	class := mustGet(engine.Bind[patched](r.Server, "A"))
	var used [2]int64
	mustDo(class.Handle("Use", func(redone, kept int64) { used = [2]int64{redone, kept} }))
	object := class.Spawn(patched{})
	for n := range int64(100) {
		*object.Edit() = patched{[]int64{n, 5, n / 3}, n, n * 2, n * 3}
		r.Step(1)
	}
	mustDo(object.SetOwner(p.Conn))
	r.Settle()
	mustDo(mirror.Find(object.ID()).Call("Use", int64(1), int64(2)))
	r.Settle()
	if got := mirror.Find(object.ID()).Get(); got != (shipped{99, 7, 297}) || used != [2]int64{7, 2} {
		t.Errorf("the client has %+v, and the server got %v", got, used)
	}
}

func TestAClientLeavesIfAValueThatItSkipsSaysWhatElseIsSent(t *testing.T) {
	r := enginetest.New(t, `
version: 1
structs: {S: {fields: {n: {type: custom, serializer: added, like: int}, more: {type: int, if: n > 0}}}}
classes: {A: {fields: {s: S}}}`, engine.ServerOptions{Serializers: []engine.Serializer{counter("added", 1)}})
	p := r.Dial(enginetest.Parse(t, shippedDesign), engine.ClientOptions{})
	r.Step(10)
	if got := fmt.Sprint(p.Client.Err()); !strings.Contains(got, "A.s: an `if` reads n, which needs version 1 of serializer \"added\"") {
		t.Errorf("got %s", got)
	}
}
