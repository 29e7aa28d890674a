// Package evolve matches one design to another, so that what was written under one can be read under the other:
// a server's packets by a client of another version, a recording, a capture or a save archive.
//
// Classes, fields, members, calls, enum values and oneof options are matched by name, and then by the former names
// in `was` on either side. Order never matters, and neither do the names of enums and of structs outside a oneof.
// What the reader has no place for is skipped, and what the writer does not give keeps the reader's default.
//
// The same pass that compiles the conversions can list what they lose, so `diff` says what really happens.
package evolve

import (
	"github.com/repwright/repwright/internal/design/model"
)

// Medium is what carries values from the writer to the reader.
type Medium uint8

// The media.
const (
	// Wire carries what a client decodes, live or from a recording. Fields with `replicate: false` take no part.
	// Values are clamped to the reader's ranges and cut at its lengths, but never rounded to its precision.
	Wire Medium = iota
	// Capture carries a game's own values, before quantizing. Derived fields take no part, and nothing is clamped.
	Capture
	// Archive carries `save` fields, and nothing is clamped. An archive holds only names, so the writer's `was` and
	// its base classes do not help.
	Archive
)

// Options says how values travel.
type Options struct {
	Medium Medium
	// StandsIn reports whether the server sends a custom type as its `like` type. Nil means never. Only Wire asks.
	StandsIn func(*model.Serializer) bool
}

// Mapping leads from a writer's design to a reader's. It never changes, so goroutines may share it.
type Mapping struct {
	Writer, Reader *model.Design
	Classes        []*Class // by the writer's Class.Index
	Client         *Fields  // the client values; Capture only

	understood map[*model.Serializer]bool
}

// Understands reports whether the reader has a use for the values of one of the writer's custom types, through a
// serializer of its own with the same name, version and config.
func (m *Mapping) Understands(written *model.Serializer) bool { return m.understood[written] }

// Class leads from one of the writer's classes to the reader's.
type Class struct {
	Writer *model.Class
	// Reader is the same class, or else its nearest base that the reader knows. If it is nil, the reader has no place
	// for these objects, and the rest of the Class is empty.
	Reader *model.Class
	Fields *Fields
	// Calls is indexed by the writer's Call.Index. On the Wire, it leaves out the calls that go to the server.
	Calls []*Call
	// Replies holds the calls that go back to the server, by the reader's Call.Index. In these, the client's call is
	// the Writer and the server's is the Reader. Wire only.
	Replies []*Call
}

// Call leads from a call to the one that runs in its place. It is nil for a call that has none.
type Call struct {
	Writer, Reader *model.Call
	Args           *Fields
}

// Map matches two designs.
func Map(writer, reader *model.Design, o Options) *Mapping {
	return newCompiler(writer, reader, o, nil).mapping()
}

// Losses lists everything that Map's mapping cannot carry whole, in the writer's order.
func Losses(writer, reader *model.Design, o Options) []Loss {
	found := &losses{seen: map[Loss]bool{}}
	newCompiler(writer, reader, o, found).mapping()
	return found.list
}

// compiler makes the conversions in one direction.
type compiler struct {
	Options
	writer, reader *model.Design
	losses         *losses // nil unless they are wanted
	back           *compiler
	replies        bool // this is the compiler for what goes back

	readerClasses *Names
	classes       []*model.Class // the reader's, by the writer's index
	structs       map[[2]*model.Struct]*Fields
	enums         map[[2]*model.Enum]*enumTable
	enumNames     map[*model.Enum]*Names
	understood    map[*model.Serializer]bool // of both designs
}

func newCompiler(writer, reader *model.Design, o Options, found *losses) *compiler {
	c := &compiler{
		Options: o, writer: writer, reader: reader, losses: found, readerClasses: ClassNames(reader),
		structs: map[[2]*model.Struct]*Fields{}, enums: map[[2]*model.Enum]*enumTable{}, enumNames: map[*model.Enum]*Names{},
		understood: map[*model.Serializer]bool{},
	}
	for _, class := range writer.Classes {
		c.classes = append(c.classes, c.nearestClass(class))
	}
	return c
}

// reversed returns the compiler for what the reader sends back.
func (c *compiler) reversed() *compiler {
	if c.back == nil {
		c.back = newCompiler(c.reader, c.writer, c.Options, c.losses)
		c.back.replies, c.back.understood = true, c.understood
	}
	return c.back
}

// former returns the former names that reach the reader along with a writer's name.
func (c *compiler) former(was []string) []string {
	if c.Medium == Archive {
		return nil
	}
	return was
}
