package client

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// relabel puts the outermost spans of a mapped client's packet into the terms of its own schema, which is the only one
// that its tools know. What that has no place for counts as overhead, under the server's name.
func (c *Client) relabel(spans []trace.Span) {
	for i := range spans {
		span := &spans[i]
		sent := span.Label
		if sent.Class == nil || c.classes[sent.Class.Index].mapping == nil {
			continue
		}
		class := c.classes[sent.Class.Index]
		switch {
		case class.own != nil && sent.Call != nil && class.mapping.Calls[sent.Call.Index] != nil:
			call := class.mapping.Calls[sent.Call.Index]
			span.Label = class.own.Calls[call.Reader.Index].Label
			span.Value = value.List(call.Args.Convert(span.Value.Items())...)
		case class.own != nil && sent.Call == nil && class.hasLabelFor(sent.Field):
			link := &class.mapping.Fields.Links[sent.Field.Index]
			span.Label, span.Value = class.own.Fields[link.Reader.Index].Label, link.Convert(span.Value)
		default:
			span.Label = c.packet.labeller.unknown(sent)
		}
	}
}

// hasLabelFor reports whether one of the server's fields is a field that the client's own schema would send.
func (c *class) hasLabelFor(sent *model.Field) bool {
	own := c.mapping.Fields.Links[sent.Index].Reader
	return own != nil && own.Sent()
}

// unknown returns the label of overhead that stands for one of the server's.
func (l *labeller) unknown(sent *trace.Label) *trace.Label {
	if l.unknowns[sent] == nil {
		if l.unknowns == nil {
			l.unknowns = map[*trace.Label]*trace.Label{}
		}
		l.unknowns[sent] = &trace.Label{Name: sent.Name, Type: sent.Type}
	}
	return l.unknowns[sent]
}
