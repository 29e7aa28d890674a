package codec_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

// coder is what the classes of both wires do.
type coder interface {
	Write(w *bitio.Writer, ctx *wire1.Context, now *state.Held, from wire1.Baselines)
	Read(r *bitio.Reader, ctx *wire1.Context, now *state.Held, from wire1.Baselines)
	WriteCall(w *bitio.Writer, ctx *wire1.Context, call *model.Call, args []value.Value)
	ReadCall(r *bitio.Reader, ctx *wire1.Context, call *model.Call) []value.Value
	FieldCost(field int) wire1.Cost
	CallCost(call *model.Call) wire1.Cost
	Cost() wire1.Cost
}

// rig is one class of a compiled design, on the first wire unless it came from onSecondWire.
type rig struct {
	testing.TB
	*state.Class
	coder  coder
	depth  int // the most baselines that its wire uses
	layout *state.Layout
	ctx    *state.Context
}

func compile(t testing.TB, design string) *state.Layout {
	t.Helper()
	s, err := schema.Parse("test.yaml", []byte(design))
	if err != nil {
		t.Fatalf("%v\n%s", err, design)
	}
	l, err := state.Compile(model.Of(s), state.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func rigOf(t testing.TB, l *state.Layout, class int) rig {
	return rig{t, l.Classes[class], wire1.Compile(l, wire1.Variant{}).Classes[class], 2, l, new(state.Context)}
}

func (r rig) onSecondWire() rig {
	r.Helper()
	s, err := wire2.Compile(r.layout, wire2.Options{})
	if err != nil {
		r.Fatal(err)
	}
	r.coder, r.depth = s.Classes[r.Model.Index], wire1.MaxDepth
	return r
}

// baselines returns as many of some states as the wire uses, up to the first that is nil.
func (r rig) baselines(from []*state.Held) wire1.Baselines {
	from = from[:min(len(from), r.depth)]
	return from[:slices.Index(append(slices.Clone(from), nil), nil)]
}

const declarations = `
format: 1
enums: {Team: [red, blue, green]}
types: {Position: {type: vec3, range: [-1024, 1023], precision: 1}}
structs:
  Heal: {fields: {amount: {type: int, range: [0, 7]}}}
  Shot:
    fields:
      start: Position
      hit: bool
      impact: {type: Position, if: hit && impact != start, else: "hit ? start : vec3(0, 0, 0)"}
      distance: {type: float, derive: "length(impact - start)"}
`

// thing compiles a class Thing with the given fields, and perhaps more structs.
func thing(t testing.TB, fields string, structs ...string) rig {
	t.Helper()
	design := declarations
	for _, s := range structs {
		design += "  " + s + "\n"
	}
	return rigOf(t, compile(t, design+"classes: {Thing: {fields: {"+fields+"}}}"), 0)
}

func (r rig) names() jsonvalue.Names { return jsonvalue.Names{Design: r.layout.Design} }

func (r rig) blank(tick unit.Tick) *state.Held {
	return &state.Held{State: r.Default.Clone(), Fields: state.NewFieldSet(len(r.Model.Fields)), Tick: tick}
}

// hold quantizes game values, all of them due.
func (r rig) hold(tick unit.Tick, values ...value.Value) *state.Held {
	h := r.blank(tick)
	r.Quantize(r.ctx, values, h.State, h.Fields)
	for i := range values {
		h.Fields.Add(i)
	}
	return h
}

// parse quantizes a JSON object of fields. Those that it gives are due.
func (r rig) parse(tick unit.Tick, src string) *state.Held {
	r.Helper()
	var given map[string]json.RawMessage
	if err := json.Unmarshal([]byte(src), &given); err != nil {
		r.Fatal(err)
	}
	v, err := jsonvalue.Parse([]byte(src), state.StructType(&model.Struct{Fields: r.Model.Fields}), r.names())
	if err != nil {
		r.Fatal(err)
	}
	h := r.hold(tick, v.Items()...)
	clear(h.Fields)
	for name := range given {
		h.Fields.Add(r.Model.Field(name).Index)
	}
	return h
}

func (r rig) write(detail trace.Detail, now *state.Held, from ...*state.Held) *bitio.Writer {
	w := &bitio.Writer{Detail: detail}
	r.coder.Write(w, wire1.ContextOf(r.ctx), now, r.baselines(from))
	return w
}

func (r rig) read(data []byte, like *state.Held, from ...*state.Held) (*state.Held, *bitio.Reader) {
	got, reader := r.blank(like.Tick), new(bitio.Reader)
	got.Fields, got.Grains = like.Fields, like.Grains
	reader.Reset(data)
	r.coder.Read(reader, wire1.ContextOf(r.ctx), got, r.baselines(from))
	return got, reader
}

// send writes an update and checks that it reads back exactly.
func (r rig) send(now *state.Held, from ...*state.Held) (*state.Held, *bitio.Writer) {
	r.Helper()
	w := r.write(trace.Values, now, from...)
	got, reader := r.read(w.AppendBytes(nil), now, from...)
	if reader.Err() != nil || reader.Pos() != w.Len() {
		r.Fatalf("wrote %d bits, read %d: %v", w.Len(), reader.Pos(), reader.Err())
	}
	for _, i := range r.Sent {
		if now.Fields.Has(i) && !r.Equal(i, now.State, got.State) {
			r.Fatalf("%s: sent %s, got %s", r.Model.Fields[i].Name, r.json(i, now), r.json(i, got))
		}
	}
	return got, w
}

// through sends one value of a class's only field, and returns what arrives.
func (r rig) through(v value.Value) value.Value {
	r.Helper()
	got, _ := r.send(r.hold(0, v), nil, nil)
	return r.Dequantize(r.ctx, 0, got.State)
}

func (r rig) json(field int, h *state.Held) string {
	return string(jsonvalue.Append(nil, r.Model.Fields[field].Type, r.Dequantize(r.ctx, field, h.State), r.names()))
}

func vec(axes ...float64) value.Value {
	var v value.Vec
	copy(v[:], axes)
	return value.Vector(v)
}
