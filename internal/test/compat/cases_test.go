package compat_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/schema"
)

// conformanceDir holds the frozen cases. Its README gives their formats.
const conformanceDir = "../../../docs/conformance"

// wire1Cases is how many cases were frozen, so that a missing one is noticed.
const wire1Cases = 69

// storedCase is one folder of packets and what they mean.
type storedCase struct {
	name   string
	dir    string
	schema *schema.Schema
	frames []frame
}

// frame is one line of frames.jsonl: the packets of one Receive, and what the game sees of them.
type frame struct {
	Milliseconds float64  `json:"ms"`
	Packets      [][]byte `json:"packets"`
	Events       []event  `json:"events,omitempty"`
	Objects      []object `json:"objects,omitempty"`
	Synced       bool     `json:"synced,omitempty"`
}

type event struct {
	Kind   string          `json:"kind"`
	ID     engine.ObjectID `json:"id"`
	Name   string          `json:"name,omitempty"`
	Tick   engine.Tick     `json:"tick,omitempty"`
	Role   string          `json:"role,omitempty"`
	Owned  bool            `json:"owned,omitempty"`
	Values json.RawMessage `json:"values,omitempty"`
}

type object struct {
	ID     engine.ObjectID `json:"id"`
	Class  string          `json:"class"`
	Tick   engine.Tick     `json:"tick"`
	Role   string          `json:"role"`
	Owned  bool            `json:"owned,omitempty"`
	Values json.RawMessage `json:"values"`
}

func readLines[T any](t *testing.T, path string) (lines []T) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(must(os.ReadFile(path))(t)))
	decoder.DisallowUnknownFields()
	for decoder.More() {
		var line T
		check(t, decoder.Decode(&line))
		lines = append(lines, line)
	}
	return lines
}

func loadCase(t *testing.T, name string) storedCase {
	return loadFolder(t, filepath.Join(conformanceDir, "wire1", name))
}

func loadFolder(t *testing.T, dir string) storedCase {
	return storedCase{
		name:   filepath.Base(dir),
		dir:    dir,
		schema: must(schema.Load(filepath.Join(dir, "schema.yaml")))(t),
		frames: readLines[frame](t, filepath.Join(dir, "frames.jsonl")),
	}
}

// forEachCase runs a subtest for each case of wire 1, one after another.
func forEachCase(t *testing.T, test func(*testing.T, storedCase)) {
	entries := must(os.ReadDir(filepath.Join(conformanceDir, "wire1")))(t)
	if len(entries) < wire1Cases {
		t.Errorf("there are %d cases, and %d were frozen", len(entries), wire1Cases)
	}
	for _, entry := range entries {
		t.Run(entry.Name(), func(t *testing.T) { test(t, loadCase(t, entry.Name())) })
	}
}

// serializers returns the code for the case's custom types. In all other cases, `like` types stand in.
func (c storedCase) serializers() []engine.Serializer {
	if c.name != "serializers" {
		return nil
	}
	return randomgame.Serializers
}

// sameJSON compares JSON texts by their meaning. Whole numbers are compared as text, since they may need 64 bits.
var sameJSON = cmp.Options{
	cmpopts.EquateEmpty(),
	cmp.Transformer("decoded", func(text json.RawMessage) (decoded any) {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber()
		_ = decoder.Decode(&decoded) // the text was read as JSON already, or is empty
		return decoded
	}),
	cmp.Comparer(func(a, b json.Number) bool {
		if !strings.ContainsAny(string(a+b), ".e") {
			return a == b
		}
		x, _ := a.Float64()
		y, _ := b.Float64()
		return x == y
	}),
}

// expectFrame compares what a client saw of a frame with the stored one. Only the order of each object's own
// events is frozen.
func expectFrame(t *testing.T, index int, want, got frame) {
	t.Helper()
	got.Milliseconds, got.Packets = want.Milliseconds, want.Packets
	if want.Objects == nil {
		got.Objects = nil
	}
	for _, f := range []*frame{&want, &got} {
		f.Events = slices.Clone(f.Events)
		slices.SortStableFunc(f.Events, func(a, b event) int { return int(a.ID) - int(b.ID) })
	}
	if bytes.Equal(must(json.Marshal(want))(t), must(json.Marshal(got))(t)) { // far quicker than Diff
		return
	}
	diff := cmp.Diff(want, got, sameJSON)
	if diff != "" {
		t.Fatalf("frame %d (-stored +got):\n%s", index+1, diff)
	}
}
