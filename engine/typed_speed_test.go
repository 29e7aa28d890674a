package engine_test

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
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

const callerDesign = `
structs: {Shot: {fields: {from: {type: vec3, precision: 0.01}, weapon: string}}}
classes:
  Gun:
    fields: {scores: {type: map, key: string, of: int}, ticks: int}
    calls:
      Fired: {to: all, args: {shot: Shot, round: int}}
      Fire: {to: server, args: {shot: Shot, round: int}}
`

type gunShot struct {
	From   engine.Vec3
	Weapon string
}

type gunState struct {
	Scores map[string]int
	Ticks  int
}

func TestMakingACallAndReadingAMapAllocateNothing(t *testing.T) {
	build, _ := debug.ReadBuildInfo()
	if slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("under the race detector, a sync.Pool drops items at random")
	}
	rig := enginetest.New(t, callerDesign, engine.ServerOptions{})
	guns := mustGet(engine.Bind[gunState](rig.Server, "Gun"))
	gun := guns.Spawn(gunState{Scores: map[string]int{"ann": 1, "bob": 2, "cy": 3}})
	var got gunShot
	var rounds int
	err := guns.Handle("Fire", func(_ engine.Call[gunState], shot gunShot, round int) { got, rounds = shot, rounds+round })
	if err != nil {
		t.Fatal(err)
	}
	shot, round := new(gunShot), new(1000)
	for name, act := range map[string]func() error{
		"Run":  func() error { return gun.Run("Fire", shot, round) },
		"Call": func() error { return gun.Call("Fired", shot, round) },
		"Edit": func() error { gun.Edit().Ticks++; return nil },
	} {
		tick := func() {
			shot.From.X++
			err = errors.Join(err, act())
			rig.Step(1)
		}
		for range 20 {
			tick()
		}
		n := testing.AllocsPerRun(20, tick)
		if n != 0 || err != nil || name == "Run" && (got != *shot || rounds != 41_000) {
			t.Errorf("%s: %v allocations; the handler got %v and %d; error %v", name, n, got, rounds, err)
		}
	}
}

func TestAHandlerMayRunItself(t *testing.T) {
	rig := enginetest.New(t, callerDesign, engine.ServerOptions{})
	guns := mustGet(engine.Bind[gunState](rig.Server, "Gun"))
	gun := guns.Spawn(gunState{})
	var log []string
	err := guns.Handle("Fired", func(c engine.Call[gunState], shot gunShot, round int) {
		if round > 0 {
			_ = gun.Run("Fired", gunShot{Weapon: shot.Weapon + "+"}, round-1)
		}
		_ = c.Forward()
	})
	mirror := mustGet(engine.Watch(rig.Join(engine.ClientOptions{}).Client, "Gun", engine.Hooks[gunState]{}))
	err = errors.Join(err, mirror.Handle("Fired", func(shot gunShot, round int) { log = append(log, fmt.Sprint(shot.Weapon, round)) }))
	rig.Settle()
	for _, weapon := range []string{"a", "b"} {
		err = errors.Join(err, gun.Run("Fired", gunShot{Weapon: weapon}, 2))
	}
	rig.Settle()
	if fmt.Sprint(log) != "[a++0 a+1 a2 b++0 b+1 b2]" || err != nil {
		t.Errorf("the client got %v; error %v", log, err)
	}
}

// BenchmarkCall runs a handler that sends its arguments on.
func BenchmarkCall(b *testing.B) {
	rig := enginetest.New(b, callerDesign, engine.ServerOptions{})
	guns := mustGet(engine.Bind[gunState](rig.Server, "Gun"))
	gun := guns.Spawn(gunState{})
	err := guns.Handle("Fired", func(c engine.Call[gunState], _ gunShot, _ int) { _ = c.Forward() })
	shot := &gunShot{Weapon: "bow"}
	b.ReportAllocs()
	for i := 0; b.Loop() && err == nil; i++ {
		err = gun.Run("Fired", shot, 7)
		if i%64 == 0 {
			rig.Step(1)
		}
	}
	if err != nil {
		b.Fatal(err)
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
