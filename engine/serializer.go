package engine

import (
	"github.com/repwright/repwright/engine/internal/bind"
	"github.com/repwright/repwright/internal/layout"
	"github.com/repwright/repwright/internal/model"
)

// A Serializer is the Go code behind a schema's `custom` type.
type Serializer struct {
	name    string
	version int
}

// compile lays out a design with the registered serializers.
func compile(d *model.Design, _ []Serializer) (*layout.Layout, error) {
	return layout.Compile(d, layout.Options{})
}

// customs tells bindings and archives about the registered serializers.
func customs([]Serializer) bind.Customs { return func(*model.Serializer) *bind.Custom { return nil } }
