package csharp_test

import (
	"math"
	"slices"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/csharptest"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
)

// measuredFrame is what testdata/games/Frames.cs answers.
type measuredFrame struct {
	Sent            [][]byte
	Allocated, Work int64
	Seconds         float64
	Ended           any
}

// measured is a game in C#, and its server.
type measured struct {
	*randomgame.Match
	game   *csharptest.Process
	conn   *engine.Conn
	link   randomgame.End
	fields map[*engine.Object][]value.Value
}

func startMeasured(t testing.TB, runtime csharptest.Runtime, name string, loss float64) *measured {
	m := &measured{game: programFor(t, runtime).Start(t, "Testing."+name+"Game"), fields: map[*engine.Object][]value.Value{}}
	m.Match = randomgame.New(testgen.New(0), schemas[name], engine.ServerOptions{})
	m.conn, m.link = m.Attach(loss, 0)
	m.conn.SetBudget(10_000_000)
	return m
}

func (m *measured) spawn(class string) *engine.Object {
	fields := model.StructType(&model.Struct{Fields: m.Design.Class(class).Fields}).Default.Items()
	o := m.Server.Object(drive.ServerOf(m.Server).Spawn(m.Design.Class(class), fields))
	m.fields[o] = fields
	return o
}

func (m *measured) frame(t testing.TB) (f measuredFrame) {
	m.Step()
	m.game.Ask(t, map[string]any{"Do": "Frame", "Now": m.Elapsed(), "Packets": m.link.Take()}, &f)
	if f.Ended != nil {
		t.Fatal(f.Ended)
	}
	for _, packet := range f.Sent {
		m.link.Send(packet)
	}
	return f
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	const warmUp, steady = 900, 300
	csharptest.ForEachRuntime(t, func(t *testing.T, runtime csharptest.Runtime) {
		m := startMeasured(t, runtime, "Steady", 0.05)
		heroes, class := []*engine.Object{m.spawn("Hero"), m.spawn("Hero"), m.spawn("Hero")}, m.Design.Class("Hero")
		m.Objects = []engine.ObjectID{heroes[0].ID(), heroes[1].ID(), m.spawn("Bolt").ID()}
		check(heroes[0].SetOwner(m.conn))
		drive.ServerOf(m.Server).OnCall(func(c drive.Call) {
			if c.Call.Name == "Say" {
				check(drive.ServerOf(m.Server).Call(c.Object, class.Call("Heard"), c.Args))
			}
		})
		var allocated [2]int64
		var last measuredFrame
		for tick := range warmUp + steady {
			for _, hero := range heroes {
				for _, name := range []string{"position", "aim", "height", "target", "bag", "scores"} {
					f := class.Field(name)
					m.fields[hero][f.Index] = m.Value(m.Design, f.Type)
				}
				hero.MarkDirty()
			}
			last = m.frame(t)
			allocated[tick/warmUp] += last.Allocated
		}
		if allocated[0] == 0 || allocated[1] > 0 || last.Work < 10*steady {
			t.Errorf("it allocated %d bytes while warming up, and then %d in %d frames; its work was %d", allocated[0], allocated[1], steady, last.Work)
		}
	})
}

// BenchmarkRoom measures a client's frame with 1,000 objects, of which 200 walk. It gives the median, since the server and
// the pipe to it are not counted.
func BenchmarkRoom(b *testing.B) {
	for _, runtime := range csharptest.Runtimes {
		b.Run(string(runtime), func(b *testing.B) {
			m := startMeasured(b, runtime, "Room", 0)
			var walkers []*engine.Object
			for i := range 1000 {
				o := m.spawn("Unit")
				m.fields[o][0] = value.Vector(value.Vec{1000*m.Float64() - 500, 1000*m.Float64() - 500})
				if i < 200 {
					walkers = append(walkers, o)
				}
			}
			step := func() measuredFrame {
				for _, o := range walkers {
					walk(m.fields[o], m.Float64())
					o.MarkDirty()
				}
				return m.frame(b)
			}
			for range 3000 { // so that the runtime has compiled its best code
				step()
			}
			var seconds []float64
			var allocated int64
			for b.Loop() {
				f := step()
				seconds, allocated = append(seconds, f.Seconds), allocated+f.Allocated
			}
			slices.Sort(seconds)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(seconds[len(seconds)/2]*1e3, "ms/frame")
			b.ReportMetric(float64(allocated)/float64(len(seconds)), "B/frame")
		})
	}
}

// walk moves a unit for a tick, at 5 a second, turning by up to 90 degrees a second.
func walk(fields []value.Value, random float64) {
	yaw := fields[1].Float() + (2*random-1)*90/30
	sin, cos := math.Sincos(yaw * math.Pi / 180)
	fields[0], fields[1] = value.Vector(value.Vec{fields[0].Axis(0) + cos*5/30, fields[0].Axis(1) + sin*5/30}), value.Float(yaw)
}
