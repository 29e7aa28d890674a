// Package eventlog writes a line of JSON for each thing that a peer's code would see.
package eventlog

import (
	"bufio"
	"fmt"
	"io"
	"strconv"

	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/unit"
)

// server is the server's name as a peer.
const server = "server"

var eventNames = [...]string{
	drive.Spawned: "spawn", drive.Updated: "update", drive.Notified: "notify",
	drive.RoleChanged: "role", drive.Called: "call", drive.Removed: "remove", drive.Estimated: "estimate",
}

// Log is a log being written. Flush reports the first write that failed.
type Log struct {
	out   *bufio.Writer
	names jsonvalue.Names
	line  []byte
}

// New starts a log. name returns an object's name, or "" where it is not known.
func New(w io.Writer, d *model.Design, name func(unit.ObjectID) string) *Log {
	return &Log{out: bufio.NewWriterSize(w, 64<<10), names: jsonvalue.Names{Design: d, Object: name}}
}

// Event logs what a client saw.
func (l *Log) Event(tick unit.Tick, client string, e drive.Event) {
	l.begin(tick, client, eventNames[e.Kind], e.Object)
	switch e.Kind {
	case drive.Spawned:
		l.text("class", e.Class.Name)
		l.text("role", e.Role.String())
		l.state(e)
	case drive.Updated, drive.Estimated:
		l.state(e)
	case drive.Notified:
		l.text("field", e.Field.Name)
		l.member("old", e.Field.Type, e.Old)
	case drive.RoleChanged:
		l.text("role", e.Role.String())
	case drive.Called:
		l.call(e.Call, server, e.Tick, e.Args)
	case drive.Removed:
		l.text("reason", e.Reason.String())
	}
	l.end()
}

// EventUnder is Event for a client whose schema may not be the log's.
func (l *Log) EventUnder(d *model.Design, tick unit.Tick, client string, e drive.Event) {
	usual := l.names.Design
	l.names.Design = d
	l.Event(tick, client, e)
	l.names.Design = usual
}

// Call logs a client's call as it runs on the server.
func (l *Log) Call(tick unit.Tick, from string, c drive.Call) {
	l.begin(tick, server, "call", c.Object)
	l.call(c.Call, from, c.Tick, c.Args)
	l.end()
}

// Flush writes out what is buffered.
func (l *Log) Flush() error {
	if err := l.out.Flush(); err != nil {
		return fmt.Errorf("writing the log: %w", err)
	}
	return nil
}

func (l *Log) begin(tick unit.Tick, peer, event string, object unit.ObjectID) {
	l.line = append(l.line[:0], '{')
	l.number("tick", int64(tick))
	l.text("peer", peer)
	l.text("event", event)
	l.number("id", int64(object))
	name := l.names.Object(object)
	if name != "" {
		l.text("object", name)
	}
}

func (l *Log) end() {
	l.line = append(l.line, '}', '\n')
	_, _ = l.out.Write(l.line) // the writer keeps its error for Flush
}

func (l *Log) state(e drive.Event) {
	l.number("state_tick", int64(e.Tick))
	l.open("fields")
	for _, i := range e.Changed {
		l.member(e.Class.Fields[i].Name, e.Class.Fields[i].Type, e.Values[i])
	}
	l.line = append(l.line, '}')
}

func (l *Log) call(call *model.Call, from string, tick unit.Tick, args []value.Value) {
	l.text("call", call.Name)
	l.text("from", from)
	l.number("call_tick", int64(tick))
	l.open("args")
	for i, arg := range call.Args.Fields {
		l.member(arg.Name, arg.Type, args[i])
	}
	l.line = append(l.line, '}')
}

func (l *Log) key(name string) {
	if l.line[len(l.line)-1] != '{' {
		l.line = append(l.line, ',', ' ')
	}
	l.line = append(jsonvalue.AppendString(l.line, name), ':', ' ')
}

func (l *Log) open(name string) {
	l.key(name)
	l.line = append(l.line, '{')
}

func (l *Log) text(name, text string) {
	l.key(name)
	l.line = jsonvalue.AppendString(l.line, text)
}

func (l *Log) number(name string, n int64) {
	l.key(name)
	l.line = strconv.AppendInt(l.line, n, 10)
}

func (l *Log) member(name string, t *model.Type, v value.Value) {
	l.key(name)
	l.line = jsonvalue.Append(l.line, t, v, l.names)
}

// Name returns an event's name in a log.
func Name(kind drive.EventKind) string { return eventNames[kind] }
