package stage

import (
	"math"
	"slices"
	"strconv"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

// Object is one life of an object of the scenario: a respawn is a new Object with the same name. Only the
// run writes to it.
type Object struct {
	Name    string
	Group   string // the name of its entry in the scenario
	ID      unit.ObjectID
	Class   *model.Class
	Values  []value.Value // the game's own, at full precision, by field index
	Engine  *engine.Object
	Spawned unit.Tick
	Ended   unit.Tick // when it was destroyed or torn off; meaningful once Gone
	Gone    bool
	TornOff bool
}

// Position returns where the object is, if its class has a position.
func (o *Object) Position() (value.Vec, bool) {
	if len(o.Class.Position) == 0 {
		return value.Vec{}, false
	}
	return Get(o.Values, o.Class.Position).Vec(), true
}

// Heading returns the way that a facing looks over the ground, in radians from +x towards +y.
func Heading(kind model.Kind, facing value.Value) float64 {
	v := facing.Vec()
	switch kind {
	case model.Angle:
		return v[0] * math.Pi / 180
	case model.Rotator:
		return v[1] * math.Pi / 180
	case model.Normal:
		return math.Atan2(v[1], v[0])
	case model.Bool, model.Int, model.Float, model.Vec2, model.Vec3, model.Quat, model.EnumKind, model.Flags,
		model.String, model.Bytes, model.Array, model.Map, model.StructKind, model.OneOf, model.Ref, model.ClassKind,
		model.Custom:
	}
	x, y, z, w := v[0], v[1], v[2], v[3] // a quat
	return math.Atan2(2*(x*y+z*w), w*w+x*x-y*y-z*z)
}

// Get returns the value that a path, which must not be empty, leads to.
func Get(fields []value.Value, path model.Path) value.Value {
	v := fields[path[0].Index]
	for _, member := range path[1:] {
		items := v.Items()
		if member.Index >= len(items) {
			return value.Value{}
		}
		v = items[member.Index]
	}
	return v
}

// Presence is how far a client has got.
type Presence uint8

// The presences, in the order in which a client passes through them.
const (
	Expected  Presence = iota // its time to join has not come
	Joining                   // in the handshake
	Connected                 // on both sides
	Left                      // as the scenario or the user asked
	Dropped                   // the engine ended the connection: see Client.Err
)

// String returns the presence's name for people.
func (p Presence) String() string {
	return [...]string{"expected", "joining", "connected", "left", "dropped"}[p]
}

// View is a client's view from an object or from a point.
type View struct {
	Object    string    // the object's name, which follows it through respawns; empty for a point
	Point     value.Vec // when Object is empty
	Direction value.Vec // when Object is empty; zero looks along +x
}

// Client is one client of the scenario. Only the run writes to it.
type Client struct {
	Index    int
	Name     string
	Group    string         // the name of its entry in the scenario
	Schema   *schema.Schema // that it runs: the server's, or one that has shipped
	Presence Presence
	Err      error // why it was Dropped

	Demo   bool
	Views  []View
	Values []value.Value // its `client` values
	Budget unit.BitRate
	Rate   float64 // packets a second; 0 means every tick
	Link   model.Link
	Detail trace.Detail

	// These are nil while it is Expected.
	Conn   *engine.Conn
	Engine *engine.Client
	Side   drive.Client

	Down, Up Traffic     // settling left out
	Losses   []unit.Tick // the latest ticks on which its link lost a packet from the server
}

// Present reports whether the client has joined, and has neither left nor been dropped.
func (c *Client) Present() bool { return c.Presence == Joining || c.Presence == Connected }

// Has reports whether a client that has joined holds a copy of an object that is still replicated to it.
func (c *Client) Has(o *Object) bool {
	if o.TornOff || len(o.Class.Fields) == 0 {
		return slices.Contains(c.Side.Objects(nil), o.ID)
	}
	fields, _ := c.Side.Fields(o.ID, nil)
	return len(fields) > 0
}

// Traffic counts what was sent one way, lost packets too.
type Traffic struct{ Bytes, Packets, Lost int64 }

// Packet is a packet that was sent, and what the link does with it.
type Packet struct {
	Client   *Client
	Up       bool      // from the client to the server
	Tick     unit.Tick // when it was sent; the first handshakes count as tick 0
	Settling bool      // sent after the scenario's duration, so no part of the totals
	Data     []byte
	Spans    []trace.Span // at the client's detail
	Fate
}

// Fate is what a link does with a packet.
type Fate struct {
	Lost       bool
	Duplicated bool
	Reordered  bool      // held back, so that later packets overtake it
	Arrives    unit.Tick // when the other side first reads it, unless Lost
}

// NameOf returns the scenario's name for an object, or its id after a # once the run has forgotten it.
func NameOf(run Run, id unit.ObjectID) string {
	o := run.Object(id)
	if o != nil {
		return o.Name
	}
	return "#" + strconv.FormatUint(uint64(id), 10)
}
