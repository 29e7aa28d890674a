package bind

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// Record converts a Go struct to and from a list of fields: a class's, a struct's or a call's.
type Record struct {
	traits
	members  []member      // those that the Go struct has
	byField  []*member     // by the field's index; nil where it has none
	defaults []value.Value // by the field's index

	// Load's split of the members: the words of those that are only copied, and the others.
	copied    []copiedWord
	converted []*member
}

type copiedWord struct {
	offset uintptr
	field  int32
	axis   uint8
}

type member struct {
	Converter
	offset uintptr
	field  int
	local  bool
}

// NewRecord checks that goType fits the fields of the class, struct or call named owner. The Go struct may
// leave fields out, which then keep their defaults.
func NewRecord(goType reflect.Type, owner string, fields []*model.Field, o Options) (*Record, error) {
	if goType.Kind() != reflect.Struct {
		return nil, misfit(goType, "the fields of "+owner, "a struct")
	}
	r := &Record{byField: make([]*member, len(fields))}
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
		r.defaults = append(r.defaults, f.Type.Default)
	}
	matches, err := matchFields(goType, owner, names)
	for _, m := range matches {
		f := fields[m.index]
		c, cause := New(m.Type, f.Type, o)
		if cause != nil {
			err = errors.Join(err, fmt.Errorf("field %s, for %s.%s: %w", m.Name, owner, f.Name, cause))
			continue
		}
		r.members = append(r.members, member{Converter: *c, offset: m.Offset, field: m.index, local: f.Local})
		r.traits = r.with(c.traits)
	}
	if err != nil {
		return nil, err
	}
	for i := range r.members {
		m := &r.members[i]
		r.byField[m.field] = m
		if m.words == nil {
			r.converted = append(r.converted, m)
		}
		for axis, offset := range m.words {
			r.copied = append(r.copied, copiedWord{m.offset + offset, int32(m.field), uint8(axis)})
		}
	}
	return r, nil
}

// NewScratch returns a value for each field, for Load to write into.
func (r *Record) NewScratch() []value.Value {
	scratch := make([]value.Value, len(r.defaults))
	r.fillOmitted(scratch)
	return scratch
}

func (r *Record) fillOmitted(dst []value.Value) {
	for i, m := range r.byField {
		if m == nil {
			dst[i] = r.defaults[i]
		}
	}
}

// Load converts the Go struct at p into scratch from NewScratch.
func (r *Record) Load(p unsafe.Pointer, scratch []value.Value) {
	for _, word := range r.copied {
		scratch[word.field].SetWord(int(word.axis&3), *(*uint64)(unsafe.Add(p, word.offset)))
	}
	for _, m := range r.converted {
		m.load(unsafe.Add(p, m.offset), &scratch[m.field])
	}
}

// Has reports whether the Go struct has a field.
func (r *Record) Has(field int) bool { return r.byField[field] != nil }

// AllWords reports that the Go struct keeps every field that it has as float64s or an int64.
func (r *Record) AllWords() bool { return len(r.converted) == 0 }

// Offset returns where a Go struct of AllWords keeps one axis of a field, if it has the field.
func (r *Record) Offset(field, axis int) (offset uintptr, present bool) {
	m := r.byField[field]
	if m == nil {
		return 0, false
	}
	return m.offset + m.words[axis], true
}

// Store sets every field of the Go struct at p.
func (r *Record) Store(p unsafe.Pointer, fields []value.Value) { r.storeAll(p, fields, whole) }

// StoreDefaults sets every field of the Go struct at p to the schema's default.
func (r *Record) StoreDefaults(p unsafe.Pointer) { r.Store(p, r.defaults) }

// Apply sets one field to a received value, leaving `replicate: false` members inside it alone. It ignores a
// field that the Go struct lacks, such as a subclass's.
func (r *Record) Apply(p unsafe.Pointer, field int, v value.Value) {
	if field < len(r.byField) && r.byField[field] != nil {
		m := r.byField[field]
		m.store(unsafe.Add(p, m.offset), v, keepLocal)
	}
}

func (r *Record) storeAll(p unsafe.Pointer, fields []value.Value, how mode) {
	for i := range r.members {
		switch m := &r.members[i]; {
		case m.local && how == keepLocal:
		case m.field < len(fields):
			m.store(unsafe.Add(p, m.offset), fields[m.field], how)
		default:
			m.store(unsafe.Add(p, m.offset), r.defaults[m.field], how)
		}
	}
}

// newStruct converts a struct. A type's own default, if it has one, overrides its members'.
func (o Options) newStruct(goType reflect.Type, s *model.Struct, defaults []value.Value) (*Converter, error) {
	r, err := NewRecord(goType, s.Name, s.Fields, o)
	if err != nil {
		return nil, err
	}
	copy(r.defaults, defaults)
	return &Converter{
		traits: r.traits,
		load: func(p unsafe.Pointer, dst *value.Value) {
			members := dst.Resize(len(r.defaults))
			if len(r.members) < len(members) {
				r.fillOmitted(members)
			}
			r.Load(p, members)
		},
		store: func(p unsafe.Pointer, v value.Value, m mode) { r.storeAll(p, v.Items(), m) },
	}, nil
}

// option is one pointer of the Go struct that holds a oneof.
type option struct {
	*Converter
	match
}

// newOneOf converts a struct with a pointer for each option. The first that is not nil is the value.
func (o Options) newOneOf(goType reflect.Type, t *model.Type) (*Converter, error) {
	options, err := o.matchOptions(goType, t)
	if err != nil {
		return nil, err
	}
	return &Converter{
		traits: traits{remembers: true},
		load: func(p unsafe.Pointer, dst *value.Value) {
			for _, opt := range options {
				held := *(*unsafe.Pointer)(unsafe.Add(p, opt.Offset))
				if held != nil {
					if dst.Int() != int64(opt.index)+1 {
						*dst = value.Value{} // another option's members are no scratch for this one's
					}
					opt.load(held, dst)
					dst.SetOption(opt.index)
					return
				}
			}
			*dst = value.Value{}
		},
		store: func(p unsafe.Pointer, v value.Value, m mode) {
			for _, opt := range options {
				opt.set(at(opt.Type, unsafe.Add(p, opt.Offset)), v, m)
			}
		},
	}, nil
}

func (opt option) set(pointer reflect.Value, v value.Value, m mode) {
	if v.Int() != int64(opt.index)+1 {
		pointer.SetZero()
		return
	}
	fresh := reflect.New(opt.Type.Elem())
	if !pointer.IsNil() {
		fresh.Elem().Set(pointer.Elem())
	}
	opt.store(fresh.UnsafePointer(), v, m || mode(pointer.IsNil()))
	pointer.Set(fresh)
}

func (o Options) matchOptions(goType reflect.Type, t *model.Type) ([]option, error) {
	var names []string
	for _, s := range t.Options {
		names = append(names, s.Name)
	}
	notOneOf := misfit(goType, "a oneof", "a struct with a pointer field for each of "+strings.Join(names, ", "))
	if goType.Kind() != reflect.Struct {
		return nil, notOneOf
	}
	matches, err := matchFields(goType, "the oneof", names)
	if err != nil {
		return nil, err
	}
	var options []option
	for _, m := range matches {
		if m.Type.Kind() != reflect.Pointer {
			return nil, notOneOf
		}
		c, err := o.newStruct(m.Type.Elem(), t.Options[m.index], nil)
		if err != nil {
			return nil, fmt.Errorf("option %s: %w", m.Name, err)
		}
		options = append(options, option{c, m})
	}
	return options, nil
}
