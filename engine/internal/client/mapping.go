package client

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/evolve"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
)

// When the server's schema is not the client's, everything up to an object's values is done in the server's terms:
// decoding, baselines, references and derived fields. This file then converts what changed, so that the game sees only
// its own schema. An object of a class that has no place there is hidden: it takes up its slot, and nothing else.

// newMappedClass returns one of the server's classes. own holds the client's, by index.
func newMappedClass(compiled *state.Class, mapping *evolve.Class, own []*class) *class {
	c := newClass(compiled)
	c.mapping, c.own = mapping, nil
	if mapping.Reader != nil {
		c.own = own[mapping.Reader.Index]
	}
	return c
}

// fieldValues is an object's Received and Values.
type fieldValues struct{ received, values []value.Value }

func (v fieldValues) clone() fieldValues {
	return fieldValues{slices.Clone(v.received), slices.Clone(v.values)}
}

func (r *Replica) hidden() bool { return r.class == nil }

// startValues gives a new object the values that the game reads. Those in the server's terms are set already.
func (r *Replica) startValues() {
	if r.sent.mapping == nil {
		r.Received, r.Values = r.asSent.received, r.asSent.values
		return
	}
	if r.hidden() {
		return
	}
	for _, f := range r.class.Model.Fields {
		r.Received = append(r.Received, f.Type.Default)
	}
	r.Values = slices.Clone(r.Received)
	r.converted = new(r.asSent.clone())
}

// convert brings a mapped object's values up to date. It replaces e.fresh by the same fields in the client's terms.
func (r *Replica) convert(e *events, spawn bool) {
	fields, now, last := r.sent.mapping.Fields, r.asSent, r.converted
	e.ownFresh = append(e.ownFresh[:0], make(state.FieldSet, (len(r.Values)+63)/64)...)
	for i := range fields.Links {
		link := &fields.Links[i]
		if link.Reader == nil {
			continue
		}
		own := link.Reader.Index
		if len(e.fresh) > 0 && e.fresh.Has(i) || spawn && link.Writer.Derive != nil {
			e.ownFresh.Add(own)
		} else if same(now.received[i], last.received[i]) && same(now.values[i], last.values[i]) {
			continue
		}
		last.received[i], last.values[i] = now.received[i], now.values[i]
		r.Received[own] = link.Convert(now.received[i])
		r.Values[own] = r.Received[own]
		if !value.Identical(now.received[i], now.values[i]) {
			r.Values[own] = link.Convert(now.values[i])
		}
	}
	fields.Compute(r.Received)
	fields.Compute(r.Values)
	e.fresh, e.ownFresh = e.ownFresh, e.fresh
}

// isSent reports whether the server still sends one of the fields that the game reads.
func (r *Replica) isSent(f *model.Field) bool {
	due := r.snapshots[len(r.snapshots)-1].Fields
	if r.sent.mapping == nil {
		return due.Has(f.Index)
	}
	return slices.ContainsFunc(r.sent.mapping.Fields.Links, func(link evolve.Link) bool {
		return link.Reader == f && (link.Writer.Derive != nil || due.Has(link.Writer.Index))
	})
}

// knows reports whether the client's schema has a place for a call from the server.
func (c *Client) knows(call wire.Call) bool {
	mapping := c.classes[call.Class.Model.Index].mapping
	return mapping == nil || mapping.Reader != nil && mapping.Calls[call.Call.Index] != nil
}

// ownCall returns a call from the server, which the client knows, in the client's terms.
func (r *Replica) ownCall(call wire.Call) (*model.Call, []value.Value) {
	if r.sent.mapping == nil {
		return call.Call, call.Args
	}
	mapped := r.sent.mapping.Calls[call.Call.Index]
	return mapped.Reader, mapped.Args.Convert(call.Args)
}

// serverCall returns one of the client's calls in the server's terms, or nil if the server has no such call. The
// arguments are first quantized by the client's own schema, since the game may rely on its ranges.
func (r *Replica) serverCall(ctx *state.Context, call *model.Call, args []value.Value) (*model.Call, []value.Value) {
	if r.sent.mapping == nil {
		return call, args
	}
	mapped := r.sent.mapping.Replies[call.Index]
	if mapped == nil {
		return nil, nil
	}
	quantized := r.class.Calls[call.Index].RoundTrip(ctx, value.List(args...))
	return mapped.Reader, mapped.Args.Convert(quantized.Items())
}
