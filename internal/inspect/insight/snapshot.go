package insight

import (
	"time"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/schema"
)

// Snapshot is a session at one moment. Any of its parts may be nil. A part that has not changed is the same
// pointer as in the snapshot before, and while the session is seeking, World and Detail are from before the seek.
type Snapshot struct {
	State
	World                    *World  // for every tick while the world is in view
	Detail                   *Detail // a few times a second
	Survey                   *Survey // the whole run, which is measured ahead of the cursor
	Baseline                 *Survey
	Overall                  *Costs   // of the whole run
	Costs                    *Costs   // of the Span in focus
	Spanned, SpannedBaseline *Survey  // the same stretch
	Zoomed, ZoomedBaseline   *Survey  // of Focus.Zoom, if that is set
	History                  *History // while its view is in focus
	Calls                    *CallLog // the same
	TickMS                   Summary  // the server's work in a tick, untraced; measured only for the Clients view
}

// State is the position of a session's controls.
type State struct {
	Design    *model.Design // nil until there is something to run
	Scenario  string
	Recording string           // the file's name, when one plays in place of a scenario
	Capture   string           // the path that OpenCapture was given
	Playback  string           // how far a capture's playing can be trusted; "" if none plays
	Exact     bool             // it sends the very bytes that the server sent
	Live      bool             // the capture is still being written, so Ticks grows
	Notice    string           // why the last request did nothing
	Problem   string           // why nothing runs
	Faults    *schema.Problems // the same, with places in the design's file; nil when the cause has none

	Tick     unit.Tick // the cursor: the last tick played, or the one being sought
	Ticks    unit.Tick
	First    unit.Tick     // the earliest that is stored; above 0 once a very long run has dropped its start
	Skipped  time.Duration // of the capture's start, by SkipTo
	Full     bool          // measuring waits for the cursor, because storing more would drop its tick
	Seeking  bool          // the run has not been measured up to the cursor yet
	Progress float64       // of the seek, from 0 to 1; it stays 0 during a short one
	Playing  bool
	Speed    float64
	Lagging  bool // the machine cannot keep up that speed

	UDP          bool
	Changes      int // made while it ran
	Pinned       bool
	BaselineName string // given to PinDesign
}

// Seconds returns a number of ticks as a time.
func Seconds(d *model.Design, ticks unit.Tick) float64 { return float64(ticks) / float64(d.TickRate) }

// Series says whose colour some bits have: a class's index, or Overhead.
type Series int

// Overhead is the series of the bits that belong to no field or call.
const Overhead Series = -1

// Point is a place on the ground, in the game's unit of length.
type Point struct{ X, Y float64 }

// World is where everything is on one tick.
type World struct {
	Design   *model.Design
	Tick     unit.Tick
	Area     model.Segment // the scenario's, or what the objects cover when it has traces
	Walls    []model.Segment
	Cast     []*model.Class // those with a position that the run has objects of, in the design's order
	Dots     []Dot          // the server's truth
	Unplaced int            // objects that have no position
	Panes    []Pane
}

// Dot is an object on the map.
type Dot struct {
	Name  string
	At    Point
	Class Series
}

// Pane is one client's side of a World.
type Pane struct {
	Client string
	Eyes   []Eye
	Copies []Copy
}

// Eye is one of a client's views.
type Eye struct {
	Index   int // for Change.View; -1 for an owned object with `sight`, which cannot be moved
	At      Point
	Heading float64 // degrees from +x towards +y
	Faces   bool    // it has a heading
	Sight   float64 // 0 for no limit of its own
}

// Copy is an object that a client has, or is due to have. Its Dot is where the server has it.
type Copy struct {
	Dot
	ID       unit.ObjectID
	Shown    Point // where the client shows it, if Held
	Held     bool
	Relevant bool
	Lingers  bool // it is relevant only until its `linger` runs out
	Quality
}

// Quality is how well one client is served with one object.
type Quality struct {
	Priority float64 // its latest score within the last second; 0 when it had nothing to send
	Stale    float64 // seconds since the server last had the state that the client holds
	Drift    float64 // the distance from the client's copy to the truth
	Rate     unit.BitRate
	Estimate Estimate // of its position, on the map; zero unless that has `accuracy`
}

