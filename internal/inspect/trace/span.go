// Package trace holds the records in which the engine says what it wrote, and why.
package trace

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Label names a kind of span. Labels are made once, so their addresses serve as map keys within one server
// or client.
type Label struct {
	// Name is, at depth 0, "Class.field", "Class.Call" or a kind of overhead, which has no dot. Deeper, it
	// is a member's name, an axis, or a part such as "length" or "item".
	Name  string
	Class *model.Class // for a field or a call: the object's own class
	Field *model.Field // for a field or a member
	Call  *model.Call
	Type  *model.Type // of Span.Value; nil when the span holds no value
}

// The kinds of overhead.
var (
	Handshake  = &Label{Name: "handshake"}
	Header     = &Label{Name: "header"}
	Framing    = &Label{Name: "framing"}    // block kinds and counts; fragment numbers and lengths
	Addressing = &Label{Name: "addressing"} // which object an update or a call is for
	Masks      = &Label{Name: "masks"}      // which fields are due, and which changed
	Spawns     = &Label{Name: "spawns"}     // a new object's id and class
	Removals   = &Label{Name: "removals"}
	Padding    = &Label{Name: "padding"}
	Reliable   = &Label{Name: "reliable"} // only in Hooks.Received
	Skipped    = &Label{Name: "skipped"}  // only in Hooks.Received
)

// Span is a run of bits. A packet's spans are in order of Start, each before those inside it, and those at
// depth 0 cover the packet exactly. A value that is split over packets has a span in each.
type Span struct {
	Start, Bits unit.Bits
	Depth       int
	Label       *Label
	Object      unit.ObjectID // at depth 0, where the bits belong to one
	Value       value.Value   // as the receiver decodes it; only at the detail Values
}

// Detail is how much a writer records.
type Detail uint8

// The details, each including the one before.
const (
	Off     Detail = iota
	Totals         // spans at depth 0
	Members        // the spans inside them
	Values         // their values, and the priority queue on every tick
)

// Packet is one packet as it was written. Its slices are valid only during the hook's call.
type Packet struct {
	Tick  unit.Tick // the server's, or a client's estimate of it
	Data  []byte
	Spans []Span
}

// Hooks observes one side of one connection. Any hook may be nil.
type Hooks struct {
	Detail Detail
	Packet func(Packet)
	// Received, on a client, reports each data packet that it accepts. A reliable message's bits count as
	// Reliable, since they mean nothing until the message is whole, and updates that it has to skip as Skipped.
	Received func(Packet)
	// Relevance reports that an object began or ceased to be relevant to the client.
	Relevance func(object unit.ObjectID, relevant bool, step Step)
	// Queue reports the objects that had something to send this tick, highest first. Below the detail
	// Values it is called only on ticks when some had to wait. The slice is valid only during the call.
	Queue func(tick unit.Tick, queue []Queued)
}
