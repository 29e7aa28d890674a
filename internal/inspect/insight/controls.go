// Package insight holds what a live session tells the window, and what the window can ask of it.
// Every record is immutable once published, so any goroutine may read it for as long as it likes.
package insight

import (
	"context"
	"io"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/internal/unit/opaque"
	"github.com/repwright/repwright/schema"
)

// Controls steers a live session. Any goroutine may call its methods. Except for OpenRecording, Names, WriteReport
// and Close they return at once, and their effects show in later snapshots.
type Controls interface {
	// Load plays a design in place of the last one, with the same scenario, seed, time and changes.
	Load(*schema.Schema)
	// OpenRecording plays a file that a recorder wrote, until the next Load.
	OpenRecording(path string) error
	// OpenCapture plays a capture under the design, in place of its scenario, until SetScenario or Reset. With
	// follow, the file is still being written, and a playing cursor stays at its end. The path "" closes it.
	OpenCapture(path string, follow bool)
	// Close stops the session, and waits for its goroutines.
	Close()

	// Snapshot returns the latest snapshot, which is never nil.
	Snapshot() *Snapshot
	// Idle reports whether Snapshot reflects everything asked so far, with all measuring finished.
	Idle() bool
	// Names returns the objects and the clients that the run has had so far.
	Names() *Names
	// Watch says what the user is looking at.
	Watch(Focus)

	// Play starts or stops the clock. At its end a playing scenario starts over.
	Play(playing bool)
	// SetSpeed sets how many of the scenario's seconds pass in a real one.
	SetSpeed(speed float64)
	// Seek moves the cursor to a tick.
	Seek(unit.Tick)
	// Step pauses, and moves the cursor by some ticks, either way.
	Step(by unit.Tick)
	// SkipTo plays a capture from the cursor on, as a run of its own, or with false from its start again.
	SkipTo(cursor bool)
	// SeekPacket pauses at the next or the previous tick on which one of the chosen client's packets holds the
	// field, call or object in focus. If there is none, it sets State.Notice.
	SeekPacket(forward bool)

	// SetScenario starts another scenario; "" is the first.
	SetScenario(name string)
	// SetUDP chooses between real sockets and memory.
	SetUDP(udp bool)
	// Change alters the run from the next tick on, and plays that tick if the run is paused.
	Change(Change)
	// ClearChanges goes back to the scenario as written.
	ClearChanges()
	// Pin makes the design and the changes as they are now the baseline, or drops the baseline.
	Pin(pinned bool)
	// PinDesign makes another version of the design the baseline, under a name.
	PinDesign(name string, s *schema.Schema)
	// Reset stops, and forgets the design, the scenario, the cursor and the baseline.
	Reset()

	// WriteReport measures the run as it stands for all clients, and writes the page. It calls progress, which
	// may be nil, on the caller's goroutine.
	WriteReport(ctx context.Context, w io.Writer, progress func(done, total int)) error
}

// Of returns the Controls of a *preview.Session.
func Of(session opaque.Holder[Controls]) Controls { return opaque.Of(session) }

// View is one of the window's views.
type View uint8

// The views.
const (
	NoView View = iota
	WorldView
	CostsView
	PrioritiesView
	RelevanceView
	PacketsView
	HistoryView
	CallsView
	ClientsView
)

// Span is the stretch of a run that the views measure.
type Span uint8

// The spans.
const (
	WholeRun Span = iota
	UpToCursor
	AtCursor // the second that holds the cursor
	InRange  // Focus.Range
)

// Range is the ticks from one up to but not including another.
type Range struct{ From, To unit.Tick }

// Empty reports whether the range has no ticks.
func (r Range) Empty() bool { return r.To <= r.From }

// Within returns the part of the range that lies in another.
func (r Range) Within(o Range) Range {
	from := min(max(r.From, o.From), o.To)
	return Range{from, max(min(r.To, o.To), from)}
}

// Focus is what the user is looking at. The session gathers only what that needs.
type Focus struct {
	View   View
	Client string // "" or an unknown name means the first
	Object string // by its name in the scenario, which outlasts edits and respawns
	Class  string
	Member string // a field or a call of Class

	SideBySide bool // the world has a pane for each of several clients
	AllClients bool // the survey covers every client
	ByObject   bool // the costs are listed by object too
	Span       Span
	Range      Range
	Zoom       Range // that the timeline shows; empty for the whole run

	Packet    PacketID
	HasPacket bool // otherwise the newest is opened

	Rows  Rows
	Calls CallFilter
}

// Rows chooses the objects of the relevance matrix.
type Rows struct {
	First, Count int
	Class        string // "" for all
	RelevantOnly bool   // to the chosen client
}

// ChangeKind is a way to alter a run while it plays.
type ChangeKind uint8

// The kinds of change.
const (
	SetBudget    ChangeKind = iota
	SetLatency              // to Link.Latency
	SetJitter               // to Link.Jitter
	SetLoss                 // to Link.Loss
	MoveView                // view number View becomes a fixed one at Point
	RestoreViews            // as they were before any MoveView
	AddClient               // one like Client
	RemoveClient
)

// Change is one alteration of a run.
type Change struct {
	Kind   ChangeKind
	Client string // "" means every client
	Budget unit.BitRate
	Link   model.Link
	View   int
	Point  Point
}
