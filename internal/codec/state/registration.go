package state

import (
	"fmt"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit/opaque"
)

// Registration is a serializer in Go, as custom types name it.
type Registration struct {
	Name    string
	Version int
	// SetUp prepares it for one custom type. The Layout is for compiling the types that it forwards to.
	SetUp func(l *Layout, t *model.Type) (CustomSteps, error)
}

// Serializer is engine.Serializer, for the packages below the engine.
type Serializer = opaque.Holder[Registration]

// OptionsOf returns the Options for a list of serializers.
func OptionsOf[S Serializer](serializers []S) Options {
	var o Options
	for _, s := range serializers {
		o.Serializers = append(o.Serializers, opaque.Of[Registration](s))
	}
	return o
}

// setUp returns the serializer of a custom type, or nil when none has its name. A wrong version is an error,
// since falling back to `like` would hide it until a handshake failed.
func (l *Layout) setUp(t *model.Type) (CustomSteps, error) {
	s := t.Serializer
	custom := l.customs[s]
	if custom != nil || l.StandsIn(s) {
		return custom, nil
	}
	var err error
	if l.other.Skipped == nil || l.other.Understands(s) {
		custom, err = l.setUpRegistered(t)
	}
	if l.other.Skipped != nil && (custom == nil || err != nil) {
		custom, err = l.other.Skipped(t), nil
		l.skipped[s] = true
	}
	l.customs[s] = custom
	return custom, err
}

func (l *Layout) setUpRegistered(t *model.Type) (CustomSteps, error) {
	s := t.Serializer
	var matches []Registration
	var others []int
	for _, r := range l.options.Serializers {
		if r.Name == s.Name && r.Version == s.Version {
			matches = append(matches, r)
		} else if r.Name == s.Name {
			others = append(others, r.Version)
		}
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("the schema asks for version %d, and the program has %v", s.Version, others)
	}
	if len(matches) > 1 {
		return nil, fmt.Errorf("version %d is registered twice", s.Version)
	}
	return matches[0].SetUp(l, t)
}
