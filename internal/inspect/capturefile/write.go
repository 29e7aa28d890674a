package capturefile

import (
	"encoding/binary"
	"encoding/json"

	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// AppendStart appends what a capture begins with.
func AppendStart(dst []byte, head Head) []byte {
	dst = binary.LittleEndian.AppendUint16(append(dst, Magic...), version)
	return appendChunk(dst, header{kind: HeadChunk}, must(json.Marshal(head)))
}

// AppendCheckpoint appends the state before a tick.
func AppendCheckpoint(dst []byte, next unit.Tick, records []byte) []byte {
	return appendChunk(appendRoster(dst, next, records), header{kind: CheckpointChunk, tick: next}, records)
}

// AppendTicks appends the records of some ticks, within MaxChunk and MaxChunkTicks.
func AppendTicks(dst []byte, first, count unit.Tick, records []byte) []byte {
	return appendChunk(appendRoster(dst, first, records), header{kind: TicksChunk, tick: first, ticks: count}, records)
}

// AppendEnd appends what a capture that was stopped ends with.
func AppendEnd(dst []byte) []byte { return appendChunk(dst, header{kind: EndChunk}, nil) }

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
	dst = compressor().EncodeAll(content, append(dst, make([]byte, headerSize)...))
	payload := dst[start+headerSize:]
	h.size, h.sum = len(payload), checksum(payload)
	h.put(dst[start:])
	return dst
}
