package engine_test

import (
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
)

// As in generated code, the subclass's struct spells out what it inherits. Healing lies in the padding of soldier.
type (
	soldier struct {
		Ammo  int64
		Alive bool
	}
	medic struct {
		Ammo    int64
		Alive   bool
		Healing bool
	}
)

func TestABaseHandlerServesASubclassThatSpellsOutItsFields(t *testing.T) {
	rig := enginetest.New(t, `classes:
  Soldier: {fields: {ammo: int, alive: bool}, calls: {Fire: {to: server, reliable: true}}}
  Medic: {extends: Soldier, fields: {healing: bool}}`, engine.ServerOptions{})
	noError := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	peer := rig.Join(engine.ClientOptions{})
	soldiers, err := engine.Bind[soldier](rig.Server, "Soldier")
	noError(err)
	medics, err := engine.Bind[medic](rig.Server, "Medic")
	noError(err)
	seenSoldiers, err := engine.Watch(peer.Client, "Soldier", engine.Hooks[soldier]{})
	noError(err)
	seen, err := engine.Watch(peer.Client, "Medic", engine.Hooks[medic]{})
	noError(err)

	var asSoldier *engine.Entity[soldier]
	noError(soldiers.Handle("Fire", func(call engine.Call[soldier]) {
		asSoldier = call.Entity
		*call.Edit() = soldier{Ammo: call.Get().Ammo - 1, Alive: true}
	}))
	noError(seenSoldiers.Handle("Fire", func(call engine.Call[soldier]) { noError(call.Forward()) }))
	doc := medics.Spawn(medic{Ammo: 9, Healing: true}, engine.OwnedBy(peer.Conn))
	expect := func(when string, ammo int64) {
		t.Helper()
		rig.Settle()
		want, received := medic{ammo, true, true}, seen.Find(doc.ID()).Get()
		if doc.Get() != want || received != want || asSoldier.Get().Ammo != ammo {
			t.Fatalf("%s: the server has %v, and the client %v; want %v", when, doc.Get(), received, want)
		}
	}
	rig.Settle()
	noError(seen.Find(doc.ID()).Run("Fire"))
	expect("after the client ran it", 8)
	doc.Edit().Ammo = 5
	noError(doc.Run("Fire"))
	expect("after the server ran it", 4)
	asSoldier.Edit().Ammo = 2
	expect("after a write through the handler's entity", 2)
}
