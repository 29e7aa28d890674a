package jsonvalue

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/text/suggest"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/unit"
)

// Parse reads one JSON value of type t. Omitted members take their defaults. What is merely out of range or too
// long is left for quantizing to deal with. An error names the member that it is in.
func Parse(src []byte, t *model.Type, n Names) (value.Value, error) {
	p := parser{in: json.NewDecoder(bytes.NewReader(src)), names: n}
	p.in.UseNumber()
	v := p.value(t, p.next())
	if p.err == nil {
		if _, err := p.in.Token(); !errors.Is(err, io.EOF) {
			p.fail("there is more after the value")
		}
	}
	if p.err != nil {
		return value.Value{}, p.err
	}
	return v, nil
}

// parser follows the type, so its depth is the type's and not the input's. It keeps its first error.
type parser struct {
	in    *json.Decoder
	names Names
	path  []string
	err   error
}

func (p *parser) fail(format string, args ...any) {
	if p.err != nil {
		return
	}
	p.err = fmt.Errorf(format, args...)
	if len(p.path) > 0 {
		p.err = fmt.Errorf("%s: %w", strings.TrimPrefix(strings.Join(p.path, ""), "."), p.err)
	}
}

func (p *parser) want(what string, got json.Token) {
	switch got := got.(type) {
	case nil:
		p.fail("want %s, not null", what)
	case string:
		p.fail("want %s, not %q", what, got)
	case json.Delim:
		p.fail("want %s, not %s", what, map[json.Delim]string{'[': "a list", '{': "a map"}[got])
	default:
		p.fail("want %s, not %v", what, got)
	}
}

func (p *parser) next() json.Token {
	token, err := p.in.Token()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		p.fail("the JSON ends too early")
	} else if err != nil {
		p.fail("not JSON, in which names and text take double quotes: %w", err)
	}
	return token
}

func (p *parser) value(t *model.Type, token json.Token) value.Value {
	switch t.Kind {
	case model.Bool:
		b, ok := token.(bool)
		if !ok {
			p.want("true or false", token)
		}
		return value.Bool(b)
	case model.Int:
		return value.Int(p.integer(token, t.Ints()))
	case model.Float, model.Angle:
		return value.Float(p.float(token))
	case model.Vec2, model.Vec3, model.Rotator, model.Normal, model.Quat:
		return p.vector(t.Kind.Axes(), token)
	case model.EnumKind:
		return value.Int(int64(p.oneName("a value of "+t.Enum.Name, t.Enum.Values, token)))
	case model.Flags:
		var flags value.Value
		p.items(token, func(_ int, item json.Token) {
			flags = flags.WithFlag(p.oneName("a value of "+t.Enum.Name, t.Enum.Values, item))
		})
		return flags
	case model.String, model.Bytes:
		return p.text(t.Kind, token)
	case model.Array:
		var items []value.Value
		p.items(token, func(_ int, item json.Token) { items = append(items, p.value(t.Elem, item)) })
		return value.List(items...)
	case model.Map:
		return p.pairs(t, token)
	case model.StructKind:
		return p.members(t.Struct, t.Default.Items(), token)
	case model.OneOf:
		return p.option(t, token)
	case model.Ref:
		return value.Ref(p.ref(token))
	case model.ClassKind:
		return p.class(t.Base, token)
	case model.Custom:
	}
	if t.Serializer.Like == nil {
		p.fail("the custom type has no `like`, so its values cannot be written out")
		return value.Value{}
	}
	return p.value(t.Serializer.Like, token)
}

func (p *parser) items(token json.Token, each func(i int, item json.Token)) {
	if token != json.Delim('[') {
		p.want("a list", token)
	}
	for i := 0; p.err == nil && p.in.More(); i++ {
		p.path = append(p.path, "["+strconv.Itoa(i)+"]")
		each(i, p.next())
		p.path = p.path[:len(p.path)-1]
	}
	p.next()
}

func (p *parser) entries(token json.Token, each func(key string, item json.Token)) {
	if token != json.Delim('{') {
		p.want("a map", token)
	}
	seen := map[string]bool{}
	for p.err == nil && p.in.More() {
		key, _ := p.next().(string)
		if seen[key] {
			p.fail("%q is given twice", key)
		}
		seen[key] = true
		each(key, p.next())
	}
	p.next()
}

func (p *parser) within(name string, read func()) {
	p.path = append(p.path, "."+name)
	read()
	p.path = p.path[:len(p.path)-1]
}

// integer reads a whole number exactly. It saturates at 64 bits only where the range will then clamp it, with a warning.
func (p *parser) integer(token json.Token, r model.IntRange) int64 {
	number, _ := token.(json.Number)
	whole, err := (&yamldoc.Node{Value: string(number)}).Whole()
	if err != nil {
		x, _ := number.Float64()
		if !math.IsInf(x, 0) {
			p.want("a whole number", token)
			return 0
		}
		whole, _ = big.NewFloat(math.Copysign(math.MaxFloat64, x)).Int(nil)
	}
	n, exact := r.FromBig(whole)
	if !exact && r.Clamp(n) == n {
		p.fail("%s does not fit in 64 bits", number)
	}
	return n
}

