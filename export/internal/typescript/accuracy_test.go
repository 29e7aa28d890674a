package typescript_test

import (
	"bytes"
	"math"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

// flyer is an object whose every field follows a curve. It sometimes stops, turns back or jumps.
type flyer struct {
	*engine.Object
	fields        []value.Value
	phase, pace   float64 // in radians, and radians a tick
	farthestReach float64
}

func (f *flyer) fly(m *match, conn *engine.Conn) {
	switch m.IntN(100) {
	case 0:
		f.pace = 0
	case 1, 2:
		f.pace = m.NormFloat64() / 30
	case 3:
		f.phase += 2
		f.Teleport()
	case 4:
		check(f.SetOwner(randomgame.OneOf[engine.Owner](m.Gen, conn, nil, nil)))
	}
	f.phase += f.pace
	for i, field := range m.Design.Class(f.Class()).Fields {
		var v value.Vec
		for axis := range field.Type.Kind.Axes() {
			v[axis] = f.farthestReach * math.Sin(f.phase+float64(axis))
		}
		if field.Type.Kind.Axes() > 0 {
			f.fields[i] = value.Vector(v)
		}
	}
	f.MarkDirty()
}

// recordFlight returns what a Go client, whose schema is s, received of some flyers near and far.
func recordFlight(t *testing.T, m *match, s *schema.Schema) *record.Recording {
	conn, link := m.Attach(randomgame.OneOf(m.Gen, 0, 0.1, 0.2), m.IntN(3))
	conn.SetViews(engine.ViewAt(engine.Vec3{}, engine.Vec3{}))
	var file bytes.Buffer
	recorder := must(record.NewRecorder(&file, s, link, record.Options{Now: m.Now}))
	client := must(engine.NewClient(s, recorder, engine.ClientOptions{}))
	var flyers []*flyer
	for i, reach := range []float64{1, 20, 150, 400} {
		class := m.Design.Classes[i%2]
		fields := m.Fields(m.Design, class.Fields)
		flyers = append(flyers, &flyer{m.Server.Object(drive.ServerOf(m.Server).Spawn(class, fields)), fields, 0, 0.01, reach})
	}
	for range 150 {
		for _, f := range flyers {
			f.fly(m, conn)
		}
		m.Step()
		if err := client.Update(m.Now()); err != nil {
			t.Fatal(err)
		}
	}
	check(recorder.Close())
	return must(record.Read(&file))
}

// agreeOnShown plays a recording on both clients, and compares what they would draw.
func (seen tally) agreeOnShown(t *testing.T, n node, r *record.Recording) {
	player, tr := must(r.Play(record.PlayOptions{})), translator{model.Of(r.Schema())}
	n.open(t, r.Schema(), settings{recorded: true})
	for i, f := range framesOf(r) {
		must(player.Step())
		f.Shown = true
		for _, o := range n.update(t, f).Objects {
			want := tr.fields(tr.design.Class(o.ClassName), drive.ClientOf(player.Client()).Shown(engine.ObjectID(o.ID), nil))
			// The two clocks differ by the rounding of their times.
			if diff := cmp.Diff(want, o.Fields, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
				t.Fatalf("frame %d, object %d (-Go +TypeScript):\n%s", i, o.ID, diff)
			}
			seen["shown"]++
		}
	}
}

func TestEstimatesAreThoseOfGoToTheLastBit(t *testing.T) {
	t.Parallel()
	n, seen, s := startNode(t), tally{}, load(t, "testdata/accuracy.yaml")
	forSeeds(t, 3, func(t *testing.T, g *testgen.Gen) {
		flight := recordFlight(t, newMatch(g, s, engine.ServerOptions{}), s)
		seen.agree(t, n, flight, nil)
		seen.agreeOnShown(t, n, flight)
		seen.agree(t, n, recordMatch(t, g, s, nil), nil)
	})
	seen.need(t, "estimate", "update", "notify", "shown")
}

func TestAClientFromBeforeAccuracyEstimatesToo(t *testing.T) {
	t.Parallel()
	n, seen := startNode(t), tally{}
	shipped := parse(t, `{format: 1, version: 1, classes: {Flyer: {fields: {
		position: {type: vec2, range: [-100, 100], precision: 0.1, smooth: true}, yaw: {type: float, smooth: true}}}}}`)
	patched := parse(t, string(must(os.ReadFile("testdata/accuracy.yaml")))+secondVersion)
	flight := recordFlight(t, newMatch(testgen.New(0), patched, engine.ServerOptions{}), shipped)
	seen.agree(t, n, flight, nil)
	seen.agreeOnShown(t, n, flight)
	seen.need(t, "estimate", "shown")
}
