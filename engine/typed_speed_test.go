package engine_test

import (
	"fmt"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

const walkerDesign = `
structs: {Gear: {fields: {weight: float, worn: bool}}}
classes:
  Walker:
    fields:
      position: {type: vec3, range: [-1000, 1000], precision: 0.01, predict: linear}
      yaw: angle
      health: {type: int, range: [0, 100]}
  Knight:
    extends: Walker
    fields: {name: string, crest: bytes, armour: Gear, bag: {type: array, of: Gear}}
`

type walkerState struct {
	Position engine.Vec3
	Yaw      float64
	Health   int
}

// stride is where walker i is on a tick, along one axis.
func stride(i, tick int) float64 { return float64((i+tick)%1000) / 2 }

func TestASteadyTypedTickAllocatesNothing(t *testing.T) {
	type gear struct {
		Weight float32
		Worn   bool
	}
	type knight struct {
		walkerState
		Name   string
		Crest  []byte
		Armour gear
		Bag    []gear
	}
	rig := enginetest.New(t, walkerDesign, engine.ServerOptions{})
	mirror := mustGet(engine.Watch(rig.Join(engine.ClientOptions{}).Client, "Knight", engine.Hooks[knight]{}))
	knights := mustGet(engine.Bind[knight](rig.Server, "Knight"))
	for i := range 20 {
		knights.Spawn(knight{Name: fmt.Sprint("Sir ", i), Crest: []byte{1, byte(i)}, Bag: make([]gear, i)})
	}
	var at float64
	tick := func() {
		at = stride(0, int(rig.Server.NextTick()))
		for k := range knights.All() {
			k.Edit().Position.X = at
		}
		rig.Step(1)
	}
	for range 300 {
		tick()
	}
	if n := testing.AllocsPerRun(100, tick); n != 0 || mirror.Find(20).Get().Position.X != at {
		t.Errorf("%v allocations a tick, and the client has %v", n, mirror.Find(20).Get().Position)
	}
}

// BenchmarkWrites moves every object and ticks. There is no client, so that nothing dilutes the difference.
func BenchmarkWrites(b *testing.B) {
	const count = 2000
	run := func(b *testing.B, rig *enginetest.Rig, move func(i int, to float64)) {
		b.ReportAllocs()
		for tick := 0; b.Loop(); tick++ {
			for i := range count {
				move(i, stride(i, tick))
			}
			rig.Step(1)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/object")
	}
	b.Run("typed", func(b *testing.B) {
		rig := enginetest.New(b, walkerDesign, engine.ServerOptions{})
		class := mustGet(engine.Bind[walkerState](rig.Server, "Walker"))
		var walkers []*engine.Entity[walkerState]
		for range count {
			walkers = append(walkers, class.Spawn(walkerState{}))
		}
		run(b, rig, func(i int, to float64) {
			w := walkers[i].Edit()
			w.Position, w.Yaw = engine.Vec3{X: to, Y: -to}, to
		})
	})
	b.Run("dynamic", func(b *testing.B) {
		rig := enginetest.New(b, walkerDesign, engine.ServerOptions{})
		class := model.Of(rig.Schema).Class("Walker")
		var fields [count][3]value.Value
		var objects []*engine.Object
		for i := range count {
			objects = append(objects, rig.Server.Object(drive.ServerOf(rig.Server).Spawn(class, fields[i][:])))
		}
		run(b, rig, func(i int, to float64) {
			fields[i][0], fields[i][1] = value.Vector(value.Vec{to, -to}), value.Float(to)
			objects[i].MarkDirty()
		})
	})
}
