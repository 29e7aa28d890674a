package declare

import (
	"fmt"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/schema/internal/read"
)

// readCoding reads `predict` and `code`, which say how changes are coded.
func (l *loader) readCoding(t *model.Type, s read.Settings) {
	predictor, written := s.Choice("predict")
	t.Predict, t.OwnPredict = model.Predictor(predictor), written
	n := s.Value("code")
	if n == nil {
		return
	}
	var codes []model.Code
	if n.Kind == yamldoc.List {
		count := max(components(t), 1)
		codes, _ = read.Tuple(l.Reader, n, "code", fmt.Sprintf("one code, or a list of %d for this type", count), code, 1, count)
	} else if one, ok := read.Scalar(l.Reader, n, "code", code); ok {
		codes = []model.Code{one}
	}
	t.OwnCodes = true
	if slices.ContainsFunc(codes, func(c model.Code) bool { return c != model.AutoCode }) {
		t.Codes = codes
	}
}

func code(n *read.Node) (model.Code, error) {
	if n.Value == "auto" {
		return model.AutoCode, nil
	}
	if order, err := read.Int(0, int(model.MaxCode))(n); err == nil {
		return model.Code(order), nil
	}
	return model.AutoCode, fmt.Errorf("expected auto or an order from 0 to %d, found %s", model.MaxCode, n.Describe())
}

// components returns how many codes t, or each of its items, can take.
func components(t *model.Type) int {
	switch {
	case t.Elem != nil:
		return components(t.Elem)
	case t.Serializer != nil && t.Serializer.Like != nil:
		return components(t.Serializer.Like)
	}
	return t.Kind.Components()
}

// coding is the `predict` and `code` that a type hands to those inside it.
type coding struct {
	predict model.Predictor
	count   int
	codes   [3]model.Code
}

// inheritance remembers each type and struct under each coding, so that nesting multiplies no work.
type inheritance struct {
	types   map[under[model.Type]]*model.Type
	structs map[under[model.Struct]]*model.Struct
}

type under[T any] struct {
	what   *T
	coding coding
}

// pushCodingDown gives every inner type the coding that is in effect for it.
func (l *loader) pushCodingDown() {
	if l.Failed() {
		return
	}
	in := inheritance{map[under[model.Type]]*model.Type{}, map[under[model.Struct]]*model.Struct{}}
	for _, list := range l.lists {
		for _, own := range list.own {
			own.Type = in.apply(own.Type, coding{})
		}
	}
	for _, named := range l.design.Types {
		named.Type = in.apply(named.Type, coding{})
	}
}

// apply returns t under an outer coding: t itself if it has no inside and nothing changes, else a copy.
func (in inheritance) apply(t *model.Type, outer coding) *model.Type {
	if t == nil || outer == (coding{}) && t.Kind < model.Array {
		return t
	}
	key := under[model.Type]{t, outer}
	done := in.types[key]
	if done != nil {
		return done
	}
	c := *t
	if !c.OwnPredict {
		c.Predict = outer.predict
	}
	if !c.OwnCodes {
		c.Codes = append([]model.Code(nil), outer.codes[:outer.count]...)
	}
	inner := coding{predict: c.Predict, count: len(c.Codes)}
	copy(inner.codes[:], c.Codes)

	c.Key = in.apply(t.Key, coding{predict: c.Predict})
	c.Elem = in.apply(t.Elem, inner)
	c.Struct = in.applyToStruct(t.Struct, inner)
	c.Options = slices.Clone(t.Options)
	for i, option := range t.Options {
		c.Options[i] = in.applyToStruct(option, inner)
	}
	if t.Serializer != nil {
		serializer := *t.Serializer
		serializer.Like = in.apply(serializer.Like, inner)
		c.Serializer = &serializer
	}
	in.types[key] = &c
	return &c
}

// applyToStruct returns the declared struct under the default coding, and a copy under any other.
func (in inheritance) applyToStruct(s *model.Struct, outer coding) *model.Struct {
	if s == nil || outer == (coding{}) {
		return s
	}
	key := under[model.Struct]{s, outer}
	if in.structs[key] == nil {
		c := *s
		c.Fields = make([]*model.Field, len(s.Fields))
		for i, member := range s.Fields {
			f := *member
			f.Type = in.apply(member.Type, outer)
			c.Fields[i] = &f
		}
		in.structs[key] = &c
	}
	return in.structs[key]
}
