package wire

import "fmt"

// Reason is why a connection ended. The numbers are on the wire.
type Reason uint8

// The reasons.
const (
	Closed    Reason = iota // one side chose to end it
	Timeout                 // the peer went silent, or stopped acknowledging
	Refused                 // the game did not accept the client
	Schema                  // the two sides have different schemas
	Version                 // the two sides speak different protocol versions
	Full                    // the server has as many clients as it takes
	Overflow                // too much reliable data was waiting
	Violation               // the peer sent what it may not
	Flood                   // the peer sent too many packets
	Link                    // the transport failed
	Outdated                // the client's schema is older than the server's oldest_version
)

var reasonNames = [...]string{
	"closed", "timed out", "refused", "different schema", "different protocol version", "server full",
	"overflow", "protocol violation", "flood", "link failed", "old version",
}

// String returns a few words for a message.
func (r Reason) String() string {
	if int(r) < len(reasonNames) {
		return reasonNames[r]
	}
	return fmt.Sprintf("reason %d", uint8(r))
}

// End says why a connection ended.
type End struct {
	Reason Reason
	Detail string
}

// Ended makes an End.
func Ended(reason Reason, format string, args ...any) *End {
	return &End{reason, fmt.Sprintf(format, args...)}
}
