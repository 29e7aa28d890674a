package declare

import (
	"time"

	"github.com/repwright/repwright/internal/design/keys/limit"
)

// history reads how much of a class's past the server keeps.
func (l *loader) history(c *classDecl) time.Duration {
	span := c.settings.Duration("history")
	if span > limit.History {
		l.Errorf(c.settings.Raw("history"), "history may be at most %v", limit.History)
		return 0
	}
	return span
}
