// Package record writes what a client receives to a file, and plays it back through a real client.
//
// A recording holds its own schema, so it plays after the game's has changed. Mark the recorded connection
// with SetDemo on the server to give it a spectator's view.
//
// The file is the 8 bytes "REPWREC\n", a version byte, and then chunks:
//
//	kind      1 byte
//	length    of the body, an unsigned varint
//	body
//	checksum  CRC-32C of every byte of the file so far but the checksums, 4 bytes, little-endian
//
//	kind 1, first and once   the exported schema
//	kind 2                   a packet that starts a batch: nanoseconds since the last batch, an unsigned varint,
//	                         then its bytes
//	kind 3                   a name: an object's id, an unsigned varint, then the name
//	kind 4, last             the end: nanoseconds since the last batch, an unsigned varint
//	kind 5                   another packet of the same batch: its bytes
//
// A batch is what one Client.Receive read. A client puts each batch in order and drops what is older than the
// last, so playing the same packets in other batches would decode something else.
package record

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/repwright/repwright/engine"
)

const (
	magic   = "REPWREC\n"
	version = 1

	maxSize   = 1<<31 - 1 // bytes
	maxSchema = 64 << 20  // bytes
	maxName   = 1024      // bytes
)

type kind byte

const (
	schemaChunk kind = iota + 1
	packetChunk
	nameChunk
	endChunk
	moreChunk
)

// maxBody is the longest body of each kind of chunk, in bytes.
var maxBody = map[kind]uint64{
	schemaChunk: maxSchema,
	packetChunk: binary.MaxVarintLen64 + engine.MaxPacket,
	nameChunk:   binary.MaxVarintLen64 + maxName,
	moreChunk:   engine.MaxPacket,
	endChunk:    binary.MaxVarintLen64,
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)
