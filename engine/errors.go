package engine

import (
	"errors"

	"github.com/repwright/repwright/engine/internal/wire"
)

// ErrGone is the error of acting on an object that was destroyed, torn off or removed, or on a connection that has
// ended.
var ErrGone = errors.New("it is gone")

// DisconnectReason is why a connection ended or was refused.
type DisconnectReason uint8

// The reasons.
const (
	ReasonClosed   = DisconnectReason(wire.Closed)    // one side chose to end it
	ReasonTimeout  = DisconnectReason(wire.Timeout)   // the peer went silent, or stopped acknowledging
	ReasonRefused  = DisconnectReason(wire.Refused)   // ServerOptions.Accept returned an error
	ReasonSchema   = DisconnectReason(wire.Schema)    // the schemas differ; on the client, the detail says where
	ReasonVersion  = DisconnectReason(wire.Version)   // the protocol versions differ
	ReasonFull     = DisconnectReason(wire.Full)      // the server has MaxClients already
	ReasonOverflow = DisconnectReason(wire.Overflow)  // too much reliable data was waiting
	ReasonProtocol = DisconnectReason(wire.Violation) // the peer sent what it may not
	ReasonFlood    = DisconnectReason(wire.Flood)     // the peer sent too many packets
	ReasonLink     = DisconnectReason(wire.Link)      // the transport failed
	ReasonOutdated = DisconnectReason(wire.Outdated)  // the client is below `oldest_version`; the detail is `update_message`
)

// String returns a few words for a message.
func (r DisconnectReason) String() string { return wire.Reason(r).String() }

// DisconnectError says why a connection ended. Both sides get the same reason, if the goodbye arrives.
type DisconnectError struct {
	Reason DisconnectReason
	Detail string
}

// Error returns the reason and the detail.
func (e *DisconnectError) Error() string {
	if e.Detail == "" {
		return e.Reason.String()
	}
	return e.Reason.String() + ": " + e.Detail
}

func endError(end *wire.End) error {
	if end == nil {
		return nil
	}
	return &DisconnectError{DisconnectReason(end.Reason), end.Detail}
}
