package describe

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
)

// Error says why a description is refused.
type Error struct {
	Offset int // in bytes, just after what is wrong
	Reason string
}

func (e *Error) Error() string {
	return fmt.Sprintf("the description of the schema is refused at byte %d: %s", e.Offset, e.Reason)
}

// input is a description being read. The first fault unwinds to Read, as a panic with an *Error.
type input struct {
	data   []byte
	offset int
	parts  int64 // made so far; see maxParts
}

// require refuses the description unless ok.
func (in *input) require(ok bool, reason string, args ...any) {
	if !ok {
		panic(&Error{in.offset, fmt.Sprintf(reason, args...)})
	}
}

// spend counts parts that are about to be made.
func (in *input) spend(parts int64) {
	in.parts += parts
	in.require(in.parts <= maxParts, "it has more than %d parts, which is the limit", maxParts)
}

func (in *input) take(count uint64) []byte {
	in.require(count <= uint64(len(in.data)-in.offset), "it ends too soon")
	in.offset += int(count)
	return in.data[in.offset-int(count) : in.offset]
}

func (in *input) uint64() uint64 {
	n, size := binary.Uvarint(in.data[in.offset:])
	in.require(size != 0, "it ends too soon")
	in.require(size > 0, "a number has more than 64 bits")
	in.offset += size
	return n
}

// between reads a whole number from least to most. what names it in a refusal.
func (in *input) between(least, most int, what string) int {
	n := in.uint64()
	if most < least || n < uint64(least) || n > uint64(most) {
		in.require(false, "%s is %d, and must be from %d to %d", what, n, least, most)
	}
	return int(n)
}

// count reads the length of a list.
func (in *input) count(most int, what string) int {
	n := in.between(0, most, "the number of "+what)
	in.require(n <= len(in.data)-in.offset, "it ends too soon") // each item takes a byte at least
	in.spend(int64(n))
	return n
}

func (in *input) int() int64 {
	n := in.uint64()
	return int64(n>>1) ^ -int64(n&1)
}

func (in *input) bool() bool { return in.between(0, 1, "a flag") == 1 }

func (in *input) float() float64 { return math.Float64frombits(binary.LittleEndian.Uint64(in.take(8))) }

func (in *input) finite() float64 {
	f := in.float()
	in.require(!math.IsNaN(f) && !math.IsInf(f, 0), "a number is not finite")
	return f
}

func (in *input) text() string { return string(in.take(in.uint64())) }

// label reads a name. Names go into logs and messages, so each is one short line.
func (in *input) label() string {
	name := in.text()
	in.require(name != "" && len(name) <= limit.NameBytes, "a name has %d bytes, and must have from 1 to %d", len(name), limit.NameBytes)
	in.require(utf8.ValidString(name) && !strings.ContainsAny(name, limit.NotInNames), "the name %q is not one line of text", name)
	return name
}

// decl reads a name and its former names. taken holds the names of the list so far, and may be nil.
func (in *input) decl(taken map[string]bool) model.Decl {
	decl := model.Decl{Name: in.label()}
	in.require(!taken[decl.Name], "the name %q is used twice", decl.Name)
	if taken != nil {
		taken[decl.Name] = true
	}
	for range in.count(limit.FormerNames, "former names") {
		decl.Was = append(decl.Was, in.text())
	}
	return decl
}

// extras reads a list of optional sections. known reads one and reports whether it knows the tag; it may be nil.
func (in *input) extras(known func(extraTag) bool) {
	for range in.count(maxParts, "extras") {
		tag := extraTag(in.uint64())
		size := len(in.take(in.uint64()))
		end := in.offset
		in.offset -= size
		if known != nil && known(tag) {
			in.require(in.offset == end, "extra %d has the wrong length", tag)
			continue
		}
		in.require(tag%2 == 1, "it needs a later version of Repwright, for extra %d", tag)
		in.offset = end
	}
}
