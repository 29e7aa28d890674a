// Package unit holds the small distinct types that every layer counts in.
package unit

// Tick numbers the server's steps from 0. Tick n happens n / tick_rate seconds after the start.
// It is wide enough never to wrap.
type Tick int64

// ObjectID names an object for the life of a server and is never used twice. Zero is no object.
type ObjectID uint64

// ConnID names a connection for the life of a server and is never used twice. Zero is the server itself.
type ConnID uint64

// Slot is one client's small number for an object. It is used again only after the removal is acknowledged.
type Slot uint32

// Bits is a size on the wire.
type Bits int64

// Bytes returns the whole bytes that hold b.
func (b Bits) Bytes() int { return int((b + 7) / 8) }

// BitRate is a bandwidth in bits a second.
type BitRate int64

// MaxPacket is the largest packet, in bytes, that the engine writes or accepts.
const MaxPacket = 1200