// Estimate is how far a client's estimate is from the game's value on the tick that it is for, and how far `accuracy`
// lets it be. So the link's delay is no part of it.
type Estimate struct{ Error, Bound float64 }

// Detail is what the chosen client's views show of one tick. Only the parts in focus are filled in.
type Detail struct {
	Design  *model.Design
	Tick    unit.Tick
	From    unit.Tick // where Packets and the Queue's past begin
	Clients []Client
	Chosen  int // in Clients; -1 when there are none

	Why     *Why
	Queue   *Queue
	Matrix  *Matrix
	Packets []*Packet // oldest first
	Opened  *Opened
}

// Client returns the chosen client. It is the zero Client when there is none.
func (d *Detail) Client() Client {
	if d == nil || d.Chosen < 0 {
		return Client{}
	}
	return d.Clients[d.Chosen]
}

// Client is one client on one tick.
type Client struct {
	Name     string
	Presence string // as a word
	Present  bool
	Budget   unit.BitRate
	Rate     unit.BitRate // over the last second
	Link     model.Link
	Moved    bool // its views are not the scenario's
}

// Why says why the chosen client has or lacks the selected object or field.
type Why struct {
	Object   string
	ID       unit.ObjectID
	Class    *model.Class // nil when there is no such object now
	Field    string
	Relevant bool
	Step     string
	Verdict  string   // in a few plain words, such as "Too far"
	Good     bool     // the verdict is that the client has what it should
	Lines    []string // a sentence each
	Fields   []FieldState
	Held     bool
	Quality
}

// FieldState is one field on the server and on a client.
type FieldState struct {
	Name           string
	Server, Client string // as text; "" where that side lacks the object
	Due            bool
	Same           bool
}

// Queue is what a client had to be sent on one tick.
type Queue struct {
	Entries []QueueEntry // highest first
	History []Turn       // of the selected object
	Lengths []QueueLength
}

// QueueLength is how many objects were in the queue on a tick.
type QueueLength struct {
	Tick          unit.Tick
	Sent, Waiting int
}

// QueueEntry is an object's place in a Queue.
type QueueEntry struct {
	trace.Queued
	Name  string
	Class Series
}

// Turn is a tick on which an object was in the queue.
type Turn struct {
	trace.Queued
	Tick  unit.Tick
	Place int     // from 1
	Bar   float64 // the lowest priority that was sent while others were over budget; else 0
}

// Matrix is a window on the objects, with each client's answer.
type Matrix struct {
	Total, First int
	Rows         []MatrixRow
}

// MatrixRow is one object of a Matrix.
type MatrixRow struct {
	Name    string
	Class   Series
	Answers []Answer // as Detail.Clients
}

// Audience returns how many clients the object is relevant to.
func (r MatrixRow) Audience() (n int) {
	for _, a := range r.Answers {
		if a.Relevant {
			n++
		}
	}
	return n
}

// Answer is the relevance table's answer for one object and one client.
type Answer struct {
	Present  bool // the client is
	Relevant bool
	Step     trace.Step
}

// PacketID names one of a client's packets. It stays the same when the run is played again.
type PacketID struct {
	Tick  unit.Tick
	Up    bool
	Index int // among those of that tick and direction
}

// Packet is a packet as it crossed a link.
type Packet struct {
	PacketID
	Data    []byte
	Spans   []trace.Span // only once it is opened
	Shares  []Share      // its bits by series
	Holds   bool         // the object, field or call in focus
	Lost    bool
	Arrives unit.Tick
}

// Digits returns some of the packet's bits as 0s and 1s, in the order written.
func (p *Packet) Digits(start, n unit.Bits) string {
	digits := make([]byte, n)
	for i := range digits {
		at := start + unit.Bits(i)
		digits[i] = '0' + p.Data[at/8]>>(at%8)&1
	}
	return string(digits)
}

// Share is the bits of one series.
type Share struct {
	Series Series
	Bits   unit.Bits
}

// Opened is a packet with its spans put into words.
type Opened struct {
	*Packet
	Pieces []Piece
}

// Piece is a span of a packet.
type Piece struct {
	Start, Bits   unit.Bits
	Depth         int
	Name          string
	Object        string
	Class, Member string // of the field or call that it lies in
	Series        Series
	Value         string
	Sought        bool // it lies in the object, field or call in focus
}
