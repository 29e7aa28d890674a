package insight

import (
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
)

// Survey is what was measured over a stretch of a run, for one client or for all. Settling is left out.
type Survey struct {
	Design    *model.Design
	Scenario  string
	Seed      int64
	Transport model.Transport
	Client    string // "" when it covers all
	Covered   int    // how many clients that is; rates are their mean

	From, Measured unit.Tick // the stretch
	Ticks          unit.Tick // of the whole run
	Finished       bool
	Converged      bool

	Entries   []Entry
	Tallies   []Tally // by entry
	WireBytes int64   // towards the covered clients, with the transport's headers
	Buckets   []Bucket
	Clients   []ClientTotal // those covered; every client, in a survey of the whole run
	Classes   []ClassQuality
	Overall   Fidelity     // of all classes together
	Waits     []Wait       // the longest of each object, longest first
	Objects   []ObjectCost // costliest first; nil unless Focus.ByObject asked for it

	Hints []Hint // of the whole run and every client, whatever the survey covers
}

// Seconds returns the length of the stretch, or of one tick if it is empty.
func (s *Survey) Seconds() float64 { return Seconds(s.Design, max(s.Measured-s.From, 1)) }

// WireKbps returns the mean kbit/s to a covered client, with the transport's headers.
func (s *Survey) WireKbps() float64 {
	return float64(s.WireBytes) * 8 / 1000 / s.Seconds() / float64(max(s.Covered, 1))
}

// EgressKbps returns the sum over Clients of the same.
func (s *Survey) EgressKbps() (kbps float64) {
	for _, c := range s.Clients {
		kbps += c.WireKbps
	}
	return kbps
}

// ObjectCost is what one object took towards the covered clients.
type ObjectCost struct {
	Name    string
	Class   Series
	Bits    unit.Bits // with its addressing, masks and calls
	Updates int64     // packets that it was in
	Kbps    float64   // to the mean client
}

// EntryKind is what a line of the costs stands for.
type EntryKind uint8

// The kinds of entry.
const (
	DirectionEntry EntryKind = iota
	ClassEntry
	FieldEntry
	CallEntry
	MemberEntry
	OverheadEntry // all of it, or one kind
)

// String returns the kind's name in a CSV file.
func (k EntryKind) String() string {
	return [...]string{"total", "class", "field", "call", "member", "overhead"}[k]
}

// The first two of Survey.Entries, which have no parent.
const (
	DownEntry = iota
	UpEntry
)

// Entry is something that bits are spent on.
type Entry struct {
	Kind          EntryKind
	Name          string
	Path          string // "Pawn.shot.hit"; it is unique within its direction
	Parent        int    // an earlier entry; -1 for none
	Up            bool
	Class, Member string // the class, and the field or call, that it is or lies in
	Series        Series
	Degrees       bool // its error is an angle
	Unexercised   bool // the whole run never changed this field, or never made this call
	Estimate      bool // a `like` type stands in for its serializer
}

// Tally sums what an entry's own spans cost, and what quantizing did to its values.
type Tally struct {
	Count             int64
	Bits, Least, Most unit.Bits
	Error             Spread
}

// Add takes in another tally.
func (t *Tally) Add(o Tally) {
	if t.Count == 0 || o.Count > 0 && o.Least < t.Least {
		t.Least = o.Least
	}
	t.Count, t.Bits, t.Most = t.Count+o.Count, t.Bits+o.Bits, max(t.Most, o.Most)
	t.Error.Merge(o.Error)
}

// Spread sums samples that are not negative.
type Spread struct {
	Samples    int64
	Sum, Worst float64
}

// Add takes in a sample, and reports whether it is the worst so far.
func (s *Spread) Add(v float64) bool {
	worst := v > s.Worst
	s.Merge(Spread{1, v, v})
	return worst
}

// Merge takes in other samples.
func (s *Spread) Merge(o Spread) {
	s.Samples, s.Sum, s.Worst = s.Samples+o.Samples, s.Sum+o.Sum, max(s.Worst, o.Worst)
}

// Mean returns the mean, or 0 with no samples.
func (s Spread) Mean() float64 { return s.Sum / float64(max(s.Samples, 1)) }

// ClientTotal is one client's traffic.
type ClientTotal struct {
	Name               string
	BytesDown, BytesUp int64
	Packets, Lost      int64   // towards it
	Kbps, Peak, Budget float64 // the mean, the busiest second, and the last budget, in kbit/s
	WireKbps           float64 // Kbps with the transport's headers
	DroppedCalls       int64
	LongestWait        float64 // seconds
	Fidelity
}

// Moment is an object and a client on a tick: somewhere to look.
type Moment struct {
	Object, Client string
	Tick           unit.Tick
}

// ClassQuality is how closely the clients follow the objects of a class.
type ClassQuality struct {
	Class  string
	Series Series
	Fidelity
	StaleAt, DriftAt Moment // of the worst
}

// Wait is a time that an object spent in a client's queue. Its Moment is the last tick of that.
type Wait struct {
	Moment
	Class   Series
	Seconds float64
}

// HintKind is something that deserves a look.
type HintKind uint8

// The kinds of hint.
const (
	Altered HintKind = iota // a value is clamped, cut short or not a number
	OverBudget
	LongWait
	Flicker
	UnusedRange
	DroppedCalls
	Burst
	NeverSent    // a field changes, and no client gets it
	ShortHistory // a shot was judged at a later moment than its shooter saw
	Mispredicted
	NoMatch // between a capture and the design
)

// String returns the kind's heading.
func (k HintKind) String() string {
	return [...]string{
		"Value altered", "Over budget", "Long wait", "Flicker", "Range mostly unused", "Calls dropped", "Burst", "Never sent",
		"History too short", "Predictions corrected", "No match",
	}[k]
}

// Hint is a finding, and where to look for its cause. A Moment with no client is no moment.
type Hint struct {
	Kind          HintKind
	Text          string
	Class, Member string
	Moment
	Range Range // to measure, if the cause is a stretch of time
	View  View
}
