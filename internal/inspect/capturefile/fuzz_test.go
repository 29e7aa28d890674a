package capturefile_test

import (
	"bytes"
	"errors"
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
	whole := sample(journal.Append(nil, &journal.Record{Kind: journal.Packet, Conn: 1, Data: []byte("data")}))
	for cut := 0; cut <= len(whole); cut += 13 {
		f.Add(whole[:cut])
	}
	f.Add(whole)
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := read(data, 0); err != nil && !strings.Contains(err.Error(), "sample") {
			t.Errorf("the error does not name the file: %v", err)
		}
		_ = capturefile.Copy(io.Discard, bytes.NewReader(data), func(time.Duration) bool { return true })
		_, _ = journal.Parse(data)
	})
}
