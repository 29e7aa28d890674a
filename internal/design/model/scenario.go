package model

import (
	"time"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/unit"
)

// Scenario is a scripted run. Defaults are filled in, and every name in it is known to resolve, save the
// `group:ID` names of a trace's objects, which only the trace can confirm.
type Scenario struct {
	Decl
	Seed      int64
	Duration  time.Duration // 0 when not given: the longest trace, else 10 s
	Area      Segment       // two opposite corners, the lower first; default 100 by 100 about the origin
	Walls     []Segment
	Transport Transport
	Clients   []*ClientGroup
	Objects   []*ObjectGroup
	Events    []*Event
	Expect    []*Expectation
	Capture   *Capture // nil unless it plays one
}

// Transport is what a game's packets travel over. It decides only which headers a run's wire figures include.
type Transport uint8

// The transports.
const (
	UDP Transport = iota
	Netcode
	QUIC
	WebSocket
)

// String returns the transport's name in a design.
func (t Transport) String() string { return [...]string{"udp", "netcode", "quic", "ws"}[t] }

// Segment is two points on the ground.
type Segment struct{ X1, Y1, X2, Y2 float64 }

// Who names a whole group of a scenario, or one member.
type Who struct {
	Pos     Pos
	Clients *ClientGroup // exactly one of the two groups is set
	Objects *ObjectGroup
	Member  int    // from 1; 0 means the whole group
	TraceID string // a trace's object
}

// ClientGroup is an entry of `clients`.
type ClientGroup struct {
	Decl
	Count    int
	Numbered bool // `count` was given, so members are name1, name2 ...
	Views    []ViewSpec
	Set      []Assignment // to Design.Client
	Join     time.Duration
	Leave    time.Duration // 0 means never
	Demo     bool
	Rate     float64 // packets a second; 0 means every tick
	Budget   unit.BitRate
	Link     Link
	// Schema is the file of the schema that these clients run, as written. It is empty if they run the design's own.
	Schema    string
	SchemaPos Pos
}

// SchemaPath returns where a group's schema is, by the rules of TracePath.
func (d *Design) SchemaPath(g *ClientGroup) string { return d.TracePath(&Trace{File: g.Schema}) }

// ViewSpec is a view from an object, or from a fixed point.
type ViewSpec struct {
	Object *Who // nil for a point
	Point  value.Vec
}

// ObjectGroup is an entry of `objects`.
type ObjectGroup struct {
	Decl
	Class    *Class
	Count    int // unused with a trace
	Numbered bool
	Owner    *Who
	Set      []Assignment
	Move     *Move
	Drive    []Assignment
	Spawn    time.Duration
	Lifetime time.Duration  // 0 means for ever
	Respawn  *time.Duration // nil means never
	Trace    *Trace
}

// Assignment gives a value to a field, to a member inside one (`shot.hit`), to an argument or to a client
// value.
type Assignment struct {
	Pos   Pos
	Path  Path
	Value *Literal
}

// Literal is a value written in a scenario. The first of these that is set says what it is.
type Literal struct {
	Expr   *Expr      // on the object's fields and the scenario's inputs
	Object *Who       // a ref
	Items  []*Literal // a list (see package value) with an expression or a ref inside; Value holds a oneof's tag
	Value  value.Value
}

// MoveKind is a built-in motion.
type MoveKind uint8

// The motions.
const (
	Wander MoveKind = iota
	Orbit
	Patrol
	Ballistic
)

// String returns the motion's name in a design file.
func (k MoveKind) String() string { return [...]string{"wander", "orbit", "patrol", "ballistic"}[k] }

// Move steers an object's position and facing.
type Move struct {
	Kind     MoveKind
	Speed    float64     // length a second; default 5
	Turn     float64     // Wander: degrees a second; default 90
	Radius   float64     // Orbit: default 10
	Center   *value.Vec  // Orbit: nil puts the circle through where the object starts
	Points   []value.Vec // Patrol: visited in a loop; none means between its start and a random point
	Velocity *value.Vec  // Ballistic: nil means Speed, 45 degrees up, in a random direction
	Gravity  float64     // Ballistic: length a second squared, downward; default 9.81
}

// Event is an entry of `events`. It acts on Object or on Client, in the order of the fields here.
type Event struct {
	Pos   Pos
	At    time.Duration
	Every time.Duration // 0 means once
	Until time.Duration // exclusive; 0 means the scenario's end

	Object *Who
	Client *Who

	Set []Assignment // fields of Object, or values of Client

	Owner    *Who
	Disown   bool // `owner: null`
	Priority *float64
	Show     *Who // `show`, `hide` and `reset` name the clients whose override of Object changes
	Hide     *Who
	Reset    *Who
	Call     *Call
	From     *Who // the calling client; nil means the server
	Args     []Assignment
	TearOff  bool
	Destroy  bool

	Link     *LinkChange
	Budget   *unit.BitRate
	Rate     *float64
	Views    []ViewSpec
	SetViews bool // `view` was given, perhaps as an empty list
}

// Expectation is an entry of `expect`: an expression on a run's Results.
type Expectation struct {
	Source string
	Pos    Pos
	Holds  func(Results) (bool, error)
}

// Results is what an expectation can ask of a finished run. Each is named as in the expression.
type Results interface {
	// Converged is `converged`.
	Converged() bool
	// Figure returns one of Figures.
	Figure(name string) float64
	// Received is `received("bob", "Pawn.ammo")`: how many values of that field, or runs of that call,
	// reached a client or a group. What may also be `object.field`, or a class or an object alone, to count
	// spawns.
	Received(client, what string) (int64, error)
	// Kbps is `kbps("Pawn.position")`: the busiest client's mean for a field, call or class.
	Kbps(what string) (float64, error)
	// OfClass is `max_error("Pawn")`: one of QualityFigures, for a class and those that extend it.
	OfClass(figure, class string) (float64, error)
}

// Figures lists the numbers that an expectation can name.
var Figures = append([]string{
	"kbps_down", "kbps_up", "peak_kbps_down", "wire_kbps_down", "bytes_down", "bytes_up", "packets_down", "ticks",
	"max_wait_ms", "warnings", "dropped_calls", "disconnects",
}, QualityFigures...)

// QualityFigures lists the figures that an expectation can also ask of one class.
var QualityFigures = []string{
	"mean_staleness_ms", "p99_staleness_ms", "max_staleness_ms", "mean_error", "p99_error", "max_error",
}
