package describe_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/describe"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

func load(t testing.TB, text string) *model.Design {
	t.Helper()
	s, err := schema.Parse("test.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return model.Of(s)
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t testing.TB, d *model.Design, o describe.Options) []byte {
	t.Helper()
	data, err := describe.Write(d, o)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func always(*model.Serializer) bool { return true }

// expectFaithful checks that a design's description has its fingerprint, and makes the same of random values.
func expectFaithful(t *testing.T, d *model.Design, o describe.Options) {
	t.Helper()
	data := write(t, d, o)
	read, err := describe.Read(data)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := fingerprint.Of(d, o.StandsIn)
	if got, _ := fingerprint.Of(read.Design, read.StandsIn); got != want {
		t.Fatalf("the fingerprint is %v, want %v", got, want)
	}
	if losses := evolve.Losses(read.Design, d, evolve.Options{StandsIn: always}); losses != nil {
		t.Errorf("a client with the very same design would lose %v", losses)
	}
	original, err := state.Compile(d, state.Options{})
	if err != nil {
		return // it needs a serializer
	}
	described, err := state.Compile(read.Design, state.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g, ctx := testgen.New(1), new(state.Context)
	for _, class := range evolve.Map(read.Design, d, evolve.Options{StandsIn: always}).Classes {
		server, client := original.Classes[class.Reader.Index], described.Classes[class.Writer.Index]
		for range 5 {
			sent, got := g.Fields(d, class.Reader.Fields), make([]value.Value, len(class.Writer.Fields))
			for i, link := range class.Fields.Links {
				if link.Writer.Sent() {
					field := server.Fields[link.Reader.Index]
					s := field.NewState()
					field.Quantize(ctx, sent[link.Reader.Index], s)
					sent[link.Reader.Index], got[i] = field.Dequantize(ctx, s), client.Fields[i].Dequantize(ctx, s)
				}
			}
			server.Derive(ctx, sent)
			client.Derive(ctx, got)
			for i, link := range class.Fields.Links {
				if !value.Equal(link.Convert(got[i]), sent[link.Reader.Index]) {
					t.Fatalf("%s.%s decodes differently by the description", class.Writer.Name, link.Writer.Name)
				}
			}
		}
	}
}

func TestADescriptionDecodesAsItsDesignDoes(t *testing.T) {
	paths := []string{"testdata/trees.yaml", "../../../schema/testdata/everything.yaml"}
	err := filepath.WalkDir("../../../examples", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".yaml") {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			d := load(t, readFile(t, path))
			expectFaithful(t, d, describe.Options{StandsIn: always})
			expectFaithful(t, d, describe.Options{Own: true})
		})
	}
	for seed := range uint64(100) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			expectFaithful(t, load(t, testgen.New(seed).Design(testgen.Options{Calls: 2})), describe.Options{})
		})
	}
}

func TestADescriptionHoldsNothingThatStaysOnTheServer(t *testing.T) {
	const plain = `format: 1
version: 3
structs: {S: {fields: {a: int%s}}}
classes: {A: {fields: {s: S, hp: {type: int, was: health%s}%s}%s}}
`
	secretive := fmt.Sprintf(plain+"name: n\ndoc: d\noldest_version: 2\nclient: {team: int}\nenums: {Unused: [x]}",
		", hidden: {type: int, replicate: false, default: 7}", ", when: gold > 5, notify: true, smooth: true, save: true, doc: d",
		", gold: {type: int, replicate: false}", ", role: autonomous, priority: 3, relevance: {never: client.team == 2}")
	got, want := write(t, load(t, secretive), describe.Options{}), write(t, load(t, fmt.Sprintf(plain, "", "", "", "")), describe.Options{})
	if !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	read, _ := describe.Read(got)
	if d := read.Design; d.Version != 3 || d.Classes[0].Field("hp").Was[0] != "health" {
		t.Errorf("the version or a former name is lost: %q", got)
	}
}

func TestAClientsOwnDescriptionSaysHowFieldsAreShown(t *testing.T) {
	d := load(t, "format: 1\nclasses: {A: {fields: {x: {type: float, notify: true, smooth: {snap: 4}, simulate: x + 2 * dt}}}}")
	read, _ := describe.Read(write(t, d, describe.Options{Own: true}))
	f := read.Design.Classes[0].Fields[0]
	if !f.Notify || !f.Smooth || f.Snap != 4 || f.Simulate.Number(&model.Env{Fields: []value.Value{value.Float(1)}, Dt: 0.5}) != 2 {
		t.Errorf("got %+v", f)
	}
}

