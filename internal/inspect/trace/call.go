package trace

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// CallStage is what has just happened to a call.
type CallStage uint8

// The stages. The sender reports the first two and CallWithheld, and the receiver the rest.
const (
	CallQueued   CallStage = iota
	CallSent               // it, or one fragment of it, went into a packet. Only Reliable and Number are set
	CallWithheld           // its `when` is false for this client
	CallRan
	CallGone      // the receiver has no such object
	CallNotOwner  // the client does not own the object
	CallInvalid   // its `validate` is false
	CallOverLimit // it came more often than its `limit`
	CallUnknown   // the client's schema has no such call
)

// CallEvent is one step in the life of a call, on one side of one connection. Args and Env are valid only while it
// is being reported.
type CallEvent struct {
	Stage  CallStage
	Object unit.ObjectID
	Class  *model.Class
	Call   *model.Call
	Args   []value.Value
	Tick   unit.Tick  // that the call carries
	Env    *model.Env // what `when` or `validate` saw, for CallWithheld and CallInvalid

	// Number ties CallSent to CallQueued. It counts the sender's unreliable calls, or the fragments of its reliable
	// ones. A queued call has the number of its last fragment.
	Reliable bool
	Number   uint32
}
