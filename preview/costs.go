package preview

import (
	"fmt"

	"github.com/repwright/repwright/internal/codec/pricing"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// Bounds is the least and the most bits that something takes on the wire.
type Bounds struct {
	Min int64  `json:"min"`
	Max *int64 `json:"max"` // nil when a custom serializer sets no limit
}

// Cost is what one part of a schema takes, apart from the masks and addressing around it.
type Cost struct {
	// Name is "Position", "Shot", "Shot.start", "Pawn", "Pawn.health", "Pawn.Fire" or "Pawn.Fire.shot".
	Name string `json:"-"`
	// Kind is "type", "struct", "member", "class", "field", "call" or "argument".
	Kind string `json:"kind"`
	// Bounds are those of a full value. A class's are the sums over its fields.
	Bounds
	// Change holds the bounds of a value that is coded against a baseline.
	Change Bounds `json:"change"`
	// Estimate says that a `like` type stands in for a custom serializer somewhere inside.
	Estimate bool `json:"estimate,omitempty"`
}

// CostOptions adjusts Costs and Encode.
type CostOptions struct {
	Extensions loopback.Extensions
}

// Costs returns the bounds of every named type, struct and class of a schema, each followed by its own parts.
func Costs(s *schema.Schema, o CostOptions) ([]Cost, error) {
	d := model.Of(s)
	list := costList{book: pricing.New(d, o.Extensions.Serializers)}
	for _, named := range d.Types {
		list.add("type", named.Name)(list.book.Type(named.Name, named.Type))
	}
	for _, st := range d.Structs {
		list.add("struct", st.Name)(list.book.Struct(st))
		list.addFields("member", st.Name, st.Fields)
	}
	for _, class := range d.Classes {
		list.add("class", class.Name)(list.book.Class(class))
		list.addFields("field", class.Name, class.Fields)
		for _, call := range class.Calls {
			name := class.Name + "." + call.Name
			list.add("call", name)(list.book.Call(call))
			list.addFields("argument", name, call.Args.Fields)
		}
	}
	if list.err != nil {
		return nil, list.err
	}
	return list.costs, nil
}

// costList keeps its first error.
type costList struct {
	book  *pricing.Book
	costs []Cost
	err   error
}

func (l *costList) add(kind, name string) func(wire1.Cost, error) {
	return func(c wire1.Cost, err error) {
		if err != nil && l.err == nil {
			l.err = fmt.Errorf("%s %s: %w", kind, name, err)
		}
		l.costs = append(l.costs, Cost{name, kind, boundsOf(c.Full), boundsOf(c.Change), c.Estimate})
	}
}

func (l *costList) addFields(kind, owner string, fields []*model.Field) {
	for _, f := range fields {
		l.add(kind, owner+"."+f.Name)(l.book.Field(f))
	}
}

func boundsOf(b wire1.Bounds) Bounds {
	if b.Max >= wire1.Unbounded {
		return Bounds{Min: int64(b.Min)}
	}
	return Bounds{int64(b.Min), new(int64(b.Max))}
}
