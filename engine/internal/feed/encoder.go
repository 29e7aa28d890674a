package feed

import (
	"github.com/repwright/repwright/engine/internal/condition"
	"github.com/repwright/repwright/engine/internal/estimate"
	"github.com/repwright/repwright/engine/internal/wire"
	"github.com/repwright/repwright/engine/internal/world"
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// maxVariants bounds the search for an object's encoding. Clients with yet other baselines get their own.
const maxVariants = 8

// recipe is everything that an object's bits on a tick depend on.
type recipe struct {
	protocol *wire.Protocol
	now      held
	baselines
	pin     *pin              // holds base, where the history does not
	picture *estimate.Picture // holds every state, for a client that has its own
}

// encoding is an object's state coded for one recipe.
type encoding struct {
	recipe     recipe
	from, bits unit.Bits
	spans      [2]int32 // its range of the arena's
	next       int32    // another of the same object, or -1
	depth      uint8    // how many baselines it uses
	plain      bool     // the client can infer the depth, the fields, their grains and its standing
	detail     trace.Detail
}

// encoder codes each object once a tick for each recipe, and keeps the bits for the other clients that share it.
type encoder struct {
	world     *world.World
	second    *wire.Protocol
	context   *wire1.Context
	arena     bitio.Writer
	encodings []encoding
	heads     []head // by object index
	stamp     uint32
	keep      unit.Tick // the history that would have spared a miss

	// Survey, if not nil, is given every state that is coded.
	Survey *wire2.Survey

	now     state.Held
	held    [wire1.MaxDepth]state.Held
	from    [wire1.MaxDepth]*state.Held
	scratch [3]state.FieldSet // for the fields of now, of the prior, and of the other baselines
	grains  []state.Grain     // scratch
	flat    flatCoder
}

// head starts an object's list of encodings, if its stamp is this tick's.
type head struct {
	stamp uint32
	first int32
}

func (e *encoder) head(index uint32) *head {
	h := &e.heads[index]
	if h.stamp != e.stamp {
		*h = head{e.stamp, -1}
	}
	return h
}

func newEncoder(w *world.World, second *wire.Protocol) encoder {
	e := encoder{world: w, second: second, context: wire1.ContextOf(new(state.Context))}
	e.flat.flats = second.Coders.NewFlats()
	fields := 0
	for _, c := range w.Classes {
		fields = max(fields, len(c.Model.Fields))
	}
	for i := range e.scratch {
		e.scratch[i] = state.NewFieldSet(fields)
	}
	return e
}

func (e *encoder) startTick() {
	e.arena.Reset()
	e.encodings = e.encodings[:0]
	e.stamp++
	if e.stamp == 0 {
		clear(e.heads)
		e.stamp = 1
	}
	more := e.world.Indexes() - len(e.heads)
	if more > 0 {
		e.heads = append(e.heads, make([]head, more)...)
	}
}

// encode returns the index of the encoding for a recipe.
func (e *encoder) encode(o *world.Object, rc *recipe) int32 {
	if rc.picture != nil { // no other client can share it
		return e.add(o, rc, -1)
	}
	h := e.head(o.Index)
	for i, tries := h.first, 0; i >= 0 && tries < maxVariants; tries++ {
		known := &e.encodings[i]
		if known.recipe == *rc && known.detail == e.arena.Detail {
			return i
		}
		i = known.next
	}
	h.first = e.add(o, rc, h.first)
	return h.first
}

// add makes an encoding, and returns its index.
func (e *encoder) add(o *world.Object, rc *recipe, next int32) int32 {
	index := int32(len(e.encodings))
	e.encodings = append(e.encodings, encoding{})
	made := &e.encodings[index]
	made.recipe, made.next, made.detail = *rc, next, e.arena.Detail
	e.write(o, made)
	return index
}

func (e *encoder) write(o *world.Object, made *encoding) {
	rc := &made.recipe
	e.arena.Object = o.ID
	made.from, made.spans[0] = e.arena.Len(), int32(len(e.arena.Spans()))
	depth, complete := e.writeState(&e.arena, o, rc)
	made.depth, made.plain = depth, complete && rc.now.due == rc.base.due && !rc.protocol.MarksTeleport(rc.base.tick, o.Teleported)
	if made.plain && rc.picture != nil {
		made.plain = rc.picture.KeepsGrains(rc.base.tick)
	}
	made.bits, made.spans[1] = e.arena.Len()-made.from, int32(len(e.arena.Spans()))
}

// writeState writes an object's state, and returns how many baselines it used. complete is as for recall.
func (e *encoder) writeState(w *bitio.Writer, o *world.Object, rc *recipe) (depth uint8, complete bool) {
	depth, written := e.writeFlat(w, o, rc)
	if written {
		return depth, depth > 0
	}
	from, complete := e.recall(o, rc)
	rc.protocol.Class(o.Class.Class).Write(w, e.context, &e.now, from)
	if e.Survey != nil {
		e.Survey.Add(o.Class.Class, &e.now, from)
	}
	return uint8(len(from)), complete
}

// recall sets e.now, and returns the states of a recipe's baselines, as far back as the object's history reaches.
// complete reports that it has a baseline and reaches them all.
func (e *encoder) recall(o *world.Object, rc *recipe) (from wire1.Baselines, complete bool) {
	conditions := o.Class.Conditions
	e.now.Grains = e.grainsOf(rc)
	if rc.picture == nil {
		o.History.Newest(&e.now.State)
	} else {
		e.now.State = rc.picture.Drafted()
	}
	e.now.Tick, e.now.Fields = rc.now.tick, conditions.Fields(rc.now.due, e.scratch[0])
	if rc.base.tick < 0 {
		return nil, false
	}
	tick, fields := rc.base.tick, conditions.Fields(rc.base.due, e.scratch[2])
	for depth := range e.held {
		h := &e.held[depth]
		if !e.fetch(o, rc, tick, h) {
			return e.from[:depth], false
		}
		h.Tick, h.Fields, e.from[depth] = tick, fields, h
		if depth == 1 && rc.priorDue != rc.base.due {
			h.Fields = conditions.Fields(rc.priorDue, e.scratch[1])
		}
		if depth == len(rc.gaps) || rc.gaps[depth] == 0 {
			return e.from[:depth+1], true
		}
		tick -= unit.Tick(rc.gaps[depth])
	}
	return e.from[:], true
}

// grainsOf returns the grains of a recipe's new state, valid until the next call.
func (e *encoder) grainsOf(rc *recipe) []state.Grain {
	if rc.picture == nil {
		return nil
	}
	e.grains = rc.picture.DraftedGrains(e.grains[:0])
	return e.grains
}

// fetch points h at one of a recipe's baselines, if that is still kept.
func (e *encoder) fetch(o *world.Object, rc *recipe, tick unit.Tick, h *state.Held) bool {
	switch {
	case rc.picture != nil:
		var kept bool
		h.State, kept = rc.picture.At(tick)
		return kept
	case rc.pin != nil && tick == rc.base.tick:
		h.State = rc.pin.state
	case !o.History.At(tick, &h.State):
		e.keep = max(e.keep, e.world.Tick-tick)
		return false
	}
	return true
}

// copyState writes an encoding's bits.
func (e *encoder) copyState(w *bitio.Writer, enc *encoding) {
	w.CopyTraced(&e.arena, enc.from, enc.bits, e.arena.Spans()[enc.spans[0]:enc.spans[1]])
}

// writeSpawn writes a spawn record from its class on.
func (e *encoder) writeSpawn(w *bitio.Writer, o *world.Object, enc *encoding) {
	w.Begin(trace.Spawns)
	enc.recipe.protocol.WriteClass(w, o.Class.Class)
	w.End()
	e.writeDue(w, o, enc)
}

// writeRestated writes a restated update from its depth on.
func (e *encoder) writeRestated(w *bitio.Writer, o *world.Object, enc *encoding) {
	w.Begin(trace.Masks)
	rc := &enc.recipe
	if rc.protocol.MarksTeleport(rc.base.tick, o.Teleported) {
		rc.protocol.WriteTeleport(w, rc.now.tick-o.Teleported)
	}
	w.Bits(uint64(enc.depth), enc.recipe.protocol.DepthBits)
	w.Part(trace.BaselineDepth, int64(enc.depth))
	w.End()
	e.writeDue(w, o, enc)
}

func (e *encoder) writeDue(w *bitio.Writer, o *world.Object, enc *encoding) {
	rc := &enc.recipe
	fields := o.Class.Conditions.Fields(rc.now.due, e.scratch[0])
	w.Begin(trace.Masks)
	wire.WriteDue(w, o.Class.Class, standingOf(rc.now.due), fields)
	rc.protocol.WriteGrains(w, o.Class.Class, fields, &state.Held{Grains: e.grainsOf(rc)})
	w.Part(trace.DueFields, 0)
	w.End()
	e.copyState(w, enc)
}

func standingOf(due condition.Due) wire.Standing {
	return wire.Standing{Owner: due&condition.Owner != 0, Autonomous: due&condition.Autonomous != 0}
}
