package patches_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/test/testgen"
)

var seeds = flag.Int("seeds", 60, "how many pairs of schemas to play")

func TestClientsOfEitherVersionPlayInOneMatch(t *testing.T) {
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { newMatch(t, seed).play() })
	}
}

type object struct {
	entity *engine.Object
	class  *model.Class
	values []value.Value
	states map[engine.Tick][]value.Value // as quantized
}

type match struct {
	*enginetest.Rig
	*author
	gentle      bool
	server      drive.Server
	mapping     *evolve.Mapping // from the server's schema to that of other
	same, other *enginetest.Peer
	objects     map[engine.ObjectID]*object
	alive       []*object

	// Calls, as text: those that other should have run and did, and those that the server should have run and did.
	wantDown, gotDown, wantUp, gotUp []string
}

func newMatch(t *testing.T, seed uint64) *match {
	m := &match{author: &author{Gen: testgen.New(seed)}, gentle: seed%2 == 0, objects: map[engine.ObjectID]*object{}}
	serverDraft := m.first()
	otherDraft := m.patch(serverDraft, m.gentle)
	if seed%8 < 6 {
		serverDraft, otherDraft = otherDraft, serverDraft
	}
	m.Rig = enginetest.New(t, serverDraft.String(), engine.ServerOptions{})
	m.Seed, m.server = seed, drive.ServerOf(m.Server)
	otherSchema := enginetest.Parse(t, otherDraft.String())
	m.mapping = evolve.Map(model.Of(m.Schema), model.Of(otherSchema), evolve.Options{})
	m.same, m.other = m.Dial(m.Schema, engine.ClientOptions{}), m.Dial(otherSchema, engine.ClientOptions{})
	for _, p := range m.Peers {
		p.Impair(m.IntN(4), m.IntN(3), 0.15)
	}
	m.server.OnCall(func(c drive.Call) { m.gotUp = append(m.gotUp, fmt.Sprint(c.Call.Name, c.Args[0].Int())) })
	drive.ClientOf(m.other.Client).OnEvent(func(e drive.Event) {
		if e.Kind == drive.Called {
			m.gotDown = append(m.gotDown, e.Call.Name+m.argsText(m.mapping.Reader, e.Call, e.Args))
		}
	})
	drive.ClientOf(m.same.Client).OnEvent(m.expectCall)
	return m
}

func (m *match) play() {
	for range 60 {
		m.act()
		m.step()
	}
	m.finish()
	m.checkObjects()
	for range 10 {
		m.makeCalls()
		m.step()
	}
	m.finish()
	if !slices.Equal(m.gotDown, m.wantDown) || !slices.Equal(m.gotUp, m.wantUp) {
		m.T.Errorf("the client ran\n%v\nwant\n%v\nand the server ran\n%v\nwant\n%v", m.gotDown, m.wantDown, m.gotUp, m.wantUp)
	}
}

// finish lets the match come to rest, and checks that nobody was dropped or confused.
func (m *match) finish() {
	for range 200 {
		if !m.same.Client.Synced() || !m.other.Client.Synced() {
			m.step()
		}
	}
	m.Settle()
	for _, p := range m.Peers {
		malformed := p.Client.Stats().PacketsMalformed + p.Conn.Stats().PacketsMalformed
		if !p.Client.Connected() || malformed > 0 {
			m.T.Fatalf("a client ended with %v, after %d malformed packets", p.Client.Err(), malformed)
		}
	}
}

func (m *match) act() {
	d := m.mapping.Writer
	if len(m.alive) < 8 {
		o := &object{class: d.Classes[m.IntN(len(d.Classes))], states: map[engine.Tick][]value.Value{}}
		o.values = m.Fields(d, o.class.Fields)
		o.entity = m.Server.Object(m.server.Spawn(o.class, o.values))
		m.check(o.entity.SetOwner(m.other.Conn))
		m.objects[o.entity.ID()], m.alive, m.Objects = o, append(m.alive, o), append(m.Objects, o.entity.ID())
	}
	for _, o := range m.alive {
		i := m.IntN(len(o.values))
		o.values[i] = m.Nudge(d, o.class.Fields[i].Type, o.values[i])
		o.entity.MarkDirty()
	}
	if m.oneIn(6) && len(m.alive) > 1 {
		m.alive[0].entity.Destroy()
		m.alive = m.alive[1:]
	}
}

// step plays a tick, and checks every state that the other version's client holds.
func (m *match) step() {
	tick := m.Server.NextTick()
	m.Step(1)
	for _, o := range m.alive {
		o.states[tick] = m.server.State(o.entity.ID(), nil)
	}
	for held := range drive.ClientOf(m.other.Client).Copies() {
		o := m.objects[held.Object]
		if o.states[held.Tick] != nil {
			m.checkState(o, o.states[held.Tick], held.Fields)
		}
	}
}

