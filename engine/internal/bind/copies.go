package bind

import (
	"reflect"
	"unsafe"
)

// Copies lets a struct stand in for other struct types whose fields it has, by name and type, but does not embed.
// Generated code has such structs for a class and its subclass. Each copy is brought into step with the original
// before either is used.
type Copies struct {
	original reflect.Value
	copies   []structCopy
}

type structCopy struct {
	value  reflect.Value
	fields []copiedField
}

// copiedField is a field of the original, the same of a copy, and what both held when they were last in step.
type copiedField struct{ original, copied, agreed reflect.Value }

// NewCopies returns a set with no copies yet. The original must be addressable.
func NewCopies(original reflect.Value) *Copies { return &Copies{original: original} }

// As returns the original's copy of that type, or nil if the original lacks one of its fields.
func (c *Copies) As(goType reflect.Type) unsafe.Pointer {
	for _, existing := range c.copies {
		if existing.value.Type() == goType {
			return existing.value.Addr().UnsafePointer()
		}
	}
	made := structCopy{value: reflect.New(goType).Elem()}
	for field := range goType.Fields() {
		twin, found := c.original.Type().FieldByName(field.Name)
		if !found || twin.Type != field.Type || twin.Tag.Get("rep") != field.Tag.Get("rep") {
			return nil
		}
		original, err := c.original.FieldByIndexErr(twin.Index)
		if err != nil {
			return nil
		}
		made.fields = append(made.fields, copiedField{
			writable(original), writable(made.value.FieldByIndex(field.Index)), reflect.New(field.Type).Elem(),
		})
	}
	c.copies = append(c.copies, made)
	c.Sync()
	return made.value.Addr().UnsafePointer()
}

// Sync passes each field that was written in a copy to the original, and the original's to every copy. When nothing
// was written it writes nothing. c may be nil.
func (c *Copies) Sync() {
	if c != nil {
		c.sync()
	}
}

func (c *Copies) sync() {
	for _, each := range c.copies {
		for _, f := range each.fields {
			if memory(f.copied) != memory(f.agreed) {
				f.original.Set(f.copied)
				f.agreed.Set(f.copied)
			}
		}
	}
	for _, each := range c.copies {
		for _, f := range each.fields {
			if memory(f.original) != memory(f.agreed) {
				f.copied.Set(f.original)
				f.agreed.Set(f.original)
			}
		}
	}
}

// writable lifts the ban on setting an unexported field.
func writable(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// memory returns a value's own bytes. The items of slices and maps are shared among the copies, and need no passing.
func memory(v reflect.Value) string {
	return unsafe.String((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
}
