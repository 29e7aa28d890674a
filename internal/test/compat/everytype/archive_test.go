package everytype

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/export"
	"github.com/repwright/repwright/schema"
)

const storedFiles = "../../../../docs/conformance/"

// savedThing is the second object of every-type.save. The first has its defaults, and owns it.
func savedThing(first engine.ObjectID) Thing {
	return Thing{
		Flag: true, Count: -5, Total: 1<<62 + 1, Speed: 12.3456, Half: 0.1, Single: -1e-3, Double: 1e300,
		Spot: engine.Vec2{X: 1.25, Y: -2}, Place: engine.Vec3{X: 1, Y: 2.005, Z: -3}, Heading: 359.9,
		Look: engine.Rotator{Pitch: 10, Yaw: 20, Roll: 30}, Up: engine.Vec3{Y: 0.6, Z: -0.8}, Turn: engine.Quat{Z: 0.6, W: 0.8},
		Team: TeamGreen, Allies: TeamFlagRed | TeamFlagGreen, Title: "é語🙂", Avatar: []byte{0, 255, 7},
		Trail: []int{3, 1, 999}, Slots: [2]Team{TeamBlue, TeamRed}, Scores: map[string]int{"ann": 1, "bob": 2},
		Shot: Shot{Hit: true, Power: 9}, Act: ShotOrHeal{Heal: &Heal{Amount: 40}},
		Target: first, Sort: "Thing", Curve: engine.Vec2{X: 0.5, Y: 4},
	}
}

func newServer(t *testing.T) (*engine.Server, *engine.Class[Thing]) {
	s, err := Schema()
	if err != nil {
		t.Fatal(err)
	}
	server, err := engine.NewServer(s, engine.ServerOptions{})
	if err != nil {
		t.Fatal(err)
	}
	things, err := BindThing(server)
	if err != nil {
		t.Fatal(err)
	}
	return server, things
}

func TestAStoredArchiveOfEveryTypeLoadsWhole(t *testing.T) {
	server, things := newServer(t)
	things.Spawn(things.Defaults()) // so that the loaded objects get other ids than they were saved with
	restored, err := server.LoadFile(storedFiles + "release1/every-type.save")
	if err != nil || len(restored.Objects) != 2 || len(restored.Notes) > 0 {
		t.Fatalf("loaded %+v, with the error %v", restored, err)
	}
	first, second := restored.Objects[0], restored.Objects[1]
	diff := cmp.Diff(savedThing(first.ID()), things.Find(second.ID()).Get())
	if diff != "" {
		t.Errorf("(-saved +loaded):\n%s", diff)
	}
	if second.Owner() != first {
		t.Error("the second object has lost its owner")
	}
}

func TestTheDesignAndItsStoredExportsAgree(t *testing.T) {
	embedded, err := Schema()
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"release1/every-type.yaml", "wire1/every-type/schema.yaml"} {
		s, err := schema.Load(storedFiles + path)
		if err != nil {
			t.Fatal(err)
		}
		changes := export.Diff(embedded, s).Changes
		if s.Fingerprint() != Fingerprint || len(changes) > 0 {
			t.Errorf("%s has the fingerprint %s, and these changes: %v", path, s.Fingerprint(), changes)
		}
	}
}
