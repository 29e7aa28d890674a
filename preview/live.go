package preview

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/insight"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/session"
	"github.com/repwright/repwright/schema"
)

// SessionOptions configure a Session.
type SessionOptions struct {
	Extensions loopback.Extensions
	// OnChange runs on the session's own goroutine whenever it has something new to show. It must not block.
	OnChange func()
}

// Session plays and measures a design in the background while it is edited. It is what the editor's live views
// show. Any goroutine may use it.
type Session struct {
	liveControls
	session *session.Session
}

type liveControls = insight.Handle

// NewSession starts a session that has nothing to play yet. Close it when done.
func NewSession(o SessionOptions) *Session {
	if o.OnChange == nil {
		o.OnChange = func() {}
	}
	s := session.New(o.Extensions, o.OnChange)
	return &Session{insight.Hold(s), s}
}

// Load plays a design in place of the last one, with the same scenario, seed and time. It returns at once.
func (s *Session) Load(design *schema.Schema) { s.session.Load(design) }

// OpenRecording plays a file that a recorder wrote, until the next Load.
func (s *Session) OpenRecording(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	recording, err := record.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	s.session.LoadRecording(filepath.Base(path), recording)
	return nil
}

// Close stops the session, and waits for its goroutines.
func (s *Session) Close() { s.session.Close() }
