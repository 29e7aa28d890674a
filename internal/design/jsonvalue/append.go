// Package jsonvalue writes and reads game values as JSON, in the forms that design files, logs and the command
// line share.
package jsonvalue

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Names gives classes and objects their names. Without a name, an object is written and read as its id.
type Names struct {
	Design *model.Design
	Object func(unit.ObjectID) string              // may be nil, or return ""
	Find   func(name string) (unit.ObjectID, bool) // may be nil
}

// Append appends v as JSON, with members in their declared order. JSON has no numbers that are not finite, so
// those become the strings "NaN", "Infinity" and "-Infinity".
func Append(dst []byte, t *model.Type, v value.Value, n Names) []byte {
	p := printer{out: dst, names: n}
	p.value(t, v)
	return p.out
}

// Limits of Brief.
const (
	briefItems = 8
	briefRunes = 96
)

// Brief returns v in a short form for people: few digits, few items, and no quotes around names.
func Brief(t *model.Type, v value.Value, n Names) string {
	p := printer{names: n, brief: true}
	p.value(t, v)
	if utf8.RuneCount(p.out) > briefRunes {
		return string([]rune(string(p.out))[:briefRunes-3]) + "..."
	}
	return string(p.out)
}

type printer struct {
	out   []byte
	names Names
	brief bool
}

func (p *printer) raw(s string) { p.out = append(p.out, s...) }

func (p *printer) value(t *model.Type, v value.Value) {
	switch t.Kind {
	case model.Bool:
		p.out = strconv.AppendBool(p.out, v.Bool())
	case model.Int:
		if t.Unsigned() {
			p.out = strconv.AppendUint(p.out, uint64(v.Int()), 10)
		} else {
			p.out = strconv.AppendInt(p.out, v.Int(), 10)
		}
	case model.Float, model.Angle:
		p.float(v.Float())
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		p.list("[]", t.Kind.Axes(), func(i int) { p.float(v.Axis(i)) })
	case model.EnumKind:
		p.enum(t.Enum, v.Int())
	case model.Flags:
		p.flags(t.Enum, v)
	case model.String:
		p.quoted(v.Text())
	case model.Bytes:
		p.name(base64.StdEncoding.EncodeToString([]byte(v.Text())))
	case model.Array:
		p.list("[]", len(v.Items()), func(i int) { p.value(t.Elem, v.Items()[i]) })
	case model.Map:
		p.list("{}", len(v.Items()), func(i int) { p.pair(t, v.Items()[i].Items()) })
	case model.StructKind:
		p.members(t.Struct, v.Items())
	case model.OneOf:
		p.option(t, v)
	case model.Ref:
		p.ref(v.Ref())
	case model.ClassKind:
		p.class(v.Int())
	case model.Custom:
		p.custom(t.Serializer, v)
	}
}

func (p *printer) list(brackets string, n int, item func(i int)) {
	p.raw(brackets[:1])
	for i := range n {
		if i > 0 {
			p.punctuate(",")
		}
		if p.brief && i == briefItems {
			p.out = fmt.Appendf(p.out, "%d more", n-i)
			break
		}
		item(i)
	}
	p.raw(brackets[1:])
}

func (p *printer) punctuate(mark string) {
	p.raw(mark)
	if p.brief {
		p.raw(" ")
	}
}

func (p *printer) float(x float64) {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		p.name("NaN")
	case math.IsInf(x, 1):
		p.name("Infinity")
	case math.IsInf(x, -1):
		p.name("-Infinity")
	case x == 0:
		p.raw("0")
	case p.brief && size < 1e6:
		p.out = strconv.AppendFloat(p.out, x, 'g', 6, 64)
	case size < 1e-6 || size >= 1e21:
		p.out = strconv.AppendFloat(p.out, x, 'e', -1, 64)
	default:
		p.out = strconv.AppendFloat(p.out, x, 'f', -1, 64)
	}
}

func (p *printer) name(s string) {
	if p.brief {
		p.raw(s)
	} else {
		p.quoted(s)
	}
}

func (p *printer) quoted(s string) { p.out = AppendString(p.out, s) }

// AppendString appends s as a JSON string. Bytes that are not UTF-8 become U+FFFD, and every control character
// is escaped, so the result is safe to print on a terminal.
func AppendString(dst []byte, s string) []byte {
	dst = append(dst, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r == '\n':
			dst = append(dst, `\n`...)
		case r < ' ' || r >= 0x7f && r < 0xa0 || r == '\u2028' || r == '\u2029':
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return append(dst, '"')
}

func (p *printer) enum(e *model.Enum, index int64) {
	if index < 0 || index >= int64(len(e.Values)) {
		p.out = strconv.AppendInt(p.out, index, 10)
		return
	}
	p.name(e.Values[index])
}

func (p *printer) flags(e *model.Enum, v value.Value) {
	var set []string
	for i, name := range e.Values {
		if v.Flag(i) {
			set = append(set, name)
		}
	}
	p.list("[]", len(set), func(i int) { p.name(set[i]) })
}

func (p *printer) pair(t *model.Type, pair []value.Value) {
	start := len(p.out)
	p.value(t.Key, pair[0])
	if !p.brief && p.out[start] != '"' {
		key := string(p.out[start:])
		p.out = AppendString(p.out[:start], key)
	}
	p.punctuate(":")
	p.value(t.Elem, pair[1])
}

func (p *printer) members(s *model.Struct, items []value.Value) {
	p.list("{}", len(s.Fields), func(i int) {
		f := s.Fields[i]
		p.name(f.Name)
		p.punctuate(":")
		if i < len(items) {
			p.value(f.Type, items[i])
		} else {
			p.value(f.Type, f.Type.Default)
		}
	})
}

func (p *printer) option(t *model.Type, v value.Value) {
	tag := v.Int()
	if tag <= 0 || tag > int64(len(t.Options)) {
		p.raw("null")
		return
	}
	p.list("{}", 1, func(int) {
		p.name(t.Options[tag-1].Name)
		p.punctuate(":")
		p.members(t.Options[tag-1], v.Items())
	})
}

func (p *printer) ref(id unit.ObjectID) {
	if id == 0 {
		p.raw("null")
		return
	}
	if p.names.Object != nil {
		name := p.names.Object(id)
		if name != "" {
			p.name(name)
			return
		}
	}
	if p.brief {
		p.raw("#")
	}
	p.out = strconv.AppendUint(p.out, uint64(id), 10)
}

func (p *printer) class(number int64) {
	switch d := p.names.Design; {
	case number == 0:
		p.raw("null")
	case d == nil || number < 0 || number > int64(len(d.Classes)):
		p.out = strconv.AppendInt(p.out, number, 10)
	default:
		p.name(d.Classes[number-1].Name)
	}
}

func (p *printer) custom(s *model.Serializer, v value.Value) {
	switch {
	case s.Like != nil:
		p.value(s.Like, v)
	case v.Go() != nil:
		p.quoted(fmt.Sprintf("%+v", v.Go()))
	default:
		p.raw("null")
	}
}
