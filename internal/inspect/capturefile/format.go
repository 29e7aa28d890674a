// Package capturefile stores a server's journal, in a file or a stream. docs/captures.md specifies the format.
//
// After the magic and a version come chunks, each with a header of its own:
//
//	kind      1 byte; 128 is added if the payload is not compressed
//	tick      8: the first that it holds, or the one that follows it
//	ticks     4: how many it holds
//	size      4: of the payload, which is otherwise a zstd frame
//	checksums 4 for the payload, and 4 for the header before them: CRC-32C
//
// Every chunk is compressed alone, and there is no index at the end: a reader makes one by stepping from header to
// header. So a file that is cut, or still growing, reads like any other.
package capturefile

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// Magic begins every capture. Its last bytes show a file that was copied as text.
const Magic = "\x89RWCAP\r\n"

// version changes only when an older reader would misread a file. New kinds of chunk or record need no change.
const version = 1

const (
	prefixSize = len(Magic) + 2
	headerSize = 25
	storedBit  = 0x80

	// MaxChunk is the most bytes that a chunk holds before it is compressed.
	MaxChunk = 128 << 20
	// MaxChunkTicks is the most ticks that a chunk holds.
	MaxChunkTicks = 1 << 12
	// maxPayload leaves room for data that grows when it is compressed.
	maxPayload = MaxChunk + MaxChunk/64
	maxTick    = 1 << 48
)

// ChunkKind says what a chunk holds. A reader skips a kind that it does not know.
type ChunkKind uint8

// The kinds of chunk.
const (
	HeadChunk       ChunkKind = iota + 1 // a Head as JSON; it is the first
	CheckpointChunk                      // the records of a checkpoint; one comes before any ticks
	TicksChunk                           // the records of whole ticks
	RosterChunk                          // a copy of the next chunk's records that say who is there
	EndChunk                             // nothing: the capture was stopped, and not cut
)

// Head describes the server.
type Head struct {
	// Schema is the design without its scenarios, as YAML.
	Schema   string           `json:"schema"`
	TickRate unit.TickRate    `json:"tick_rate"`
	Server   journal.Settings `json:"server"`
}

func parseHead(h header, payload []byte) (Head, error) {
	var head Head
	content, err := h.content(payload)
	if err == nil {
		err = json.Unmarshal(content, &head)
	}
	if err == nil && head.TickRate <= 0 {
		err = errors.New("it has no tick rate")
	}
	return head, err
}

// header is a chunk's header.
type header struct {
	kind   ChunkKind
	stored bool // not compressed
	tick   unit.Tick
	ticks  unit.Tick
	size   int
	sum    uint32 // of the payload
}

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

func (h header) put(dst []byte) {
	dst[0] = byte(h.kind)
	if h.stored {
		dst[0] |= storedBit
	}
	binary.LittleEndian.PutUint64(dst[1:], uint64(h.tick))
	binary.LittleEndian.PutUint32(dst[9:], uint32(h.ticks))
	binary.LittleEndian.PutUint32(dst[13:], uint32(h.size))
	binary.LittleEndian.PutUint32(dst[17:], h.sum)
	binary.LittleEndian.PutUint32(dst[21:], checksum(dst[:21]))
}

func parseHeader(data [headerSize]byte) (header, error) {
	if checksum(data[:21]) != binary.LittleEndian.Uint32(data[21:]) {
		return header{}, errors.New("a chunk's header does not match its checksum")
	}
	tick, ticks, size := binary.LittleEndian.Uint64(data[1:]), binary.LittleEndian.Uint32(data[9:]), binary.LittleEndian.Uint32(data[13:])
	if tick > maxTick || ticks > MaxChunkTicks || size > maxPayload {
		return header{}, errors.New("a chunk is larger than the format allows")
	}
	return header{
		kind: ChunkKind(data[0] &^ storedBit), stored: data[0]&storedBit != 0,
		tick: unit.Tick(tick), ticks: unit.Tick(ticks), size: int(size), sum: binary.LittleEndian.Uint32(data[17:]),
	}, nil
}

// content returns what a chunk holds, in new memory.
func (h header) content(payload []byte) ([]byte, error) {
	if h.stored {
		return slices.Clone(payload), nil
	}
	content, err := decompressor().DecodeAll(payload, nil)
	if errors.Is(err, zstd.ErrDecoderSizeExceeded) || errors.Is(err, zstd.ErrWindowSizeExceeded) {
		return nil, fmt.Errorf("a chunk holds more than %d MiB", MaxChunk>>20)
	}
	return content, err
}

var errChecksum = errors.New("a chunk does not match its checksum")

func checkPrefix(r io.Reader) error {
	var prefix [prefixSize]byte
	_, err := io.ReadFull(r, prefix[:])
	switch {
	case err != nil && !isCut(err):
		return err
	case err != nil || string(prefix[:len(Magic)]) != Magic:
		return errors.New("it is not a capture")
	}
	stored := binary.LittleEndian.Uint16(prefix[len(Magic):])
	if stored != version {
		return fmt.Errorf("it is a capture of version %d, and this release reads version %d", stored, version)
	}
	return nil
}

func isCut(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// Any number of goroutines may share these. Making one fails only on a wrong option.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		return must(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderCRC(false),
			zstd.WithWindowSize(1<<20)))
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		return must(zstd.NewReader(nil, zstd.WithDecoderMaxMemory(MaxChunk)))
	})
)

func must[T any](made T, err error) T {
	if err != nil {
		panic(err)
	}
	return made
}
