package capturefile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/unit"
)

// sample returns a file whose ticks each begin with the given records.
func sample(records []byte) []byte {
	file := capturefile.AppendStart(nil, capturefile.Head{Schema: "format: 1", TickRate: 30})
	var encoder capturefile.Encoder
	for tick := range unit.Tick(4) {
		if tick%2 == 0 {
			file = encoder.AppendCheckpoint(file, tick, journal.Append(nil, &journal.Record{Kind: journal.Joined, Conn: 1}))
		}
		file = encoder.AppendTicks(file, tick, 1, journal.Append(bytes.Clone(records), &journal.Record{Kind: journal.TickEnded, Tick: tick}))
	}
	return capturefile.AppendEnd(file)
}

func read(data []byte, from unit.Tick) (frames []capturefile.Frame, err error) {
	file, err := capturefile.Open("sample", bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	frame, cursor, err := file.Checkpoint(from)
	for ; err == nil; frame, err = cursor.Next() {
		frames = append(frames, frame)
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return frames, err
}

func TestKindsAndFieldsOfALaterReleaseAreSkipped(t *testing.T) {
	const laterKind, connAndLaterField = 200, 1<<1 | 1<<13
	later := []byte{laterKind, 1, 0, byte(journal.Left), 5, connAndLaterField&0x7f | 0x80, connAndLaterField >> 7, 9, 1, 2}
	frames, err := read(sample(later), 3)
	if err != nil || len(frames) != 3 || frames[0].Tick != 2 || frames[2].Records[1].Conn != 9 {
		t.Errorf("%+v, %v", frames, err)
	}
}

func TestTicksThatDoNotCompressAreStoredAndReadBack(t *testing.T) {
	noise := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
	frames, err := read(sample(journal.Append(nil, &journal.Record{Kind: journal.Replicated, Data: noise})), 0)
	if err != nil || len(frames) != 5 {
		t.Fatal(len(frames), err)
	}
	for _, frame := range frames[1:] {
		if !bytes.Equal(frame.Records[0].Data, noise) {
			t.Errorf("tick %d differs", frame.Tick)
		}
	}
}

func FuzzOpen(f *testing.F) {
	records := journal.Append(nil, &journal.Record{Kind: journal.Packet, Conn: 1, Data: []byte("data")})
	whole := sample(records)
	for cut := 0; cut <= len(whole); cut += 13 {
		f.Add(whole[:cut])
	}
	f.Add(whole)
	f.Add(records)
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, input := range [][]byte{data, withRightChecksums(data)} {
			if _, err := read(input, 0); err != nil && !strings.Contains(err.Error(), "sample") {
				t.Errorf("the error does not name the file: %v", err)
			}
			_ = capturefile.Copy(io.Discard, bytes.NewReader(input), func(time.Duration) bool { return true })
		}
		_, _ = journal.Parse(data)
	})
}

// withRightChecksums mends a file by the package's documentation, so that fuzzing gets past the checksums.
func withRightChecksums(file []byte) []byte {
	const prefixSize, headerSize = 10, 25
	file = bytes.Clone(file)
	table := crc32.MakeTable(crc32.Castagnoli)
	for rest := file[min(prefixSize, len(file)):]; len(rest) >= headerSize; {
		end := min(headerSize+int(binary.LittleEndian.Uint32(rest[13:])), len(rest))
		binary.LittleEndian.PutUint32(rest[17:], crc32.Checksum(rest[headerSize:end], table))
		binary.LittleEndian.PutUint32(rest[21:], crc32.Checksum(rest[:21], table))
		rest = rest[end:]
	}
	return file
}

func TestChecksumsAreAsDocumented(t *testing.T) {
	file := sample(nil)
	if !bytes.Equal(withRightChecksums(file), file) {
		t.Error("they differ")
	}
}
