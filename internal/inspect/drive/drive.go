// Package drive is how this module's tools work an engine whose classes have no Go types: with dynamic
// values, trace hooks and explanations. Everything else goes through the engine's public API.
package drive

import (
	"iter"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/internal/unit/opaque"
)

// Server is the dynamic side of an engine.Server.
type Server interface {
	Journaling
	Replaying

	// Spawn makes an object whose game values are fields, one for each field of the class. The caller
	// keeps the slice, writes to it, and then calls the engine.Object's MarkDirty.
	Spawn(class *model.Class, fields []value.Value) unit.ObjectID
	// Call makes a call from the server.
	Call(object unit.ObjectID, call *model.Call, args []value.Value) error
	// OnCall sets what runs for each call that a client makes and the server accepts.
	OnCall(func(Call))
	// SetClientValue sets one of a connection's `client` values.
	SetClientValue(conn unit.ConnID, field *model.Field, v value.Value)

	// State appends an object's fields as quantized on the last tick. It appends nothing for an object
	// that is gone.
	State(object unit.ObjectID, dst []value.Value) []value.Value
	// Relevant appends the objects that are relevant to a client.
	Relevant(conn unit.ConnID, dst []unit.ObjectID) []unit.ObjectID
	// Explain says why a client has or lacks an object. It changes nothing.
	Explain(conn unit.ConnID, object unit.ObjectID) trace.Explanation
	// Due reports whether changes to one field of an object go to a client.
	Due(conn unit.ConnID, object unit.ObjectID, field *model.Field) bool
	// OnWrite sets what runs, during a tick, for each object that is new or whose values or owner may have
	// changed. It may run twice for one object.
	OnWrite(func(unit.ObjectID))
	// Settled reports whether all that is due to a client, state and reliable calls, is acknowledged.
	Settled(conn unit.ConnID) bool
	// Trace observes a connection from now on; nil stops.
	Trace(conn unit.ConnID, hooks *trace.Hooks)
	// TraceCalls reports the server's side of every call on a connection. The arguments of the server's own calls
	// are known only while some connection is traced at trace.Values.
	TraceCalls(conn unit.ConnID, report func(trace.CallEvent))
	// Standings yields the objects that a client has or is due, as of the last tick.
	Standings(conn unit.ConnID) iter.Seq[trace.Standing]
	// Viewpoint returns what the rules know of a client. It reuses the slices of old.
	Viewpoint(conn unit.ConnID, old trace.Viewpoint) trace.Viewpoint
	// Ties returns the client at the top of an object's chain of owners, and the object that its relevance
	// follows. Each is 0 for none.
	Ties(object unit.ObjectID) (owner unit.ConnID, follows unit.ObjectID)
	// NewJudge returns the server's rules without its state. It outlasts the server.
	NewJudge() trace.Judge
	// Warnings returns the values that quantizing altered so far.
	Warnings() []trace.Warning
	// StandIns returns the "Class.field" and "Class.Call" names that a `like` type stands in for.
	StandIns() []string
}

// Client is the dynamic side of an engine.Client.
type Client interface {
	// OnEvent sets what runs for each thing that the client's code would see.
	OnEvent(func(Event))
	// Call makes a call to the server.
	Call(object unit.ObjectID, call *model.Call, args []value.Value) error
	// Objects appends the objects that the client has, leaving out torn-off ones.
	Objects(dst []unit.ObjectID) []unit.ObjectID
	// Copies yields those objects with their received values.
	Copies() iter.Seq[Copy]
	// Fields appends an object's received values, one for each field of its class, and returns the server
	// tick that they are from. A reference keeps its id here even when the client lacks that object.
	Fields(object unit.ObjectID, dst []value.Value) ([]value.Value, unit.Tick)
	// Shown is Fields after `simulate` and `smooth`.
	Shown(object unit.ObjectID, dst []value.Value) []value.Value
	// Settled reports whether every reliable call of the client's is acknowledged.
	Settled() bool
	// OnlyListen makes the client decode packets that were meant for another, and send nothing.
	OnlyListen()
	// TraceCalls reports the client's side of every call.
	TraceCalls(report func(trace.CallEvent))
	// Trace observes the packets that the client writes; nil stops.
	Trace(hooks *trace.Hooks)
}

// Copy is an object as a client holds it.
type Copy struct {
	Slot    int // a small number that the object keeps for as long as the client has it
	Object  unit.ObjectID
	Tick    unit.Tick     // the server's tick that Fields is from
	Updated unit.Tick     // that of its last update, which is earlier once the client has estimated since
	Fields  []value.Value // the client's own slice, which must not be changed or kept
}

// Call is a call as it runs.
type Call struct {
	Object   unit.ObjectID
	Class    *model.Class
	Call     *model.Call
	Args     []value.Value
	Sender   unit.ConnID // 0 for the server
	Tick     unit.Tick
	Fraction unit.Moment // of a tick, past Tick
}

// EventKind is what happened on a client.
type EventKind uint8

// The kinds of event.
const (
	Spawned EventKind = iota
	Updated
	Notified
	RoleChanged
	Called
	Removed
	// Estimated gives the fields with `accuracy` whose estimates have changed, once for each tick. No hook of the game runs.
	Estimated
)

// Reason is why an object left a client.
type Reason uint8

// The reasons.
const (
	Destroyed Reason = iota
	Irrelevant
	TornOff
)

// String returns the reason's name in a log.
func (r Reason) String() string { return [...]string{"destroyed", "irrelevant", "torn_off"}[r] }

// Event is something that a client's code would see. Its slices are valid only during the callback.
type Event struct {
	Kind   EventKind
	Object unit.ObjectID
	Class  *model.Class
	Role   model.Role
	Tick   unit.Tick // of the state, or the one that a call carries

	// Values holds every field as the client's code reads it: a reference to an object that it lacks is
	// null. Changed lists the indexes of those that were due (Spawned), or that changed, became due or
	// resolved (Updated), derived ones included.
	Values  []value.Value
	Changed []int

	Field *model.Field // Notified
	Old   value.Value  // Notified

	Call *model.Call   // Called
	Args []value.Value // Called

	Reason Reason // Removed
}

// ServerOf returns the dynamic side of an *engine.Server.
func ServerOf(server opaque.Holder[Server]) Server { return opaque.Of(server) }

// ClientOf returns the dynamic side of an *engine.Client.
func ClientOf(client opaque.Holder[Client]) Client { return opaque.Of(client) }
