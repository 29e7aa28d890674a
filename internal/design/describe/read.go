package describe

import (
	"math"
	"slices"

	"github.com/repwright/repwright/internal/design/keys/limit"
	"github.com/repwright/repwright/internal/design/model"
)

// reader reads one description.
type reader struct {
	input
	Description
	table   []entry
	sizes   map[*model.Type]size
	structs map[string]*model.Struct // the first of each name
	total   size                     // of every class's fields and calls
}

// Read checks a description, and returns the design that it describes. The error is an *Error. The result shares no
// memory with data.
func Read(data []byte) (d *Description, err error) {
	defer func() {
		failure := recover()
		refusal, refused := failure.(*Error)
		if refused {
			d, err = nil, refusal
		} else if failure != nil {
			panic(failure)
		}
	}()
	r := &reader{
		input:       input{data: data},
		Description: Description{Design: &model.Design{}, standIns: map[*model.Serializer]bool{}},
		sizes:       map[*model.Type]size{}, structs: map[string]*model.Struct{},
	}
	r.design()
	return new(r.Description), nil
}

func (r *reader) design() {
	d := r.Design
	r.require(len(r.data) <= MaxBytes, "it has %d bytes, and the limit is %d", len(r.data), MaxBytes)
	written := r.uint64()
	r.require(written == format, "it has format %d, and this version of Repwright reads format %d", written, format)
	d.TickRate = r.between(1, limit.TickRate, "the tick rate")
	d.Version = model.Version(r.between(0, math.MaxInt32, "the version"))
	d.OldestVersion = d.Version
	r.classHeads()
	for range r.count(maxParts, "entries") {
		r.table = append(r.table, r.entry())
	}
	depths := slices.Repeat([]int{-1}, len(d.Classes))
	for range d.Classes {
		r.classBody(depths)
	}
	for i := range r.count(limit.FittedTables, "fitted tables") {
		table := &model.Fitted{Decl: model.Decl{Name: r.text()}, Data: []byte(r.text())}
		r.require(i == 0 || d.Fitted[i-1].Name < table.Name, "the fitted tables are not in order of name")
		d.Fitted = append(d.Fitted, table)
	}
	r.extras(nil)
	r.require(r.offset == len(r.data), "more bytes follow its end")
}

func (r *reader) classHeads() {
	for i := range r.count(limit.Declarations, "classes") {
		r.Design.Classes = append(r.Design.Classes, &model.Class{Index: i})
	}
	names := map[string]bool{}
	for _, class := range r.Design.Classes {
		class.Decl = r.decl(names)
		class.Parent = r.optionalClass()
	}
}

func (r *reader) optionalClass() *model.Class {
	number := r.between(0, len(r.Design.Classes), "a class's number")
	if number == 0 {
		return nil
	}
	return r.Design.Classes[number-1]
}

// classBody reads a class's fields and calls. depths has each class's levels of inheritance, or -1 until its body is
// read. A parent's body comes first, which rules out cycles.
func (r *reader) classBody(depths []int) {
	class := r.Design.Classes[r.between(0, len(depths)-1, "a class's index")]
	r.require(depths[class.Index] < 0, "class %s is described twice", class.Name)
	depth := 0
	if class.Parent != nil {
		r.require(depths[class.Parent.Index] >= 0, "class %s comes before its parent", class.Name)
		depth = depths[class.Parent.Index] + 1
		r.require(depth <= limit.Inheritance, "there are more than %d levels of inheritance", limit.Inheritance)
		r.spend(int64(len(class.Parent.Fields) + len(class.Parent.Calls)))
		class.Fields, class.Calls = slices.Clone(class.Parent.Fields), slices.Clone(class.Parent.Calls)
	}
	depths[class.Index] = depth
	class.Baseline = model.Baseline(r.between(0, int(model.BaselineSent), "a baseline"))
	class.Fields = r.fields(class.Fields, hasDerive)
	r.calls(class)
	r.extras(nil)

	class.Values = r.use(class.Fields)
	for _, call := range class.Calls {
		r.use(call.Args.Fields)
	}
}

func (r *reader) calls(class *model.Class) {
	names := map[string]bool{}
	for _, call := range class.Calls {
		names[call.Name] = true
	}
	for range r.count(limit.Calls-len(class.Calls), "calls") {
		call := &model.Call{Decl: r.decl(names), Index: len(class.Calls)}
		call.To = model.Target(r.between(0, int(model.ToAll), "a call's target"))
		call.Reliable = r.bool()
		call.Args = &model.Struct{Decl: call.Decl, Fields: r.fields(nil, allFlags&^isLocal)}
		r.extras(func(tag extraTag) bool { return r.callExtra(tag, class, call) })
		class.Calls = append(class.Calls, call)
	}
}

func (r *reader) callExtra(tag extraTag, class *model.Class, call *model.Call) (known bool) {
	if tag != inputExtra {
		return false
	}
	call.Input = class.Fields[r.between(0, len(class.Fields)-1, "an input's field")]
	r.require(call.Input.CanNumberInputs(), "the field of the input %s is not a sent int with no range", call.Name)
	r.require(call.To == model.ToServer && !call.Reliable, "the input %s is not an unreliable call to the server", call.Name)
	r.require(class.Input() == nil, "class %s has two inputs", class.Name)
	return true
}

// use counts the fields of a class or a call towards the limits on a whole design, and returns how many values they hold.
func (r *reader) use(fields []*model.Field) (values int64) {
	for _, f := range fields {
		values += r.sizes[f.Type].Flat
		r.total.defaults += r.sizes[f.Type].defaults
	}
	r.total.Flat += values
	r.require(values <= limit.FlatValues, "a class or a call holds more than %d values", limit.FlatValues)
	r.require(r.total.Flat <= limit.DesignValues, "its classes hold more than %d values", limit.DesignValues)
	r.require(r.total.defaults <= maxDefaults, "its defaults hold more than %d values", maxDefaults)
	return values
}
