package preview

import (
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit/opaque"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/session"
	"github.com/repwright/repwright/preview/internal/store"
)

// Session plays and measures a design in the background, behind the editor's live views. Only the editor can steer
// one. Other programs get the same figures from [Simulate], [Why] and [WriteReport].
type Session struct{ liveControls }

type liveControls = opaque.Handle[insight.Controls]

// NewSession starts a session for the editor, which closes it.
func NewSession(extensions loopback.Extensions, onChange func()) *Session {
	return &Session{opaque.Hold[insight.Controls](session.New(extensions, store.DefaultLimits, onChange))}
}
