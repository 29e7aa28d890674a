package gocode

import (
	"strings"

	"github.com/repwright/repwright/internal/design/model"
)

func (g *generator) class(c *model.Class) {
	name := g.types["class "+c.Name]
	g.use(enginePath)
	g.record(name, "the state of an object of class "+c.Name, c.Doc, c.Fields)
	g.printf(`// %[1]s returns a server's objects of class %[3]s.
func %[1]s(server *engine.Server) (*engine.Class[%[2]s], error) {
	return engine.Bind[%[2]s](server, %[3]q)
}

`, g.names.exported("bind", name), name, c.Name)
	g.printf(`// %[1]s returns a client's copies of the objects of class %[3]s.
func %[1]s(client *engine.Client, hooks engine.Hooks[%[2]s]) (*engine.Mirror[%[2]s], error) {
	return engine.Watch(client, %[3]q, hooks)
}

`, g.names.exported("watch", name), name, c.Name)
	for _, call := range c.Calls {
		g.call(name, call)
	}
}

// ends says, for each target, what makes a call, what handles it, and where it runs.
var ends = [...]struct{ caller, handler, place string }{
	model.ToServer: {"Proxy", "Class", "the server"},
	model.ToClient: {"Entity", "Mirror", "the object's owner"},
	model.ToAll:    {"Entity", "Mirror", "every client that has the object"},
}

func (g *generator) call(class string, call *model.Call) {
	var received, sent, passed strings.Builder
	names := newScope("object", "call")
	for _, arg := range call.Args.Fields {
		name := names.local(arg.Name)
		parameter := ", " + name + " " + g.goType(arg.Type)
		received.WriteString(parameter)
		if arg.Sent() {
			sent.WriteString(parameter)
			passed.WriteString(", " + name)
		}
	}
	end := ends[call.To]
	g.printf(`// %[1]s runs %[3]s on %[4]s.%[5]s
func %[1]s(object *engine.%[6]s[%[2]s]%[7]s) error {
	return object.Call(%[3]q%[8]s)
}

`, g.names.exported("call", class, call.Name), class, call.Name, end.place, comment(call.Doc), end.caller, &sent, &passed)
	g.printf(`// %[1]s sets the function that runs for %[3]s.
func %[1]s(objects *engine.%[4]s[%[2]s], handler func(call engine.Call[%[2]s]%[5]s)) error {
	return objects.Handle(%[3]q, handler)
}

`, g.names.exported("handle", class, call.Name), class, call.Name, end.handler, &received)
	if call.Input != nil {
		g.printf(`// %[1]s sets the function that a client runs at once for each %[3]s that it makes.
func %[1]s(objects *engine.Mirror[%[2]s], handler func(call engine.Call[%[2]s]%[4]s)) error {
	return objects.Predict(%[3]q, handler)
}

`, g.names.exported("predict", class, call.Name), class, call.Name, &received)
	}
}

func (g *generator) clientValue(f *model.Field) {
	g.printf(`// %[1]s sets client.%[2]s for a connection.%[3]s
func %[1]s(conn *%[4]s.Conn, to %[5]s) error { return conn.Set(%[2]q, to) }

`, g.names.exported("set client", f.Name), f.Name, comment(f.Doc), g.use(enginePath), g.goType(f.Type))
}
