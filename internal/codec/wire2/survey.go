package wire2

import (
	"sync"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Survey collects samples of what a server writes, for package fit. It reads each update back with coders of its
// own, so it sees what a client sees, and none of the ways that a writer tries and drops.
type Survey struct {
	Sites []*Surveyed // in the design's order

	mutex  sync.Mutex
	schema *Schema
	ctx    *wire1.Context
	tick   unit.Tick
	writer bitio.Writer
	reader bitio.Reader
	bytes  []byte
}

// Surveyed is the samples of one class, struct or number: whatever one `fitted` entry is for.
type Surveyed struct {
	Name   string
	Holder state.Holder
	Type   *model.Type // of a number

	Lanes   []*Samples
	Floats  []*FloatSamples
	Masks   []*MaskSamples
	Entries int // of each mask
}

// Sample is one change of a lane.
type Sample struct {
	Motion
	Base, Value int64
	Switches    bool // it was the SwitchSymbol, so it has no value
}

// Bits returns what a sample takes under some rules, which may be nil. unused is as in Samples.
func (s *Sample) Bits(rules *Rules, unused uint, wholeBits unit.Bits) unit.Bits {
	l := lane{unused: unused}
	l.model[s.Regime] = rules
	if !s.Switches {
		return unit.Bits(l.cheapest(&s.Motion, s.Base, s.Value, uint(wholeBits)).bits)
	}
	t := rules.table(&s.Motion)
	if t == nil {
		return wholeBits
	}
	return unit.Bits(t.length(SwitchSymbol))
}

// Moved returns how far the value is from its baseline.
func (s *Sample) Moved(unused uint) int64 { return difference(s.Value, s.Base, unused) }

// Samples is those of a lane of integers.
type Samples struct {
	Reservoir[Sample]
	Lane     *state.Lane
	Defaults *Model
	Unused   uint           // the top bits that its differences drop
	Seen     model.IntRange // its least and greatest value, the default included
	Writes   int64          // its changes and its full values
	Moves    int64          // the changes in which it differed from its baseline
}

func (s *Samples) add(sample Sample) {
	if !sample.Switches {
		s.see(sample.Value)
	}
	if sample.Value != sample.Base && sample.Regime != Fresh {
		s.Moves++
	}
	s.Reservoir.add(sample)
}

func (s *Samples) see(v int64) {
	s.Seen = model.IntRange{Lo: min(s.Seen.Lo, v), Hi: max(s.Seen.Hi, v)}
	s.Writes++
}

// FloatSample is one change of a float. What it is to the float's coders depends on the grid.
type FloatSample struct {
	Word int64
	pace pace
	past series
}

// FloatSamples is those of a lane of IEEE floats.
type FloatSamples struct {
	Reservoir[FloatSample]
	Lane            *state.Lane
	Patterns, Steps *Model // the defaults
}

// Under returns a change as the coder of the expected view sees it, and as the other does if it switches.
func (s *FloatSample) Under(v *FloatViews) (expected, other Sample, expectedOnGrid bool) {
	expectedOnGrid = v.OnGrid(s.past[0])
	expected.Base = v.measure(&expected.Motion, &s.pace, s.past, expectedOnGrid)
	expected.Value, expected.Switches = v.view(s.Word, expectedOnGrid), v.OnGrid(s.Word) != expectedOnGrid
	if expected.Switches {
		other.Base = v.measure(&other.Motion, &s.pace, s.past, !expectedOnGrid)
		other.Value = v.view(s.Word, !expectedOnGrid)
	}
	return expected, other, expectedOnGrid
}

// MaskSamples is the flags of each use of a mask.
type MaskSamples struct {
	Reservoir[[]uint8]
	fresh bool
}

// Bits returns about what some of the samples take under a fitted mask, or under the default if that is nil.
func (s *MaskSamples) Bits(samples [][]uint8, fitted *FittedMask) unit.Bits {
	var w bitio.Writer
	m := newMask(len(samples[0]), fitted, s.fresh)
	for _, flags := range samples {
		m.write(&w, flags, !s.fresh)
	}
	return w.Len()
}

// NewSurvey returns an empty survey. It ignores the design's own `fitted` entries.
func NewSurvey(l *state.Layout) (*Survey, error) {
	s := &Survey{ctx: wire1.ContextOf(new(state.Context))}
	var err error
	s.schema, err = compile(l, Options{}, s)
	return s, err
}

// Add takes in one update. Several goroutines may call it at once.
func (s *Survey) Add(class *state.Class, now *state.Held, from wire1.Baselines) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	coder := s.schema.Classes[class.Model.Index]
	s.tick = now.Tick
	s.writer.Reset()
	coder.Write(&s.writer, s.ctx, now, from)
	read := state.Held{State: s.ctx.PushState(class.Size), Fields: now.Fields, Tick: now.Tick, Grains: now.Grains}
	coder.Read(s.written(), s.ctx, &read, from)
	s.ctx.PopState(read.State)
}

// AddCall takes in the arguments of one call.
func (s *Survey) AddCall(class *state.Class, call *model.Call, args []value.Value) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	coder := s.schema.Classes[class.Model.Index]
	s.writer.Reset()
	coder.WriteCall(&s.writer, s.ctx, call, args)
	coder.ReadCall(s.written(), s.ctx, call)
}

// written returns a reader of what was just written.
func (s *Survey) written() *bitio.Reader {
	s.bytes = s.writer.AppendBytes(s.bytes[:0])
	s.reader.Reset(s.bytes)
	return &s.reader
}

func (s *Survey) watchLanes(at *state.Site, lanes []lane) {
	if s == nil {
		return
	}
	site := &Surveyed{Name: at.Name, Holder: at.Holder, Type: at.Type}
	for i := range lanes {
		l := &lanes[i]
		l.samples = &Samples{Lane: l.Lane, Defaults: &l.model, Unused: l.unused, Seen: model.IntRange{Lo: l.Default, Hi: l.Default}}
		l.samples.clock = &s.tick
		site.Lanes = append(site.Lanes, l.samples)
	}
	s.Sites = append(s.Sites, site)
}

func (s *Survey) watchFloats(at *state.Site, lanes []floatLane) {
	if s == nil {
		return
	}
	site := &Surveyed{Name: at.Name, Holder: at.Holder, Type: at.Type}
	for i := range lanes {
		l := &lanes[i]
		l.samples = &FloatSamples{Lane: l.patterns.Lane, Patterns: &l.patterns.model, Steps: &l.steps.model}
		l.samples.clock = &s.tick
		site.Floats = append(site.Floats, l.samples)
	}
	s.Sites = append(s.Sites, site)
}

func (s *Survey) watchMasks(name string, holder state.Holder, entries int, masks ...*mask) {
	if s == nil {
		return
	}
	site := &Surveyed{Name: name, Holder: holder, Entries: entries}
	for _, m := range masks {
		m.samples = &MaskSamples{fresh: m.fresh}
		m.samples.clock = &s.tick
		site.Masks = append(site.Masks, m.samples)
	}
	s.Sites = append(s.Sites, site)
}

// Surveyor is the dynamic side of an engine.Server, as the tuner uses it.
type Surveyor interface{ Survey() (*Survey, error) }

// Total returns how many samples the site was given.
func (s *Surveyed) Total() (total int64) {
	for _, lane := range s.Lanes {
		total += lane.Total
	}
	for _, lane := range s.Floats {
		total += lane.Total
	}
	for _, mask := range s.Masks {
		total += mask.Total
	}
	return total
}
