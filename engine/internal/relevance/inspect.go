package relevance

import (
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/unit"
)

// LingersUntil returns the tick on which an object stops lingering, or 0 if it does not linger.
func (c *Client) LingersUntil(o *world.Object) unit.Tick {
	if len(c.lingering) == 0 {
		return 0
	}
	return c.lingering[o]
}

// SupposeLingering makes an object of world.Suppose linger until a tick.
func (c *Client) SupposeLingering(o *world.Object, until unit.Tick) {
	o.Watchers = []world.Watcher{{Viewer: c.viewer, Relevant: true}}
	c.lingering[o] = until
}
