package journal

import (
	"encoding/binary"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Write is an object's values as a tick read them.
type Write struct {
	Object unit.ObjectID
	Class  *model.Class
	Values []value.Value
}

// AppendWrite adds an object to the Data of a Replicated record. after is the object before it, or 0.
func AppendWrite(dst []byte, after, object unit.ObjectID, class *model.Class, values []value.Value) []byte {
	dst = binary.AppendVarint(dst, int64(object-after))
	dst = binary.AppendUvarint(dst, uint64(class.Index))
	return AppendFields(dst, class.Fields, values)
}

// Writes is the Data of a Replicated record. Reading into it again uses the same memory.
type Writes struct {
	List   []Write
	values []value.Value
}

// Read reads the writes of a server that had that design.
func (w *Writes) Read(data []byte, design *model.Design) error {
	w.List, w.values = w.List[:0], w.values[:0]
	r := reader{data: data}
	var object unit.ObjectID
	for len(r.data) > 0 {
		object += unit.ObjectID(r.signed())
		index := r.varint()
		if index >= uint64(len(design.Classes)) {
			return ErrMalformed
		}
		r.reserve(1)
		w.makeRoom(len(design.Classes[index].Fields))
		start := len(w.values)
		w.values = r.fields(w.values, design.Classes[index].Fields)
		w.List = append(w.List, Write{object, design.Classes[index], w.values[start:]})
	}
	return r.err()
}

// makeRoom starts a new block of values when one is full. Growing it would keep each old copy alive, through List.
func (w *Writes) makeRoom(values int) {
	const largestBlock = 1 << 20
	if cap(w.values)-len(w.values) < values {
		w.values = make([]value.Value, 0, max(values, min(2*cap(w.values), largestBlock)))
	}
}

// View is a client's view from an object, or else from a point.
type View struct {
	Object              unit.ObjectID
	Position, Direction [3]float64
	Zoom                float64 // 0 stands for 1
}

// AppendView adds a view to the Data of a ViewsSet record.
func AppendView(dst []byte, view View) []byte {
	dst = appendFloat(binary.AppendUvarint(dst, uint64(view.Object)), view.Zoom)
	for i := 0; view.Object == 0 && i < len(view.Position); i++ {
		dst = appendFloat(appendFloat(dst, view.Position[i]), view.Direction[i])
	}
	return dst
}

// ReadViews reads the Data of a ViewsSet record.
func ReadViews(data []byte) ([]View, error) {
	var views []View
	r := reader{data: data}
	for len(r.data) > 0 {
		r.reserve(len(View{}.Position) + len(View{}.Direction))
		view := View{Object: unit.ObjectID(r.varint()), Zoom: r.float()}
		for i := 0; view.Object == 0 && i < len(view.Position); i++ {
			view.Position[i], view.Direction[i] = r.float(), r.float()
		}
		views = append(views, view)
	}
	return views, r.err()
}
