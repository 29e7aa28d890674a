package scenario

import (
	"github.com/repwright/repwright/internal/design/keys"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/schema/internal/read"
)

// capture reads a scenario's `capture`, or returns nil if it has none.
func (l *loader) capture(scenario read.Settings) *model.Capture {
	n := scenario.Value("capture")
	if n == nil {
		return nil
	}
	for _, key := range []string{"clients", "objects", "events"} {
		if scenario.Value(key) != nil {
			l.Errorf(scenario.Key(key), "a scenario that plays a capture cannot have %s: the capture has its own", key)
		}
	}
	s := l.Settings(n, keys.Capture)
	s.Need("file", "a capture")
	c := &model.Capture{Pos: read.At(n), File: s.Text("file"), From: s.Duration("from"), Budget: s.OptionalBitRate("budget")}
	if s.Value("link") != nil {
		c.Link = new(model.Link{}.With(l.link(s.Raw("link"))))
	}
	return c
}
