package codec_test

import (
	"encoding/hex"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

var update = flag.Bool("update", false, "rewrite the results in the manual's examples; this changes the protocol")

const (
	valuesPage    = "../../docs/wire-values.md"
	firstWirePage = "../../docs/wire-1.md"
)

func readPage(t *testing.T, path string) string {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestTheManualsExamplesAreTheRealBytes(t *testing.T) {
	_, design, _ := strings.Cut(readPage(t, valuesPage), "```yaml\n")
	design, _, _ = strings.Cut(design, "```")
	checkExamples(t, compile(t, design), valuesPage, 40)
	checkExamples(t, compile(t, design), firstWirePage, 12)
}

func checkExamples(t *testing.T, l *state.Layout, path string, least int) {
	lines, checked := strings.Split(readPage(t, path), "\n"), 0
	var results func(*testing.T, *state.Layout, []string) []string
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "| Type | Value |"):
			results = fullExample
		case strings.HasPrefix(line, "| Class | Prior |"):
			results = firstWireExample
		case strings.HasPrefix(line, "| Class | History |"):
			results = secondWireExample
		case line == "":
			results = nil
		case results != nil && !strings.HasPrefix(line, "|-"):
			cells := strings.Split(line[1:len(line)-1], "|")
			for j := range cells {
				cells[j] = strings.TrimSpace(cells[j])
			}
			lines[i] = strings.ReplaceAll("| "+strings.Join(results(t, l, cells), " | ")+" |", "  ", " ")
			if checked++; lines[i] != line && !*update {
				t.Errorf("the manual has\n%s\nand the code gives\n%s", line, lines[i])
			}
		}
	}
	if checked < least {
		t.Errorf("only %d examples were found", checked)
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func written(w *bitio.Writer) (bits, data string) {
	return fmt.Sprint(w.Len()), "`" + hex.EncodeToString(w.AppendBytes(nil)) + "`"
}

func fullExample(t *testing.T, l *state.Layout, cells []string) []string {
	d, name := l.Design, cells[0]
	typ := &model.Type{Kind: model.EnumKind, Enum: d.Enum(name)}
	if named := d.NamedType(name); named != nil {
		typ = named.Type
	} else if s := d.Struct(name); s != nil {
		typ = state.StructType(s)
	}
	codec, err := wire1.NewCodec(l, name, typ, wire1.Variant{})
	if err != nil {
		t.Fatal(err)
	}
	v, err := jsonvalue.Parse([]byte(strings.Trim(cells[1], "`")), typ, jsonvalue.Names{Design: d})
	if err != nil {
		t.Fatal(err)
	}
	var w bitio.Writer
	var r bitio.Reader
	codec.WriteValue(&w, wire1.ContextOf(new(state.Context)), v)
	r.Reset(w.AppendBytes(nil))
	decoded := jsonvalue.Append(nil, typ, codec.ReadValue(&r, wire1.ContextOf(new(state.Context))), jsonvalue.Names{Design: d})
	bits, data := written(&w)
	return []string{name, cells[1], bits, data, "`" + string(decoded) + "`"}
}

func firstWireExample(t *testing.T, l *state.Layout, cells []string) []string {
	return append(cells[:4], updateExample(rigOf(t, l, l.Design.Class(cells[0]).Index), cells[1:4])...)
}

func secondWireExample(t *testing.T, l *state.Layout, cells []string) []string {
	return append(cells[:3], updateExample(rigOf(t, l, l.Design.Class(cells[0]).Index).onSecondWire(), cells[1:3])...)
}

// updateExample sends the last of the states that some cells hold, against those before it.
func updateExample(r rig, cells []string) []string {
	var states []*state.Held
	for _, quoted := range regexp.MustCompile("`(\\d+) (.*?)`").FindAllStringSubmatch(strings.Join(cells, " "), -1) {
		tick, _ := strconv.Atoi(quoted[1]) // it is digits
		states = append(states, r.parse(unit.Tick(tick), quoted[2]))
	}
	slices.Reverse(states)
	_, w := r.send(states[0], states[1:]...)
	bits, data := written(w)
	return []string{bits, data}
}
