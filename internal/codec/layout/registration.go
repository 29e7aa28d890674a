package layout

import (
	"fmt"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Registration is a serializer in Go, as custom types name it.
type Registration struct {
	Name    string
	Version int
	// SetUp prepares it for one custom type. The Layout is for compiling the types that it forwards to.
	SetUp func(l *Layout, t *model.Type) (*Custom, error)
}

// Custom is a serializer that is set up for one custom type. Its states are opaque here.
type Custom struct {
	// WriteValue quantizes a game value and writes it. It reports false if it had to write another in its place.
	WriteValue func(w *bitio.Writer, ctx *Context, v value.Value) bool
	Write      func(w *bitio.Writer, ctx *Context, state any)
	Read       func(r *bitio.Reader, ctx *Context) (state any)
	Dequantize func(state any) value.Value

	// The rest may be left out, the two for changes together.
	Same        func(state any, v value.Value) bool
	WriteChange func(w *bitio.Writer, ctx *Context, state, base any)
	ReadChange  func(r *bitio.Reader, ctx *Context, base any) (state any)
	MaxBits     unit.Bits // of a full value
	Binding     any       // for the engine: how the game's own values are applied and saved
}

// Handle lets engine.Serializer carry a Registration without exporting it: the type embeds a Handle under an
// unexported alias.
type Handle struct{ registration Registration }

// Hold wraps r.
func Hold(r Registration) Handle { return Handle{r} }

func (h Handle) held() Registration { return h.registration }

// Serializer is engine.Serializer, for the packages below the engine.
type Serializer interface{ held() Registration }

// OptionsOf returns the Options for a list of serializers.
func OptionsOf[S Serializer](serializers []S) Options {
	var o Options
	for _, s := range serializers {
		o.Serializers = append(o.Serializers, s.held())
	}
	return o
}

// setUp returns the serializer of a custom type, or nil when none has its name. A wrong version is an error,
// since falling back to `like` would hide it until a handshake failed.
func (l *Layout) setUp(t *model.Type) (*Custom, error) {
	s := t.Serializer
	if custom := l.customs[s]; custom != nil || l.StandsIn(s) {
		return custom, nil
	}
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
	custom, err := matches[0].SetUp(l, t)
	l.customs[s] = custom
	return custom, err
}
