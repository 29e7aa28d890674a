package measure

import (
	"maps"
	"slices"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/quality"
)

// errorSamples is how many objects of each class are measured on a tick, so that a rare class is not lost in a crowd.
const errorSamples = 12

// Auditor watches the server's side of a whole run for what a Book cannot see, and raises the hints.
type Auditor struct {
	book                        *Book
	rounding                    rounding
	flickers                    map[flickerKey]*flicker
	called                      map[string]bool // by "Class.Call"
	shortHistories, corrections misses
	counts                      []int // by class, while sampling
	passed                      []int
}

type flickerKey struct {
	client int
	object unit.ObjectID
}

// NewAuditor starts on the book of a whole run.
func NewAuditor(b *Book) *Auditor {
	return &Auditor{
		book: b, rounding: rounding{ledger: b.ledger, tallies: b.errors, fields: map[*model.Class][]*account{}},
		flickers: map[flickerKey]*flicker{}, called: map[string]bool{},
		counts: make([]int, len(b.design.Classes)), passed: make([]int, len(b.design.Classes)),
	}
}

// Written measures what quantizing did to a few of the objects that the game wrote on a tick.
func (a *Auditor) Written(tick unit.Tick, objects []*quality.Object) {
	clear(a.counts)
	clear(a.passed)
	for _, o := range objects {
		a.counts[o.Class.Index]++
	}
	for _, o := range objects {
		class := o.Class.Index
		a.passed[class]++
		if (a.passed[class]+int(tick))%(a.counts[class]/(errorSamples+1)+1) == 0 {
			a.rounding.sample(o.Object, o.State())
		}
	}
	if len(a.flickers) > 0 && tick%a.flickerTicks() == 0 {
		maps.DeleteFunc(a.flickers, func(_ flickerKey, f *flicker) bool {
			return f.returns.ticks < flickerReturns && tick-f.seen > forgetFlickers*a.flickerTicks()
		})
	}
}

func (a *Auditor) flickerTicks() unit.Tick { return unit.Tick(flickerSeconds * a.book.design.TickRate) }

// Relevance takes in that an object began or ceased to be relevant to a client.
func (a *Auditor) Relevance(tick unit.Tick, c *stage.Client, id unit.ObjectID, relevant bool, step trace.Step) {
	key := flickerKey{c.Index, id}
	f := a.flickers[key]
	switch {
	case relevant && f != nil:
		if tick-f.seen <= a.flickerTicks() {
			f.returns.add(tick)
		}
	case relevant || step == trace.StepGone:
	case f == nil:
		a.flickers[key] = &flicker{seen: tick, step: step}
	default:
		f.seen, f.step = tick, step
	}
}

// Called takes in that a call was made.
func (a *Auditor) Called(class *model.Class, call *model.Call) {
	a.called[class.Name+"."+call.Name] = true
}

// Findings is what an Auditor adds to any survey of its run.
type Findings struct {
	hints       []insight.Hint
	unexercised []string
}

// Findings returns what has been found up to a tick.
func (a *Auditor) Findings(to unit.Tick, run stage.Run, tracker *quality.Tracker) Findings {
	_, server := run.Server()
	unexercised := tracker.NeverExercised(func(call string) bool { return a.called[call] })
	return Findings{unexercised: unexercised, hints: slices.Concat(
		unmatchedHints(run.Playback()), a.alteredHints(server.Warnings()), a.dropHints(run.DroppedCalls()), a.neverSentHints(unexercised),
		a.missHints(), a.budgetHints(), a.waitHints(), a.burstHints(to), a.flickerHints(), a.rangeHints(),
	)}
}

// AddTo completes a survey.
func (f Findings) AddTo(s *insight.Survey) {
	s.Hints = f.hints
	unexercised := map[string]bool{}
	for _, name := range f.unexercised {
		unexercised[name] = true
	}
	for i, e := range s.Entries {
		s.Entries[i].Unexercised = (e.Kind == insight.FieldEntry || e.Kind == insight.CallEntry) && unexercised[e.Path]
	}
}
