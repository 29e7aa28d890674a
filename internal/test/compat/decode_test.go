package compat_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
)

// valuesJSON writes the fields at the given indexes as one JSON object.
func valuesJSON(d *model.Design, fields []*model.Field, indexes []int, values []value.Value) json.RawMessage {
	text := []byte{'{'}
	for n, i := range indexes {
		if n > 0 {
			text = append(text, ',')
		}
		text = append(jsonvalue.AppendString(text, fields[i].Name), ':')
		text = jsonvalue.Append(text, fields[i].Type, values[i], jsonvalue.Names{Design: d})
	}
	return append(text, '}')
}

// indexesWhere returns the indexes of the fields that pass a test.
func indexesWhere(fields []*model.Field, passes func(*model.Field) bool) (indexes []int) {
	for i, f := range fields {
		if passes(f) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func anyField(*model.Field) bool    { return true }
func onClients(f *model.Field) bool { return !f.Local }

// witness notes what the game of a Go client sees, in the form of the stored frames.
type witness struct {
	design *model.Design
	client *engine.Client
	events []event
	values map[engine.ObjectID]json.RawMessage // as of each object's last event
}

func watch(d *model.Design, client *engine.Client) *witness {
	w := &witness{design: d, client: client, values: map[engine.ObjectID]json.RawMessage{}}
	drive.ClientOf(client).OnEvent(func(e drive.Event) { w.note(e, e.Kind == drive.Spawned && client.Replica(e.Object).Owned()) })
	return w
}

func (w *witness) note(e drive.Event, owned bool) {
	fields := e.Class.Fields
	w.values[e.Object] = valuesJSON(w.design, fields, indexesWhere(fields, onClients), e.Values)
	noted := event{ID: e.Object}
	switch e.Kind {
	case drive.Spawned:
		noted.Kind, noted.Name, noted.Tick, noted.Values = "spawn", e.Class.Name, e.Tick, w.values[e.Object]
		noted.Role, noted.Owned = e.Role.String(), owned
	case drive.Updated:
		noted.Kind, noted.Tick, noted.Values = "update", e.Tick, valuesJSON(w.design, fields, e.Changed, e.Values)
	case drive.Notified:
		noted.Kind, noted.Name = "notify", e.Field.Name
		noted.Values = jsonvalue.Append(nil, e.Field.Type, e.Old, jsonvalue.Names{Design: w.design})
	case drive.RoleChanged:
		noted.Kind, noted.Role = "role", e.Role.String()
	case drive.Called:
		args := e.Call.Args.Fields
		noted.Kind, noted.Name, noted.Tick = "call", e.Call.Name, e.Tick
		noted.Values = valuesJSON(w.design, args, indexesWhere(args, anyField), e.Args)
	case drive.Removed:
		noted.Kind, noted.Name = "remove", e.Reason.String()
	case drive.Estimated:
		return // the game is not told
	}
	w.events = append(w.events, noted)
}

// frame returns the client's objects, and the events since the last frame.
func (w *witness) frame() frame {
	f := frame{Events: w.events, Synced: w.client.Synced()}
	w.events = nil
	for r := range w.client.Replicas() {
		f.Objects = append(f.Objects, object{
			ID: r.ID(), Class: r.Class(), Tick: r.StateTick(), Role: r.Role().String(), Owned: r.Owned(), Values: w.values[r.ID()],
		})
	}
	return f
}

// packetQueue is an engine.Link that receives the packets that it was given.
type packetQueue struct{ packets [][]byte }

func (*packetQueue) Send([]byte)  {}
func (*packetQueue) Close() error { return nil }

func (q *packetQueue) Receive() ([]byte, error) {
	if len(q.packets) == 0 {
		return nil, nil
	}
	packet := q.packets[0]
	q.packets = q.packets[1:]
	return packet, nil
}

// player returns a Go client that plays the case, one frame for each Step. It plays a recording, because the
// stored packets acknowledge what another client sent.
func (c storedCase) player(t *testing.T) *record.Player {
	var file bytes.Buffer
	var link packetQueue
	now := time.Unix(0, 0)
	recorder := must(record.NewRecorder(&file, c.schema, &link, record.Options{Now: func() time.Time { return now }}))(t)
	for _, f := range c.frames {
		now, link.packets = time.Unix(0, int64(f.Milliseconds*1e6)), f.Packets
		for range len(f.Packets) + 1 { // the last finds nothing, which ends the batch
			must(recorder.Receive())(t)
		}
	}
	check(t, recorder.Close())
	recording := must(record.Read(&file))(t)
	return must(recording.Play(record.PlayOptions{Client: engine.ClientOptions{Serializers: c.serializers()}}))(t)
}

func (c storedCase) expectFrames(t *testing.T, player *record.Player) {
	w := watch(model.Of(c.schema), player.Client())
	for i, want := range c.frames {
		must(player.Step())(t)
		if player.Client().Stats().PacketsMalformed > 0 {
			t.Fatalf("frame %d has a packet that the client refuses", i+1)
		}
		expectFrame(t, i, want, w.frame())
	}
}

func (c storedCase) expectGoDecodes(t *testing.T) {
	stored := must(os.ReadFile(filepath.Join(c.dir, "schema.yaml")))(t)
	if !bytes.Contains(stored, []byte(c.schema.Fingerprint())) {
		t.Errorf("the fingerprint has become %s, so shipped clients would be refused", c.schema.Fingerprint())
	}
	c.expectFrames(t, c.player(t))
}

func TestTheGoClientDecodesEveryCase(t *testing.T) {
	t.Parallel()
	forEachCase(t, func(t *testing.T, c storedCase) { c.expectGoDecodes(t) })
}

func TestStoredRecordingsPlay(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"every-type", "example-racing", "large"} {
		t.Run(name, func(t *testing.T) {
			file := must(os.ReadFile(filepath.Join(conformanceDir, "release1", name+".rec")))(t)
			recording := must(record.Read(bytes.NewReader(file)))(t)
			loadCase(t, name).expectFrames(t, must(recording.Play(record.PlayOptions{}))(t))
		})
	}
}
