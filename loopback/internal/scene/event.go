package scene

import (
	"slices"
	"strconv"
	"time"

	"github.com/repwright/repwright/internal/design/model"
)

// event is an entry of `events` being played.
type event struct {
	*model.Event
	set, args []setter
	index     int // in the file
	next      time.Duration
}

func (w *World) addEvent(entry *model.Event, index int) {
	name := strconv.Itoa(index)
	w.planEvent(&event{
		Event: entry, index: index, next: entry.At,
		set: w.setters(entry.Set, "event", name), args: w.setters(entry.Args, "args", name),
	})
}

func (w *World) planEvent(e *event) {
	tick := w.Rate.First(e.next)
	w.events[tick] = append(w.events[tick], e)
}

// runEvents runs the events that are due, in the file's order.
func (w *World) runEvents() {
	due := w.events[w.tick]
	delete(w.events, w.tick)
	slices.SortFunc(due, func(a, b *event) int { return a.index - b.index })
	for _, e := range due {
		w.runDue(e)
	}
}

// runDue runs an event once for each of its times that has come, and plans its next.
func (w *World) runDue(e *event) {
	for w.Rate.First(e.next) <= w.tick {
		if e.Client != nil {
			for _, p := range w.placesOf(e.Client) {
				w.changeClient(e, p)
			}
		}
		if e.Object != nil {
			w.actOn(e, w.slotsOf(e.Object))
		}
		e.next += e.Every
		if e.Every == 0 || e.Until != 0 && e.next >= e.Until {
			return
		}
	}
	w.planEvent(e)
}

func (w *World) changeClient(e *event, p *Place) {
	if w.assign(p.subject(), p.Values, e.set) {
		w.applyValues(p)
	}
	if e.Link != nil {
		p.Link = p.Link.With(e.Link)
	}
	if e.Budget != nil {
		w.SetBudget(p, *e.Budget)
	}
	if e.Rate != nil {
		p.Rate = *e.Rate
		if p.Present() {
			p.Conn.SetRate(p.Rate)
		}
	}
	if e.SetViews {
		w.SetViews(p, w.viewsFor(e.Views, p.member))
	}
}

func (w *World) actOn(e *event, slots []*slot) {
	for _, s := range slots {
		if s.alive() {
			w.changeObject(e, s)
		}
	}
	w.flush()
	w.pairs(slots, e.Show, func(s *slot, p *Place) { w.setOverride(s, p, true) })
	w.pairs(slots, e.Hide, func(s *slot, p *Place) { w.setOverride(s, p, false) })
	w.pairs(slots, e.Reset, w.resetOverride)
	w.pairs(slots, e.From, func(s *slot, p *Place) { w.callServer(e, s, p) })
	for _, s := range slots {
		if s.alive() && e.Call != nil && e.From == nil {
			w.callClients(e, s)
		}
		if s.alive() && (e.TearOff || e.Destroy) {
			w.end(s, e.TearOff)
			w.planRespawn(s, w.Rate.Time(w.tick), w.tick+1)
		}
	}
}

func (w *World) changeObject(e *event, s *slot) {
	if w.assign(objectSubject(s), s.object.Values, e.set) {
		w.touch(s)
	}
	if e.Owner != nil || e.Disown {
		w.setOwner(s, w.ownerFor(e.Owner, s), e.Pos)
	}
	if e.Priority != nil {
		w.timed(func() { s.object.Engine.SetPriority(*e.Priority) })
	}
}

// pairs visits the i-th object with the i-th client, wrapping round the shorter list. Clients may be nil.
func (w *World) pairs(slots []*slot, clients *model.Who, visit func(*slot, *Place)) {
	if clients == nil {
		return
	}
	places := w.placesOf(clients)
	if len(places) == 0 || len(slots) == 0 {
		return
	}
	for i := range max(len(slots), len(places)) {
		visit(partner(slots, i), partner(places, i))
	}
}
