package describe

import (
	"encoding/binary"
	"math"
)

// output is a piece of a description being written.
type output []byte

func (o *output) uint(n int) { *o = binary.AppendUvarint(*o, uint64(n)) }

func (o *output) int(n int64) { *o = binary.AppendVarint(*o, n) }

func (o *output) float(f float64) { *o = binary.LittleEndian.AppendUint64(*o, math.Float64bits(f)) }

func (o *output) bool(b bool) {
	if b {
		o.uint(1)
	} else {
		o.uint(0)
	}
}

func (o *output) text(s string) {
	o.uint(len(s))
	*o = append(*o, s...)
}

// name writes a name and its former names.
func (o *output) name(name string, was []string) {
	o.text(name)
	o.uint(len(was))
	for _, former := range was {
		o.text(former)
	}
}

// extra is an optional section.
type extra struct {
	tag     extraTag
	content output
}

func (o *output) extras(list ...extra) {
	o.uint(len(list))
	for _, e := range list {
		o.uint(int(e.tag))
		o.text(string(e.content))
	}
}