// example returns the design and the bytes that the specification shows.
func example(t *testing.T) (design string, data []byte) {
	_, page, _ := strings.Cut(readFile(t, "../../../docs/wire-description.md"), "## An example")
	blocks := strings.Split(page, "```")
	for _, line := range regexp.MustCompile(`(?m)^(?:[0-9a-f]{2} )+`).FindAllString(blocks[3], -1) {
		part, _ := hex.DecodeString(strings.ReplaceAll(line, " ", ""))
		data = append(data, part...)
	}
	return strings.TrimPrefix(blocks[1], "yaml"), data
}

func TestTheExampleOfTheSpecificationIsWhatIsWritten(t *testing.T) {
	design, want := example(t)
	if got := write(t, load(t, design), describe.Options{}); !bytes.Equal(got, want) {
		t.Errorf("got\n% x\nwant\n% x", got, want)
	}
}

func TestABadDescriptionIsRefusedWithItsReason(t *testing.T) {
	_, good := example(t)
	for cut := range good {
		var refusal *describe.Error
		if _, err := describe.Read(good[:cut]); !errors.As(err, &refusal) {
			t.Errorf("its first %d bytes give %v", cut, err)
		}
	}
	const head, boolType = "\x01\x1e\x00\x00", "\x00\x00\x00\x00\x00" // no classes; a table follows
	arrays := func(count int, length string) (entries string) {
		for i := range count {
			entries += "\x0d" + string(rune(i)) + length + "\x01\x00\x00\x00\x00"
		}
		return entries
	}
	unended := string(good[:len(good)-1])
	for reason, data := range map[string]string{
		"format 2":              "\x02",
		"the limit is 4194304":  string(make([]byte, describe.MaxBytes+1)),
		"more bytes follow":     string(good) + "\x00",
		"for extra 8":           unended + "\x01\x08\x00",
		"for kind 20":           head + "\x01\x14",
		"the place of an entry": head + "\x01" + arrays(1, "\x01"),
		"nested more than 24":   head + "\x1f" + boolType + arrays(30, "\x01"),
		"expands to":            head + "\x04" + boolType + arrays(3, "\x7f"),
		"more than 2097152":     head + "\x29" + boolType + strings.Repeat(arrays(1, "\x80\x80\x04"), 40),
		"before its parent":     "\x01\x1e\x00\x01\x01A\x00\x01\x00\x00",
		"one line of text":      "\x01\x1e\x00\x01\x01\x1b\x00\x00",
		"wrong operands":        head + "\x02" + boolType + "\x21\x01S\x00\x01\x01a\x00\x00\x10\x0c\x00\x00\x00",
		"computed from itself":  head + "\x02" + boolType + "\x21\x01S\x00\x01\x01a\x00\x00\x10\x01\x00\x00\x00\x00",
		"nested more than 1500": head + "\x02" + boolType + "\x21\x01S\x00\x01\x01a\x00\x00\x10" + strings.Repeat("\x0c\x00\x00\x01", 2000),
	} {
		if _, err := describe.Read([]byte(data)); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
	if _, err := describe.Read([]byte(unended + "\x01\x09\x02ab")); err != nil {
		t.Errorf("an odd extra is not skipped: %v", err)
	}
}

func FuzzRead(f *testing.F) {
	own := load(f, readFile(f, "testdata/trees.yaml"))
	f.Add(write(f, own, describe.Options{Own: true}))
	for seed := range uint64(8) {
		f.Add(write(f, load(f, testgen.New(seed).Design(testgen.Options{Classes: 2, Fields: 3, Calls: 1})), describe.Options{}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		read, err := describe.Read(data)
		if err == nil {
			exercise(read, own)
		}
	})
}

// exercise does with a description what a client would.
func exercise(read *describe.Description, own *model.Design) {
	fingerprint.Of(read.Design, read.StandsIn)
	layout, err := state.Compile(read.Design, state.Options{})
	if err != nil {
		return
	}
	ctx := new(state.Context)
	for i, class := range evolve.Map(read.Design, own, evolve.Options{StandsIn: always}).Classes {
		compiled, values := layout.Classes[i], make([]value.Value, len(class.Writer.Fields))
		for j := range values {
			values[j] = compiled.Dequantize(ctx, j, compiled.Default)
		}
		compiled.Derive(ctx, values)
		if class.Reader != nil {
			class.Fields.Convert(values)
		}
	}
}

func TestNoChangeOfOneByteMakesAClientPanic(t *testing.T) {
	own := load(t, readFile(t, "testdata/trees.yaml"))
	good, accepted := write(t, own, describe.Options{}), 0
	for i := range good {
		for _, step := range []byte{1, 255} {
			data := bytes.Clone(good)
			data[i] += step
			if read, err := describe.Read(data); err == nil {
				exercise(read, own)
				accepted++
			}
		}
	}
	if accepted == 0 || accepted > len(good) {
		t.Errorf("%d of %d changes are accepted", accepted, 2*len(good))
	}
}
