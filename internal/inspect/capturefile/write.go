package capturefile

import (
	"encoding/binary"
	"encoding/json"

	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// A game whose values are mostly float64s in motion hardly compresses, and trying costs more than all the rest of
// capturing. So after a large chunk that shrinks by less than a quarter, the next ones are stored as they are.
const (
	largeChunk      = 64 << 10
	storedAfterPoor = 63 // chunks
)

// Encoder makes one capture's chunks. Its zero value is ready.
type Encoder struct {
	toStore int // how many more chunks of ticks are not compressed
}

// AppendStart appends what a capture begins with.
func AppendStart(dst []byte, head Head) []byte {
	dst = binary.LittleEndian.AppendUint16(append(dst, Magic...), version)
	return appendChunk(dst, header{kind: HeadChunk}, must(json.Marshal(head)))
}

// AppendCheckpoint appends the state before a tick.
func (e *Encoder) AppendCheckpoint(dst []byte, next unit.Tick, records []byte) []byte {
	return appendChunk(appendRoster(dst, next, records), header{kind: CheckpointChunk, tick: next}, records)
}

// AppendTicks appends the records of some ticks, within MaxChunk and MaxChunkTicks.
func (e *Encoder) AppendTicks(dst []byte, first, count unit.Tick, records []byte) []byte {
	dst = appendRoster(dst, first, records)
	start, large := len(dst), len(records) >= largeChunk
	stored := large && e.toStore > 0
	dst = appendChunk(dst, header{kind: TicksChunk, stored: stored, tick: first, ticks: count}, records)
	switch {
	case stored:
		e.toStore--
	case large && len(dst)-start > len(records)/4*3:
		e.toStore = storedAfterPoor
	}
	return dst
}

// AppendEnd appends what a capture that was stopped ends with.
func AppendEnd(dst []byte) []byte { return appendChunk(dst, header{kind: EndChunk, stored: true}, nil) }

// appendRoster repeats the records that a player needs before it starts, so that it finds them without
// decompressing every tick.
func appendRoster(dst []byte, tick unit.Tick, records []byte) []byte {
	var roster []byte
	for len(records) > 0 {
		kind, size := journal.Peek(records)
		if kind == journal.Joined || kind == journal.Left || kind == journal.ClientNamed ||
			kind == journal.ObjectNamed || kind == journal.Settling {
			roster = append(roster, records[:size]...)
		}
		records = records[size:]
	}
	if roster == nil {
		return dst
	}
	return appendChunk(dst, header{kind: RosterChunk, tick: tick}, roster)
}

func appendChunk(dst []byte, h header, content []byte) []byte {
	start := len(dst)
	dst = append(dst, make([]byte, headerSize)...)
	if h.stored {
		dst = append(dst, content...)
	} else {
		dst = compressor().EncodeAll(content, dst)
	}
	payload := dst[start+headerSize:]
	h.size, h.sum = len(payload), checksum(payload)
	h.put(dst[start:])
	return dst
}
