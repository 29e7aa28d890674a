package codec_test

import (
	"encoding/hex"
	"flag"
	"fmt"
	"os"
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

const manualPage = "../../docs/wire-values.md"

func TestTheManualsExamplesAreTheRealBytes(t *testing.T) {
	page, err := os.ReadFile(manualPage)
	if err != nil {
		t.Fatal(err)
	}
	_, design, _ := strings.Cut(string(page), "```yaml\n")
	design, _, _ = strings.Cut(design, "```")
	l := compile(t, design)

	lines, checked := strings.Split(string(page), "\n"), 0
	var results func(*testing.T, *state.Layout, []string) []string
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "| Type | Value |"):
			results = fullExample
		case strings.HasPrefix(line, "| Class | Prior |"):
			results = updateExample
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
	if checked < 30 {
		t.Errorf("only %d examples were found", checked)
	}
	if *update {
		if err := os.WriteFile(manualPage, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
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

func updateExample(t *testing.T, l *state.Layout, cells []string) []string {
	r := rigOf(t, l, l.Design.Class(cells[0]).Index)
	state := func(cell string) *state.Held {
		tick, fields, given := strings.Cut(strings.Trim(cell, "`"), " ")
		if !given {
			return nil
		}
		n, err := strconv.Atoi(tick)
		if err != nil {
			t.Fatal(err)
		}
		return r.parse(unit.Tick(n), fields)
	}
	_, w := r.send(state(cells[3]), state(cells[2]), state(cells[1]))
	bits, data := written(w)
	return append(cells[:4], bits, data)
}