func (m *match) checkObjects() {
	for _, o := range m.alive {
		id, own := o.entity.ID(), m.mapping.Classes[o.class.Index].Reader
		replica := m.other.Client.Replica(id)
		if (replica == nil) != (own == nil) || own != nil && replica.Class() != own.Name {
			m.T.Fatalf("the client has %v for an object of class %s", replica, o.class.Name)
		}
		if own != nil {
			got, _ := drive.ClientOf(m.other.Client).Fields(id, nil)
			m.checkState(o, m.server.State(id, nil), got)
		}
	}
}

func (m *match) checkState(o *object, sent, got []value.Value) {
	class := m.mapping.Classes[o.class.Index]
	want := class.Fields.Convert(sent)
	for i, f := range class.Reader.Fields {
		if !value.Equal(got[i], want[i]) {
			m.T.Fatalf("%s.%s is %s, want %s", class.Reader.Name, f.Name, text(m.mapping.Reader, f.Type, got[i]), text(m.mapping.Reader, f.Type, want[i]))
		}
		j := slices.IndexFunc(o.class.Fields, func(written *model.Field) bool { return oldNames(written.Name) == oldNames(f.Name) })
		if !m.gentle || j < 0 {
			continue
		}
		read, written := text(m.mapping.Reader, f.Type, got[i]), text(m.mapping.Writer, o.class.Fields[j].Type, sent[j])
		if !reflect.DeepEqual(byName(read), byName(written)) {
			m.T.Fatalf("%s.%s reads as %s, and was sent as %s", class.Reader.Name, f.Name, read, written)
		}
	}
}

// makeCalls has the server and the other version's client each make every call of one object.
func (m *match) makeCalls() {
	o := m.alive[m.IntN(len(m.alive))]
	m.Objects = []engine.ObjectID{0} // a reference would read differently on the two clients
	for _, call := range o.class.Calls {
		if call.To != model.ToServer {
			m.check(m.server.Call(o.entity.ID(), call, m.Fields(m.mapping.Writer, call.Args.Fields)))
		}
	}
	class := m.mapping.Classes[o.class.Index]
	if class.Reader == nil {
		return
	}
	for _, call := range class.Reader.Calls {
		if call.To != model.ToServer {
			continue
		}
		args := m.Fields(m.mapping.Reader, call.Args.Fields)
		m.check(drive.ClientOf(m.other.Client).Call(o.entity.ID(), call, args))
		for _, known := range o.class.Calls {
			if known.To == model.ToServer && oldNames(known.Name) == oldNames(call.Name) {
				m.wantUp = append(m.wantUp, fmt.Sprint(known.Name, args[0].Int()))
			}
		}
	}
}

// expectCall notes a call that the client of the server's own version has run.
func (m *match) expectCall(e drive.Event) {
	class := m.mapping.Classes[e.Class.Index]
	if e.Kind != drive.Called || class.Reader == nil || class.Calls[e.Call.Index] == nil {
		return
	}
	call := class.Calls[e.Call.Index]
	m.wantDown = append(m.wantDown, call.Reader.Name+m.argsText(m.mapping.Reader, call.Reader, call.Args.Convert(e.Args)))
}

func (m *match) check(err error) {
	if err != nil {
		m.T.Fatal(err)
	}
}

func (m *match) argsText(d *model.Design, call *model.Call, args []value.Value) string {
	return text(d, &model.Type{Kind: model.StructKind, Struct: call.Args}, value.List(args...))
}

func text(d *model.Design, t *model.Type, v value.Value) string {
	return string(jsonvalue.Append(nil, t, v, jsonvalue.Names{Design: d}))
}

func oldNames(text string) string { return strings.ReplaceAll(text, "New", "") }

// byName returns a value's JSON as a tree in which neither renaming nor the order of enum values shows.
func byName(text string) (tree any) {
	decoder := json.NewDecoder(strings.NewReader(oldNames(text)))
	decoder.UseNumber()
	_ = decoder.Decode(&tree) // jsonvalue writes valid JSON
	sortFlags(tree)
	return tree
}

func sortFlags(tree any) {
	switch tree := tree.(type) {
	case map[string]any:
		for _, item := range tree {
			sortFlags(item)
		}
	case []any:
		for _, item := range tree {
			sortFlags(item)
		}
		slices.SortStableFunc(tree, func(a, b any) int {
			x, _ := a.(string)
			y, _ := b.(string)
			return strings.Compare(x, y)
		})
	}
}
