package csharptest

import (
	"slices"
	"testing"
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

// Driver runs a client of any of a program's schemas, one at a time, and reports all that its game can see.
type Driver struct {
	process    *Process
	namespaces map[*schema.Schema]string
	design     *model.Design
}

// StartDriver starts testdata/Driver.cs.
func (p *Program) StartDriver(t testing.TB) *Driver {
	return &Driver{process: p.Start(t, "Testing.Driver"), namespaces: p.namespaces}
}

// Settings says how to make a client.
type Settings struct {
	Recorded bool
	// Custom gives it the serializers "stepped", "label" and "unlike".
	Custom bool
	Token  []byte
}

// Open starts a new client.
func (d *Driver) Open(t testing.TB, s *schema.Schema, o Settings) {
	t.Helper()
	d.design = model.Of(s)
	d.process.Ask(t, map[string]any{"Do": "Open", "Namespace": d.namespaces[s], "Settings": o}, &struct{}{})
}

// Call is a call for the client to make.
type Call struct {
	Object unit.ObjectID
	Class  *model.Class
	Call   *model.Call
	Args   []value.Value
}

// Event is something that the game was told. Values is set for a spawn and an update.
type Event struct {
	drive.Event
	Owned bool
}

// ItemEvent is the change of an item of a field with `notify`. Old and New are zero where it has none.
type ItemEvent struct {
	Object        unit.ObjectID
	Field         *model.Field
	Kind          int64
	Key, Old, New value.Value
}

// Report is what the game sees after a frame.
type Report struct {
	Status
	Events []Event
	Items  []ItemEvent
	// Objects holds each as if it had just been spawned, by ascending id.
	Objects []Event
}

// Status is the part of a Report that has no values.
type Status struct {
	Sent            [][]byte
	Synced, Settled bool
	ServerVersion   int
	Malformed       int64
	LastError       string
	Ended           *struct{ Reason, Detail string }
}

// sentEvent is an Event as it crosses.
type sentEvent struct {
	Kind      string
	ID        unit.ObjectID
	Class     string
	Role      int
	Owned     bool
	Tick      unit.Tick
	Values    []any
	Names     []string
	Reason    drive.Reason
	Event     int // its place among the events that the class declares
	Arguments []any
}

// Frame gives the client some packets, has it make some calls, and then has it send.
func (d *Driver) Frame(t testing.TB, now time.Duration, packets [][]byte, calls ...Call) Report {
	t.Helper()
	var sentCalls []any
	for _, c := range calls {
		methods := slices.DeleteFunc(slices.Clone(c.Class.Calls), func(call *model.Call) bool { return call.To != model.ToServer })
		args := []any{}
		for i, arg := range c.Call.Args.Fields {
			if arg.Derive == nil {
				args = append(args, encode(arg.Type, c.Args[i]))
			}
		}
		sentCalls = append(sentCalls, []any{c.Object, slices.Index(methods, c.Call), args})
	}
	var answer struct {
		Status
		Events, Objects []sentEvent
	}
	d.process.Ask(t, map[string]any{"Do": "Frame", "Now": now, "Packets": packets, "Calls": sentCalls}, &answer)
	r := Report{Status: answer.Status}
	for _, sent := range answer.Events {
		r.add(d.event(sent), sent)
	}
	for _, sent := range answer.Objects {
		r.Objects = append(r.Objects, d.event(sent))
	}
	return r
}

func (d *Driver) event(sent sentEvent) Event {
	class := d.design.Class(sent.Class)
	role := [...]model.Role{model.RoleSimulated, model.RoleAutonomous, model.RoleAuthority}[sent.Role]
	e := Event{drive.Event{Object: sent.ID, Class: class, Role: role, Tick: sent.Tick, Reason: sent.Reason}, sent.Owned}
	e.Kind = map[string]drive.EventKind{"update": drive.Updated, "role": drive.RoleChanged, "remove": drive.Removed}[sent.Kind]
	rest := sent.Values
	for _, f := range class.Fields {
		v := f.Type.Default
		if !f.Local && len(rest) > 0 {
			v, rest = decode(f.Type, rest[0]), rest[1:]
		}
		e.Values = append(e.Values, v)
		if slices.Contains(sent.Names, f.Name) {
			e.Changed = append(e.Changed, f.Index)
		}
	}
	return e
}

// declared is one of the events of a generated class. It is for a field, its items, or a call; or else is of no interest.
type declared struct {
	field, items *model.Field
	call         *model.Call
}

// eventsOf lists them in the order of their declarations.
func eventsOf(c *model.Class) (events []declared) {
	if c.Parent != nil {
		events = eventsOf(c.Parent)
	}
	for _, f := range c.OwnFields() {
		if f.Notify && !f.Local {
			events = append(events, declared{field: f})
		}
		if f.Notify && !f.Local && f.Type.Underlying().Elem != nil {
			events = append(events, declared{items: f})
		}
	}
	for _, call := range c.OwnCalls() {
		if call.To != model.ToServer {
			events = append(events, declared{call: call}, declared{})
		} else if call.Input != nil {
			events = append(events, declared{})
		}
	}
	return events
}

func (r *Report) add(e Event, sent sentEvent) {
	var of declared
	if sent.Kind == "declared" {
		of = eventsOf(e.Class)[sent.Event]
	}
	switch {
	case of.field != nil:
		e.Kind, e.Field, e.Old = drive.Notified, of.field, decode(of.field.Type, sent.Arguments[0])
	case of.call != nil:
		e.Kind, e.Call, e.Tick = drive.Called, of.call, unit.Tick(word(sent.Arguments[1]))
		e.Args = decodeAll(of.call.Args.Fields, sent.Arguments[0].([]any))
	case of.items != nil:
		r.Items = append(r.Items, itemEvent(e.Object, of.items, sent.Arguments[0].([]any)))
		return
	case sent.Kind == "declared":
		return
	}
	r.Events = append(r.Events, e)
}

func itemEvent(object unit.ObjectID, field *model.Field, sent []any) ItemEvent {
	const added, removed = 0, 2
	t := field.Type.Underlying()
	e := ItemEvent{Object: object, Field: field, Kind: word(sent[0]), Key: value.Int(word(sent[1]))}
	if t.Key != nil {
		e.Key = decode(t.Key, sent[1])
	}
	if e.Kind != added {
		e.Old = decode(t.Elem, sent[2])
	}
	if e.Kind != removed {
		e.New = decode(t.Elem, sent[3])
	}
	return e
}