func (p *parser) float(token json.Token) float64 {
	switch token := token.(type) {
	case json.Number:
		x, _ := token.Float64() // too large a number gives infinity
		return x
	case string:
		if x, err := strconv.ParseFloat(strings.Replace(token, ".", "", 1), 64); err == nil && x-x != 0 {
			return x // "NaN", "Infinity", or YAML's ".nan" and ".inf"
		}
	}
	p.want("a number", token)
	return 0
}

func (p *parser) vector(axes int, token json.Token) value.Value {
	var v value.Vec
	count := 0
	p.items(token, func(i int, item json.Token) {
		v[min(i, axes-1)] = p.float(item)
		count++
	})
	if count != axes {
		p.fail("want %d numbers, not %d", axes, count)
	}
	return value.Vector(v)
}

// oneName returns the index of a name, or 0 after failing.
func (p *parser) oneName(what string, names []string, token json.Token) int {
	name, ok := token.(string)
	if !ok {
		p.want(what, token)
		return 0
	}
	i := slices.Index(names, name)
	if i < 0 {
		p.fail("%q is not %s%s", name, what, suggest.Hint(name, names))
	}
	return max(i, 0)
}

func (p *parser) text(kind model.Kind, token json.Token) value.Value {
	text, ok := token.(string)
	if !ok {
		p.want("a string", token)
	}
	if kind == model.String {
		return value.Text(text)
	}
	raw, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		p.want("base64", token)
	}
	return value.Text(string(raw))
}

func (p *parser) pairs(t *model.Type, token json.Token) value.Value {
	var pairs []value.Value
	seen := map[string]bool{} // as written back, since "1" and "1.0" are one key
	p.entries(token, func(name string, item json.Token) {
		key := p.value(t.Key, keyToken(t.Key, name))
		written := string(Append(nil, t.Key, key, p.names))
		if seen[written] {
			p.fail("the key %s is given twice", written)
		}
		seen[written] = true
		p.within(name, func() { pairs = append(pairs, value.List(key, p.value(t.Elem, item))) })
	})
	return value.List(pairs...)
}

// keyToken undoes the quotes that JSON puts around every key.
func keyToken(t *model.Type, key string) json.Token {
	switch {
	case t.Kind == model.Int:
		return json.Number(key)
	case t.Kind == model.Bool && (key == "true" || key == "false"):
		return key == "true"
	case (t.Kind == model.Ref || t.Kind == model.ClassKind) && key == "null":
		return nil
	}
	return key
}

func (p *parser) members(s *model.Struct, defaults []value.Value, token json.Token) value.Value {
	items, names := make([]value.Value, len(s.Fields)), make([]string, len(s.Fields))
	for i, f := range s.Fields {
		items[i], names[i] = f.Type.Default, f.Name
	}
	copy(items, defaults)
	p.entries(token, func(key string, item json.Token) {
		if i := p.oneName("a member of "+s.Name, names, key); p.err == nil {
			p.within(key, func() { items[i] = p.value(s.Fields[i].Type, item) })
		}
	})
	return value.List(items...)
}

func (p *parser) option(t *model.Type, token json.Token) (v value.Value) {
	if token == nil {
		return v
	}
	names := make([]string, len(t.Options))
	for i, s := range t.Options {
		names[i] = s.Name
	}
	count := 0
	p.entries(token, func(key string, item json.Token) {
		if i := p.oneName("one of its options", names, key); p.err == nil {
			p.within(key, func() { v = value.Option(i, p.members(t.Options[i], nil, item)) })
		}
		count++
	})
	if count != 1 {
		p.fail("want null, or one of %s with its members", strings.Join(names, ", "))
	}
	return v
}

func (p *parser) ref(token json.Token) unit.ObjectID {
	if token == nil {
		return 0
	}
	name, isName := token.(string)
	if isName && p.names.Find != nil {
		if id, ok := p.names.Find(name); ok {
			return id
		}
	}
	id, err := strconv.ParseUint(fmt.Sprint(token), 10, 64)
	if err != nil && isName {
		p.fail("there is no object %q", name)
	} else if err != nil {
		p.want("an object's name or null", token)
	}
	return unit.ObjectID(id)
}

func (p *parser) class(base *model.Class, token json.Token) value.Value {
	if token == nil {
		return value.Value{}
	}
	var names []string
	d := p.names.Design
	if d != nil {
		for _, class := range d.Classes {
			names = append(names, class.Name)
		}
	}
	i := p.oneName("a class", names, token)
	if p.err == nil && !p.names.Design.Classes[i].Is(base) {
		p.fail("%s does not extend %s", names[i], base.Name)
	}
	return value.Int(int64(i + 1))
}
