package relevance

import (
	"slices"

	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Tracker keeps every client's relevant set up to date. A pair is decided again only when something that its
// answer rests on has changed, so the work follows what happens and not objects times clients.
type Tracker struct {
	world  *world.World
	pair   *world.Pair
	ranges ranges
	chain  []*world.Object
	leads  []lead // by object index
	batch  []*world.Object
	flips  []flip
	stamp  uint64

	unindexed []*world.Object // scratch for Prepare
}

// Client is the tracker's record of one viewer.
type Client struct {
	viewer    *world.Viewer
	lingering map[*world.Object]unit.Tick
	set       Set
	started   bool // something has been decided for it
}

// Set is a client's relevant objects.
type Set interface {
	// Reserve says how many are about to become relevant.
	Reserve(count int)
	// SetRelevant is told of an answer that differs from world.Object.RelevantTo, and must make the two agree.
	SetRelevant(o *world.Object, relevant bool, step trace.Step)
}

// flip is a new answer.
type flip struct {
	object   *world.Object
	relevant bool
	step     trace.Step
}

// NewTracker returns a tracker for a world that has no objects yet.
func NewTracker(w *world.World) *Tracker {
	return &Tracker{world: w, pair: w.NewPair(), ranges: newRanges(w)}
}

// NewClient starts a record.
func NewClient(v *world.Viewer, set Set) *Client {
	return &Client{viewer: v, lingering: map[*world.Object]unit.Tick{}, set: set}
}

// Prepare queues, on each viewer, the objects whose answer may have changed. It follows world.Commit.
func (t *Tracker) Prepare() {
	w := t.world
	for _, o := range w.Touched {
		t.queueEverywhere(o) // before new objects are placed, which announces them too
	}
	for _, o := range w.Arrived {
		t.ranges.add(o)
	}
	t.ranges.move(w.Moved)
	for _, v := range w.Viewers {
		w.Look(v)
		t.ranges.look(v)
		if v.Changed {
			t.queueEverything(v)
		}
	}
	clear(t.unindexed)
	t.unindexed = t.unindexed[:0]
	t.ranges.sweep()
}

func (t *Tracker) queueEverywhere(o *world.Object) {
	if !o.Class.Indexed {
		for _, v := range t.world.Viewers {
			if !v.Changed { // otherwise it is about to queue everything
				v.Queue = append(v.Queue, o)
			}
		}
		return
	}
	for _, watcher := range o.Watchers {
		watcher.Viewer.Queue = append(watcher.Viewer.Queue, o)
	}
	if o.Owner != nil {
		o.Owner.Queue = append(o.Owner.Queue, o)
	}
	t.ranges.announce(o)
}

func (t *Tracker) queueEverything(v *world.Viewer) {
	if len(t.unindexed) == 0 {
		t.listUnindexed()
	}
	v.Queue = append(v.Queue, t.unindexed...)
	t.ranges.survey(v)
}

// listUnindexed lists the objects that have to be tried on every client. They are oldest first, which is about their
// order in memory, and spares Update most of its sorting.
func (t *Tracker) listUnindexed() {
	for _, class := range t.world.Classes {
		for o := range class.Members {
			t.unindexed = append(t.unindexed, o)
		}
	}
	slices.SortFunc(t.unindexed, world.ByID)
}

// usualQueue is the room that a viewer's queue keeps.
const usualQueue = 64

// Update decides what Prepare queued for one client.
func (t *Tracker) Update(c *Client) {
	v := c.viewer
	if len(v.Queue) == 0 {
		return
	}
	t.stamp++
	t.batch = t.batch[:0]
	for _, o := range v.Queue {
		t.enlist(o, c)
	}
	for i := 0; i < len(t.batch); i++ { //nolint:intrange // the batch grows, so that followers' followers count too
		followers := t.batch[i].Followers
		if len(followers) > 0 {
			for follower := range followers {
				t.enlist(follower, c)
			}
		}
	}
	clear(v.Queue)
	v.Queue = v.Queue[:0]
	if !c.started && cap(v.Queue) > usualQueue { // it was made to hold all that the viewer has
		v.Queue = make([]*world.Object, 0, usualQueue)
	}
	c.started = true

	gained := 0
	t.flips = t.flips[:0]
	for _, o := range t.batch {
		verdict := t.decide(o, c, t.world.Tick)
		if verdict.Step == trace.StepLinger {
			c.lingering[o] = verdict.Until
		} else if verdict.Relevant && len(c.lingering) > 0 {
			delete(c.lingering, o)
		}
		if verdict.unsettled {
			v.Queue = append(v.Queue, o)
		}
		if verdict.Relevant != o.RelevantTo(v) {
			t.flips = append(t.flips, flip{o, verdict.Relevant, verdict.Step})
			if verdict.Relevant {
				gained++
			}
		}
	}
	// The order decides slots, and so bytes; it must not come from a map.
	slices.SortFunc(t.flips, func(a, b flip) int { return world.ByID(a.object, b.object) })
	c.set.Reserve(gained)
	for _, f := range t.flips {
		delete(c.lingering, f.object) // not sooner, or its followers would start the wait again
		c.set.SetRelevant(f.object, f.relevant, f.step)
	}
	clear(t.batch)
	clear(t.flips)
}

func (t *Tracker) enlist(o *world.Object, c *Client) {
	if o.Gone {
		delete(c.lingering, o)
	} else if o.Stamp != t.stamp {
		o.Stamp = t.stamp
		t.batch = append(t.batch, o)
	}
}

// Forget drops an object whose last tick has been decided.
func (t *Tracker) Forget(o *world.Object) { t.ranges.remove(o) }

// Leave drops a viewer, after world.Leave.
func (t *Tracker) Leave(v *world.Viewer) {
	t.ranges.look(v)
	v.Queue = nil
}
