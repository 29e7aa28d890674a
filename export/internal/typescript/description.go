package typescript

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
)

// description is the function that gives the runtime its SchemaInfo: see runtime/schema.ts.
type description struct {
	design  *model.Design
	customs []*model.Serializer // those that reach a client
	err     error

	classes   string
	constants text              // what several types share, each after those that it uses
	names     scope             // of the constants
	byCode    map[string]string // their names
	structs   map[*model.Struct]string
}

func describe(d *model.Design) *description {
	w := &description{design: d, names: newScope(), byCode: map[string]string{}, structs: map[*model.Struct]string{}}
	var classes []string
	for _, c := range d.Classes {
		classes = append(classes, w.class(c))
	}
	w.classes = tall("[", classes, "]")
	return w
}

// String returns the code.
func (w *description) String() string {
	var withLike []string
	for _, s := range w.customs {
		if s.Like != nil && !slices.Contains(withLike, s.Name) {
			withLike = append(withLike, s.Name)
		}
	}
	var body text
	parameter, identity := "", w.identity(nil)
	if len(w.customs) > 0 {
		parameter = "serializers: SerializerSet"
		body.line("const standIn = standsIn(serializers, %s);", list(withLike, quote))
	}
	if len(withLike) > 0 {
		standing := w.identity(func(s *model.Serializer) bool { return slices.Contains(withLike, s.Name) })
		identity = []string{"...(standIn ? " + tall("{", standing, "}") + " : " + tall("{", identity, "}") + ")"}
	}
	body.WriteString(w.constants.String())
	body.WriteString("return " + tall("{", slices.Concat([]string{"tickRate"}, identity, []string{"classes: " + w.classes}), "};"))
	return "function describeSchema(" + parameter + "): SchemaInfo " + block([]string{body.String()}) + "\n"
}

func (w *description) identity(standIn func(*model.Serializer) bool) []string {
	sum, parts := fingerprint.Of(w.design, standIn)
	var entries []string
	for _, p := range parts {
		entries = append(entries, "["+quote(p.Name)+", 0x"+strconv.FormatUint(uint64(p.Sum), 16)+"]")
	}
	return []string{"fingerprint: " + quote(sum.String()), "parts: " + tall("[", entries, "]")}
}

// tall returns items between brackets, one under another.
func tall(open string, items []string, end string) string {
	if len(items) == 0 {
		return open + end
	}
	return open + "\n  " + strings.ReplaceAll(strings.Join(items, ",\n"), "\n", "\n  ") + ",\n" + end
}

// options is an object literal being written.
type options []string

func (o *options) add(key, code string) { *o = append(*o, key+": "+code) }

func (o *options) flag(key string, set bool) {
	if set {
		o.add(key, "true")
	}
}

func (o *options) list(key string, items []string) {
	if len(items) > 0 {
		o.add(key, tall("[", items, "]"))
	}
}

// String returns the literal, on one line if that is short.
func (o options) String() string {
	if len(o) == 0 {
		return ""
	}
	if line := strings.Join(o, ", "); len(line) <= 100 && !strings.Contains(line, "\n") {
		return "{ " + line + " }"
	}
	return tall("{", o, "}")
}

// constant returns the name of a constant with that code, and declares it if there is none yet.
func (w *description) constant(wanted, typ, code string) string {
	if w.byCode[code] == "" {
		w.byCode[code] = w.names.fresh(wanted)
		w.constants.line("const %s%s = %s;", w.byCode[code], typ, code)
	}
	return w.byCode[code]
}

func (w *description) class(c *model.Class) string {
	o := options{"name: " + quote(c.Name)}
	if c.Parent != nil {
		o.add("parent", strconv.Itoa(c.Parent.Index))
	}
	siblings := placesOf(received(c.Fields))
	var fields, calls []string
	for _, f := range received(c.OwnFields()) {
		field := w.member(f, siblings)
		field.flag("notify", f.Notify)
		if f.Smooth {
			field.add("smooth", float(cmp.Or(f.Snap, math.Inf(1))))
		}
		w.formula(&field, "simulate", f.Simulate, siblings)
		fields = append(fields, field.String())
	}
	o.list("fields", fields)
	o.order(c.Fields, siblings)
	for _, call := range c.OwnCalls() {
		entry := options{"name: " + quote(call.Name)}
		entry.flag("toServer", call.To == model.ToServer)
		entry.flag("reliable", call.Reliable)
		entry.add("args", "structCodec("+w.structType(call.Args)+")")
		calls = append(calls, entry.String())
	}
	o.list("calls", calls)
	return o.String()
}

// places gives each field's place in the runtime's list, by its Index.
type places map[int]int

func placesOf(fields []*model.Field) places {
	p := places{}
	for i, f := range fields {
		p[f.Index] = i
	}
	return p
}

func (o *options) order(fields []*model.Field, siblings places) {
	if order := model.ComputeOrder(fields); len(order) > 0 {
		o.add("order", list(order, func(i int) string { return strconv.Itoa(siblings[i]) }))
	}
}

func (w *description) member(f *model.Field, siblings places) options {
	o := options{"name: " + quote(f.Name), "codec: " + w.codec(f.Type)}
	o.flag("local", f.Local)
	w.formula(&o, "derive", f.Derive, siblings)
	w.formula(&o, "if", f.If, siblings)
	w.formula(&o, "else", f.Else, siblings)
	return o
}

func (w *description) formula(o *options, key string, e *model.Expr, siblings places) {
	if e != nil {
		code, err := translate(e, siblings)
		w.err = cmp.Or(w.err, err)
		o.add(key, code)
	}
}

func (w *description) structType(s *model.Struct) string {
	siblings := placesOf(s.Fields)
	var members []string
	for i, f := range s.Fields {
		member := w.member(f, siblings)
		member.flag("free", f.If != nil && model.FreeIf(s, i))
		members = append(members, member.String())
	}
	o := options{"members: " + tall("[", members, "]")}
	o.order(s.Fields, siblings)
	return o.String()
}

// structName declares a struct once for each way that it is coded.
func (w *description) structName(s *model.Struct) string {
	if w.structs[s] == "" {
		w.structs[s] = w.constant("struct_"+s.Name, ": StructType", w.structType(s))
	}
	return w.structs[s]
}
