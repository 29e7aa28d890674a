package evolve

import "github.com/repwright/repwright/internal/design/model"

func (c *compiler) mapping() *Mapping {
	m := &Mapping{Writer: c.writer, Reader: c.reader, understood: c.understood}
	for _, class := range c.writer.Classes {
		m.Classes = append(m.Classes, c.class(class))
	}
	if c.Medium == Capture {
		m.Client = c.fields("client", c.writer.Client, c.reader.Client)
	}
	return m
}

// sameClass returns the reader's class that is the writer's, under any name, or nil.
func (c *compiler) sameClass(class *model.Class) *model.Class {
	place, found := c.readerClasses.Find(class.Name, c.former(class.Was)...)
	if !found {
		return nil
	}
	return c.reader.Classes[place]
}

// nearestClass returns the reader's class that stands for the writer's: the same one, or else its nearest base.
func (c *compiler) nearestClass(class *model.Class) *model.Class {
	for ; class != nil; class = class.Parent {
		same := c.sameClass(class)
		if same != nil || c.Medium == Archive {
			return same
		}
	}
	return nil
}

func (c *compiler) class(from *model.Class) *Class {
	to := c.classes[from.Index]
	class := &Class{Writer: from, Reader: to}
	if c.explains() && !c.carriesClass(from) {
		return class // nothing of it travels, so nothing is lost
	}
	if to == nil {
		c.lose(from.Name, classUnknown)
		return class
	}
	if c.sameClass(from) == nil {
		c.lose(from.Name, classAsBase, to.Name)
	}
	class.Fields = c.fields(from.Name, from.Fields, to.Fields)
	switch c.Medium {
	case Wire:
		class.Calls = c.calls(from, to, func(call *model.Call) bool { return call.To != model.ToServer })
		class.Replies = c.reversed().calls(to, from, func(call *model.Call) bool { return call.To == model.ToServer })
	case Capture:
		class.Calls = c.calls(from, to, func(*model.Call) bool { return true })
	case Archive:
	}
	return class
}

// carriesClass reports whether objects of the writer's class travel on this medium.
func (c *compiler) carriesClass(class *model.Class) bool {
	switch c.Medium {
	case Wire:
		return class.Role != model.RoleNone
	case Archive:
		return class.Saved()
	case Capture:
	}
	return true
}

// calls matches those of a class's calls that travel.
func (c *compiler) calls(from, to *model.Class, travels func(*model.Call) bool) []*Call {
	calls := make([]*Call, len(from.Calls))
	names := callNames(to.Calls)
	for i, call := range from.Calls {
		if !travels(call) {
			continue
		}
		path := from.Name + "." + call.Name
		place, found := names.Find(call.Name, call.Was...)
		if !found || !c.travelAlike(call, to.Calls[place]) {
			c.lose(path, callUnknown)
			continue
		}
		calls[i] = &Call{Writer: call, Reader: to.Calls[place], Args: c.members(path, call.Args, to.Calls[place].Args)}
	}
	return calls
}

// travelAlike reports whether two calls can stand for each other. A call to the server never matches one to a client,
// and on the wire an input matches only an input.
func (c *compiler) travelAlike(a, b *model.Call) bool {
	if c.Medium == Wire && (a.Input == nil) != (b.Input == nil) {
		return false
	}
	return (a.To == model.ToServer) == (b.To == model.ToServer)
}
