package feed

import "github.com/repwright/repwright/engine/internal/world"

// replicaBytes is about the memory of a replica and its watcher.
const replicaBytes = 160

// census counts the objects that a feed holds. An object that has ended stays in memory for as long as any client
// is owed its last state, so a slow client could make the server keep any number of them.
type census struct {
	living, ended int
	mostLiving    int // at the end of any tick
	endedBytes    int
}

func (c *census) end(o *world.Object) {
	c.living--
	c.ended++
	c.endedBytes += int(o.EndedBytes) + replicaBytes
}

func (c *census) release(o *world.Object) {
	if !o.Gone {
		c.living--
		return
	}
	c.ended--
	c.endedBytes -= int(o.EndedBytes) + replicaBytes
}

// backlogBytes returns the memory of the ended objects that count against the client. A game may end at once all
// that a client has, so as many as it has ever had alive are left out.
func (c *census) backlogBytes() int {
	if c.ended <= c.mostLiving {
		return 0
	}
	return c.endedBytes / c.ended * (c.ended - c.mostLiving)
}
