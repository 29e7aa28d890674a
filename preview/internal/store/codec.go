package store

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// encoder and decoder mirror each other. A decoder reads only what this process wrote, so it checks nothing.
type (
	encoder []byte
	decoder []byte
)

func (e *encoder) uint(n uint64) { *e = binary.AppendUvarint(*e, n) }

func (d *decoder) uint() uint64 {
	n, size := binary.Uvarint(*d)
	*d = (*d)[size:]
	return n
}

func (e *encoder) int(n int) { e.uint(uint64(n)) }
func (d *decoder) int() int  { return int(d.uint()) }

func (e *encoder) id(id unit.ObjectID) { e.uint(uint64(id)) }
func (d *decoder) id() unit.ObjectID   { return unit.ObjectID(d.uint()) }

// tick writes a tick by its distance from another.
func (e *encoder) tick(tick, near unit.Tick) { *e = binary.AppendVarint(*e, int64(tick-near)) }

func (d *decoder) tick(near unit.Tick) unit.Tick {
	n, size := binary.Varint(*d)
	*d = (*d)[size:]
	return near + unit.Tick(n)
}

// flags writes up to eight truth values.
func (e *encoder) flags(flags ...bool) {
	var packed byte
	for i, flag := range flags {
		if flag {
			packed |= 1 << i
		}
	}
	*e = append(*e, packed)
}

func (d *decoder) flags(flags ...*bool) {
	for i, flag := range flags {
		*flag = (*d)[0]>>i&1 != 0
	}
	*d = (*d)[1:]
}

func (e *encoder) float(f float64) { *e = binary.LittleEndian.AppendUint64(*e, math.Float64bits(f)) }

func (d *decoder) float() float64 {
	f := math.Float64frombits(binary.LittleEndian.Uint64(*d))
	*d = (*d)[8:]
	return f
}

// rough writes a figure that is shown to a few digits only.
func (e *encoder) rough(f float64) {
	*e = binary.LittleEndian.AppendUint32(*e, math.Float32bits(float32(f)))
}

func (d *decoder) rough() float64 {
	f := math.Float32frombits(binary.LittleEndian.Uint32(*d))
	*d = (*d)[4:]
	return float64(f)
}

func (e *encoder) bytes(data []byte) {
	e.int(len(data))
	*e = append(*e, data...)
}

func (d *decoder) bytes() []byte {
	size := d.int()
	data := (*d)[:size]
	*d = (*d)[size:]
	return data
}

// The bits of a value's first byte. The low four say which of its words differ from the old value's.
const (
	hasText  = 1 << 4
	hasItems = 1 << 5
)

// value writes a value as its difference from an old one. A custom type's Go value is not kept.
func (e *encoder) value(v, old value.Value) {
	head := len(*e)
	*e = append(*e, 0)
	for i := range 4 {
		difference := math.Float64bits(v.Axis(i)) ^ math.Float64bits(old.Axis(i))
		if difference != 0 {
			(*e)[head] |= 1 << i
			e.uint(difference)
		}
	}
	switch {
	case v.Text() != "":
		(*e)[head] |= hasText
		e.bytes([]byte(v.Text()))
	case len(v.Items()) > 0:
		(*e)[head] |= hasItems
		e.values(v.Items(), old.Items())
	}
}

func (d *decoder) value(old value.Value) value.Value {
	head, words := (*d)[0], old.Vec()
	*d = (*d)[1:]
	for i := range words {
		if head>>i&1 != 0 {
			words[i] = math.Float64frombits(math.Float64bits(words[i]) ^ d.uint())
		}
	}
	v := value.Vector(words)
	switch {
	case head&hasText != 0:
		return value.Text(string(d.bytes()))
	case head&hasItems != 0: // a list has no words, so the tag is 0 unless this is a oneof
		return value.Option(int(v.Int())-1, value.List(d.values(slices.Clone(old.Items()))...))
	}
	return v
}

// values writes the length of a list, and those of its values that differ from an old list's.
func (e *encoder) values(list, old []value.Value) {
	e.int(len(list))
	for i, v := range list {
		var was value.Value
		if i < len(old) {
			was = old[i]
		}
		if !value.Equal(v, was) {
			e.int(i + 1)
			e.value(v, was)
		}
	}
	e.int(0)
}

// values changes list in place where it can.
func (d *decoder) values(list []value.Value) []value.Value {
	size := d.int()
	list = append(list[:min(len(list), size)], make([]value.Value, max(size-len(list), 0))...)
	for i := d.int(); i > 0; i = d.int() {
		list[i-1] = d.value(list[i-1])
	}
	return list
}
