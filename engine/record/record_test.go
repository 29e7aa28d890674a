package record_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/record"
)

const design = `
tick_rate: 10
classes:
  Ball:
    fields: {height: {type: int, predict: linear}}
    calls: {Bounce: {to: all, reliable: true}}
`

type ball struct{ Height int64 }

// wire is one end of a link. It loses some of what it sends, and receives late and out of order.
type wire struct {
	in, out *[][]byte
	random  *rand.Rand
}

func (wire) Close() error { return nil }

func (w wire) Send(packet []byte) {
	if w.random.IntN(10) > 0 {
		*w.out = append(*w.out, bytes.Clone(packet))
	}
}

func (w wire) Receive() (packet []byte, _ error) {
	if n := len(*w.in); n > 0 && w.random.IntN(3) > 0 {
		i := w.random.IntN(n)
		packet = (*w.in)[i]
		*w.in = slices.Delete(*w.in, i, i+1)
	}
	return packet, nil
}

// diary lists what a client's code saw, and when.
type diary struct {
	now     func() time.Duration
	entries []string
	balls   *engine.Mirror[ball]
}

func (d *diary) watch(c *engine.Client) (err error) {
	write := func(what any) { d.entries = append(d.entries, fmt.Sprint(d.now(), " ", what)) }
	see := func(p *engine.Proxy[ball]) { write(p.Get().Height) }
	d.entries = nil
	if d.balls, err = engine.Watch(c, "Ball", engine.Hooks[ball]{Spawn: see, Update: see}); err != nil {
		return err
	}
	return d.balls.Handle("Bounce", func() { write("bounce") })
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// film records a ball whose height is the tick, and returns what the live client saw. The client receives twice at
// each instant, so that times alone cannot tell its batches apart.
func film(t testing.TB, w io.Writer, ticks int) ([]string, error) {
	rig, random := enginetest.New(t, design, engine.ServerOptions{}), rand.New(rand.NewPCG(1, 1))
	var up, down [][]byte
	rig.Server.Attach(wire{&up, &down, random})
	recorder, err := record.NewRecorder(w, rig.Schema, wire{&down, &up, random}, record.Options{Now: rig.Now})
	check(t, err)
	client, err := engine.NewClient(rig.Schema, recorder, engine.ClientOptions{})
	check(t, err)
	start := rig.Now()
	live := &diary{now: func() time.Duration { return rig.Now().Sub(start) }}
	check(t, live.watch(client))
	balls, err := engine.Bind[ball](rig.Server, "Ball")
	check(t, err)
	b := balls.Spawn(ball{})
	recorder.SetName(b.ID(), "the ball")
	for tick := range ticks {
		if b.Edit().Height = int64(tick); tick%10 == 9 {
			check(t, b.Call("Bounce"))
		}
		rig.Step(1)
		check(t, errors.Join(client.Receive(rig.Now()), client.Update(rig.Now())))
	}
	return live.entries, recorder.Close()
}

func filmed(t testing.TB, ticks int) (file []byte, seen []string) {
	var buffer bytes.Buffer
	seen, err := film(t, &buffer, ticks)
	check(t, err)
	return buffer.Bytes(), seen
}

func open(t testing.TB, file []byte) (*record.Recording, *record.Player, *diary) {
	t.Helper()
	recording, err := record.Read(bytes.NewReader(file))
	check(t, err)
	d := &diary{}
	player, err := recording.Play(record.PlayOptions{Setup: d.watch})
	check(t, err)
	d.now = player.Position
	return recording, player, d
}

func TestPlayingShowsWhatTheLiveClientSawAndWhen(t *testing.T) {
	file, seen := filmed(t, 3000)
	recording, player, d := open(t, file)
	for more := true; more; {
		var err error
		more, err = player.Step()
		check(t, err)
	}
	if len(seen) < 2000 || !slices.Equal(d.entries, seen) {
		t.Errorf("played %d events, and %d were live", len(d.entries), len(seen))
	}
	if recording.Cut() || recording.Name(1) != "the ball" || recording.Duration() != 300*time.Second {
		t.Errorf("cut %v, name %q, duration %v", recording.Cut(), recording.Name(1), recording.Duration())
	}
}

func TestSeekingEitherWayGivesTheStateOfThatTime(t *testing.T) {
	file, seen := filmed(t, 100)
	_, player, d := open(t, file)
	for _, to := range []time.Duration{5 * time.Second, 2050 * time.Millisecond, time.Hour, 3 * time.Second} {
		check(t, player.Seek(to))
		want := slices.DeleteFunc(slices.Clone(seen), func(entry string) bool {
			at, _ := time.ParseDuration(strings.Fields(entry)[0])
			return at > to
		})
		if len(want) == 0 || !slices.Equal(d.entries, want) || player.Position() != min(to, 10*time.Second) {
			t.Errorf("at %v for %v: %q, want %q", player.Position(), to, d.entries, want)
		}
	}
}

func TestAFileCutAnywherePlaysUpToTheCut(t *testing.T) {
	file, seen := filmed(t, 30)
	opened, most := false, 0
	for n := range file {
		if _, err := record.Read(bytes.NewReader(file[:n])); err != nil && !opened {
			continue // inside the header or the schema
		}
		opened = true
		recording, player, d := open(t, file[:n])
		check(t, player.Seek(time.Hour))
		// The last batch may be partial, and so decode differently.
		whole := slices.DeleteFunc(d.entries, func(e string) bool { return strings.HasPrefix(e, fmt.Sprint(recording.Duration(), " ")) })
		if !recording.Cut() || len(whole) < most || !slices.Equal(whole, seen[:len(whole)]) {
			t.Fatalf("cut at %d: %q", n, whole)
		}
		most = len(whole)
	}
	if most < len(seen)*3/4 {
		t.Errorf("played %d of %d events", most, len(seen))
	}
	if padded, _, _ := open(t, slices.Concat(file[:len(file)-30], make([]byte, 4096))); !padded.Cut() {
		t.Error("a tail of zeros is not a cut")
	}
}

func TestAnAlteredFileNeverPassesForWhole(t *testing.T) {
	file, _ := filmed(t, 20)
	for i := range file {
		altered := bytes.Clone(file)
		altered[i] ^= 1 << (i % 8)
		if r, err := record.Read(bytes.NewReader(altered)); err == nil && !r.Cut() {
			t.Fatalf("byte %d", i)
		}
	}
	for want, bad := range map[string][]byte{
		"not a recording":       []byte(design),
		"has version 9":         slices.Concat(file[:8], []byte{9}, file[9:]),
		"byte 9: its checksum":  slices.Concat(file[:20], []byte("?"), file[21:]),
		"a chunk is too long":   slices.Concat(file[:10], bytes.Repeat([]byte{0xff}, 8), []byte{1}),
		"more after its end":    slices.Concat(file, file),
		"cut short inside its ": file[:40],
	} {
		if _, err := record.Read(bytes.NewReader(bad)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAVersion1RecordingStillPlays(t *testing.T) {
	file, err := os.ReadFile("testdata/version1.rec")
	check(t, err)
	seen, err := os.ReadFile("testdata/version1.txt")
	check(t, err)
	_, player, d := open(t, file)
	check(t, player.Seek(time.Hour))
	if got := strings.Join(d.entries, "\n") + "\n"; got != string(seen) {
		t.Errorf("played\n%swant\n%s", got, seen)
	}
}

// fullDisk takes one write.
type fullDisk struct{ full bool }

var errFull = errors.New("the disk is full")

func (d *fullDisk) Write(b []byte) (int, error) {
	if d.full {
		return 0, errFull
	}
	d.full = true
	return len(b), nil
}

func TestAFailedWriteIsReportedByClose(t *testing.T) {
	if _, err := film(t, &fullDisk{}, 30); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	file, _ := filmed(f, 12)
	f.Add(file)
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, input := range [][]byte{data, withRightChecksums(data)} {
			recording, err := record.Read(bytes.NewReader(input))
			if err != nil {
				continue
			}
			if player, err := recording.Play(record.PlayOptions{}); err == nil {
				if _ = player.Seek(recording.Duration()); !player.Done() {
					t.Error("packets are left at the end")
				}
			}
		}
	})
}

// withRightChecksums mends a file by the package's documentation, so that fuzzing gets past the checksums.
func withRightChecksums(file []byte) []byte {
	file = bytes.Clone(file)
	table, sum := crc32.MakeTable(crc32.Castagnoli), uint32(0)
	for from, at := 0, 9; at < len(file); at = from {
		length, n := binary.Uvarint(file[at+1:])
		if n <= 0 || length > uint64(len(file)) || at+1+n+int(length)+4 > len(file) {
			break
		}
		end := at + 1 + n + int(length)
		sum, from = crc32.Update(sum, table, file[from:end]), end+4
		binary.LittleEndian.PutUint32(file[end:], sum)
	}
	return file
}

func TestChecksumsAreAsDocumented(t *testing.T) {
	if file, _ := filmed(t, 12); !bytes.Equal(withRightChecksums(file), file) {
		t.Error("they differ")
	}
}

func TestAPatchedGamePlaysOldRecordings(t *testing.T) {
	patched := enginetest.Parse(t, `
classes:
  Bat: {}
  Orb:
    was: Ball
    fields: {spin: {type: int, default: 3}, z: {type: float, was: height}}
    calls: {Hop: {to: all, reliable: true, was: Bounce}}`)
	type orb struct {
		Spin int64
		Z    float32
	}
	fresh, _ := filmed(t, 100)
	released, err := os.ReadFile("testdata/version1.rec")
	check(t, err)
	for _, file := range [][]byte{fresh, released} {
		recording, asRecorded, want := open(t, file)
		check(t, asRecorded.Seek(recording.Duration()))
		var got []string
		var player *record.Player
		write := func(what any) { got = append(got, fmt.Sprint(player.Position(), " ", what)) }
		see := func(p *engine.Proxy[orb]) { write(p.Get().Z + float32(p.Get().Spin-3)) }
		player, err = recording.Play(record.PlayOptions{Schema: patched, Setup: func(c *engine.Client) error {
			orbs, err := engine.Watch(c, "Orb", engine.Hooks[orb]{Spawn: see, Update: see})
			check(t, err)
			return orbs.Handle("Hop", func() { write("bounce") })
		}})
		check(t, err)
		check(t, player.Seek(recording.Duration()))
		if len(got) == 0 || !slices.Equal(got, want.entries) {
			t.Errorf("the patched game saw %v, want %v", got, want.entries)
		}
	}
}
