package compat_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/testgen"
)

// shippedGame is today's server, with a released TypeScript client at the other end of a lossy link.
type shippedGame struct {
	*testgen.Gen
	packetQueue // from the client

	t        *testing.T
	node     node
	design   *model.Design
	server   *engine.Server
	conn     *engine.Conn
	values   map[engine.ObjectID][]value.Value
	toClient [][]byte
	loss     float64
	tick     int
}

// joinServer attaches the client that node has open to a new server of a case's schema.
func joinServer(t *testing.T, n node, c storedCase) *shippedGame {
	g := &shippedGame{
		Gen: testgen.New(1), t: t, node: n, design: model.Of(c.schema), values: map[engine.ObjectID][]value.Value{}, loss: 0.15,
	}
	g.server = must(engine.NewServer(c.schema, engine.ServerOptions{Serializers: c.serializers()}))(t)
	g.conn = g.server.Attach(g)
	g.Objects = []engine.ObjectID{0} // so that every reference is null or to an object that exists
	return g
}

// Send is the server's end of the link.
func (g *shippedGame) Send(packet []byte) {
	if g.Float64() >= g.loss {
		g.toClient = append(g.toClient, slices.Clone(packet))
	}
}

// step runs a tick of the server, and then a frame of the client.
func (g *shippedGame) step(request frameRequest) frameAnswer {
	g.tick++
	elapsed := time.Duration(g.tick) * time.Second / time.Duration(g.design.TickRate)
	g.server.Tick(time.Unix(0, 0).Add(elapsed))
	request.Milliseconds, request.Packets = elapsed.Seconds()*1000, g.toClient
	g.toClient = nil
	answer := g.node.update(g.t, request)
	for _, packet := range answer.Sent {
		if g.Float64() >= g.loss {
			g.packets = append(g.packets, packet)
		}
	}
	return answer
}

func (g *shippedGame) stepUntil(what string, holds func(frameAnswer) bool) {
	g.t.Helper()
	for range 1000 {
		if holds(g.step(frameRequest{})) {
			return
		}
	}
	g.t.Fatalf("gave up waiting until %s; the connection's error is %v", what, g.conn.Err())
}

func (g *shippedGame) settle() {
	g.stepUntil("all is acknowledged", func(a frameAnswer) bool {
		return a.Synced && drive.ServerOf(g.server).Settled(g.conn.ID())
	})
}

// play gives the client an object of each class, and changes them for a while.
func (g *shippedGame) play() {
	g.settle()
	for _, class := range g.design.Classes {
		values := g.Fields(g.design, class.Fields)
		id := drive.ServerOf(g.server).Spawn(class, values)
		g.values[id] = values
		check(g.t, g.server.Object(id).SetOwner(g.conn))
		g.server.Object(id).Show(g.conn)
	}
	for range 20 {
		for o := range g.server.Objects() {
			for i, f := range g.design.Class(o.Class()).Fields {
				if g.IntN(3) == 0 {
					g.values[o.ID()][i] = g.Nudge(g.design, f.Type, g.values[o.ID()][i])
				}
			}
			o.MarkDirty()
		}
		g.step(frameRequest{})
	}
	g.settle()
}

// serverValues returns the fields that the server owes the client, as it has quantized them.
func (g *shippedGame) serverValues(id engine.ObjectID) (values map[string]json.RawMessage) {
	server := drive.ServerOf(g.server)
	fields := g.design.Class(g.server.Object(id).Class()).Fields
	due := server.Explain(g.conn.ID(), id).Due
	owed := indexesWhere(fields, func(f *model.Field) bool { return f.Sent() && due[f.Index] })
	check(g.t, json.Unmarshal(valuesJSON(g.design, fields, owed, server.State(id, nil)), &values))
	return values
}

func (g *shippedGame) expectConverged() {
	objects := g.step(frameRequest{ListObjects: true}).Objects
	relevant := drive.ServerOf(g.server).Relevant(g.conn.ID(), nil)
	if len(objects) == 0 || len(objects) != len(relevant) {
		g.t.Fatalf("the client has %d objects, and %d are relevant", len(objects), len(relevant))
	}
	for _, o := range objects {
		var got map[string]json.RawMessage
		check(g.t, json.Unmarshal(o.Values, &got))
		for name, want := range g.serverValues(o.ID) {
			if !cmp.Equal(want, got[name], sameJSON) {
				g.t.Errorf("%s.%s is %s on the client, and %s on the server", o.Class, name, got[name], want)
			}
		}
	}
	if g.conn.Stats().PacketsMalformed > 0 {
		g.t.Error("the server refused a packet")
	}
}

func TestReleasedClientsPlayAgainstTodaysServer(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	forEachCase(t, func(t *testing.T, c storedCase) {
		n.open(t, releasedClients, c, false)
		g := joinServer(t, n, c)
		g.play()
		g.expectConverged()
	})
}

func TestAReleasedExportCallsTodaysServer(t *testing.T) {
	t.Parallel()
	n, c := startNode(t), loadCase(t, "every-type")
	n.open(t, javaScriptOf(t, must(os.ReadFile(conformanceDir+"/release1/every-type.ts"))(t)), c, false)
	g := joinServer(t, n, c)
	g.play()
	g.expectConverged()

	calls := 0
	drive.ServerOf(g.server).OnCall(func(call drive.Call) {
		calls++
		var got map[string]json.RawMessage
		args := call.Call.Args.Fields
		check(t, json.Unmarshal(valuesJSON(g.design, args, indexesWhere(args, anyField), call.Args), &got))
		diff := cmp.Diff(g.serverValues(call.Object), got, sameJSON)
		if diff != "" {
			t.Errorf("%s (-fields +arguments):\n%s", call.Call.Name, diff)
		}
	})
	g.step(frameRequest{Echo: "Echo"})
	g.stepUntil("the reliable call runs", func(frameAnswer) bool { return calls == 1 })
	g.loss = 0
	g.step(frameRequest{Echo: "Whisper"})
	g.stepUntil("the unreliable call runs", func(frameAnswer) bool { return calls == 2 })

	g.conn.Close("come again")
	g.stepUntil("the client hears the goodbye", func(a frameAnswer) bool { return a.Ended == "closed" })
}

func TestAReleasedClientLearnsThatItsSchemaDiffers(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	n.open(t, releasedClients, loadCase(t, "large"), false)
	g := joinServer(t, n, loadCase(t, "every-type"))
	g.stepUntil("the client is refused", func(a frameAnswer) bool { return a.Ended == "schema" })
}
