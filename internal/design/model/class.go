package model

import (
	"slices"
	"time"
)

// MaxConditions is the most different `when` conditions that one class's fields may have: a client's due
// fields are one machine word, with room left for `always` and the role.
const MaxConditions = 61

// Role is what a peer may do with an object.
type Role uint8

// The roles. A class has one of the first three; RoleAuthority is the server's own, and a client's after
// a tear-off.
const (
	RoleSimulated Role = iota
	RoleAutonomous
	RoleNone
	RoleAuthority
)

// String returns the role's name in a design file or a log.
func (r Role) String() string { return [...]string{"simulated", "autonomous", "none", "authority"}[r] }

// Baseline says which state a change is coded against.
type Baseline uint8

// The baselines.
const (
	BaselineAcked Baseline = iota
	BaselineSent
)

// String returns the baseline's name in a design file.
func (b Baseline) String() string { return [...]string{"acked", "sent"}[b] }

// Path leads to a field, then through struct members. It is empty when it leads nowhere.
type Path []*Field

// Class is a class with everything that it inherits filled in.
type Class struct {
	Decl
	Index  int // in Design.Classes
	Parent *Class
	Fields []*Field // the parent's first
	Calls  []*Call  // the parent's first
	Values int64    // in its fields, with structs and fixed arrays spelled out

	Role        Role
	Position    Path    // to a vec2 or vec3
	Facing      Path    // to an angle, rotator, normal or quat
	Sight       float64 // 0 when its owner does not view from it
	Rate        *Expr   // updates a second; nil means every tick
	Baseline    Baseline
	Priority    *Expr // nil means 1
	Prioritizer *Prioritizer
	Relevance   Relevance
	History     time.Duration // how much of its objects' past the server keeps
}

// Field returns the field of that name, or nil.
func (c *Class) Field(name string) *Field { return Find(nil, c.Fields, name) }

// Call returns the call of that name, or nil.
func (c *Class) Call(name string) *Call { return Find(nil, c.Calls, name) }

// Input returns the class's input call, or nil.
func (c *Class) Input() *Call {
	for _, call := range c.Calls {
		if call.Input != nil {
			return call
		}
	}
	return nil
}

// CountsInputs reports whether the engine writes the numbers of the class's inputs to a field.
func (c *Class) CountsInputs(f *Field) bool { return c.Input() != nil && c.Input().Input == f }

// OwnFields returns the fields that c does not inherit.
func (c *Class) OwnFields() []*Field {
	if c.Parent == nil {
		return c.Fields
	}
	return c.Fields[len(c.Parent.Fields):]
}

// OwnCalls returns the calls that c does not inherit.
func (c *Class) OwnCalls() []*Call {
	if c.Parent == nil {
		return c.Calls
	}
	return c.Calls[len(c.Parent.Calls):]
}

// Saved reports whether the class has any field that goes into save archives.
func (c *Class) Saved() bool {
	return slices.ContainsFunc(c.Fields, func(f *Field) bool { return f.Save })
}

// Is reports whether c is base or extends it. Every class is a nil base.
func (c *Class) Is(base *Class) bool {
	for c != nil && c != base {
		c = c.Parent
	}
	return c == base
}

// Relevance holds the steps that decide who gets an object. Its zero value lets everyone.
type Relevance struct {
	Always      *Expr // on fields and client
	OwnerOnly   bool
	FollowOwner bool
	Follow      *Field  // a ref
	Never       *Expr   // on fields and client
	Within      float64 // 0 when not given
	When        *Expr
	Linger      time.Duration
}

// Target is where a call runs.
type Target uint8

// The targets.
const (
	ToServer Target = iota
	ToClient
	ToAll
)

// String returns the target's name in a design file.
func (t Target) String() string { return [...]string{"server", "client", "all"}[t] }

// CanNumberInputs reports whether a field may be a call's Input.
func (f *Field) CanNumberInputs() bool {
	return f.Sent() && f.Type.Kind == Int && f.Type.IntRange == nil
}

// Caller is who may make a call to the server.
type Caller uint8

// The callers.
const (
	FromOwner  Caller = iota
	FromAnyone        // any client to which the object is relevant
)

// String returns the caller's name in a design file.
func (c Caller) String() string { return [...]string{"owner", "anyone"}[c] }

// Call is a remote call.
type Call struct {
	Decl
	Index    int // in Class.Calls
	To       Target
	From     Caller // ToServer
	Input    *Field // ToServer: the call is a player's input, and this field holds the number of the last that ran
	Reliable bool
	Args     *Struct // never nil, and not in Design.Structs
	When     *Expr   // ToAll
	Validate *Expr   // ToServer
	Limit    float64 // ToServer: calls a second for each client; 0 when not given
}

// PrioritizerKind is a way of scoring objects.
type PrioritizerKind uint8

// The kinds of prioritizer.
const (
	Sphere PrioritizerKind = iota
	View
	Count
	CustomPrioritizer
)

// String returns the kind's name in a design file.
func (k PrioritizerKind) String() string { return [...]string{"sphere", "view", "count", "custom"}[k] }

// Prioritizer multiplies the priority of the objects that use it.
type Prioritizer struct {
	Decl
	Kind PrioritizerKind

	// The score is InnerPriority up to Inner, falls in a line to OuterPriority at Outer, and is
	// OutsidePriority beyond, or outside a View's cone. Defaults: Inner 0, InnerPriority 1, OutsidePriority
	// 0.1, and OuterPriority 0.2 for a Sphere and InnerPriority for a View.
	Inner, Outer                                  float64
	InnerPriority, OuterPriority, OutsidePriority float64

	Angle      float64      // View: the cone's whole width in degrees; default 90
	OwnerBoost float64      // multiplies the score for the owner; default 1
	Limit      int          // Count: objects a tick
	Throttle   int          // objects re-scored per client and tick; 0 means all
	Like       *Prioritizer // CustomPrioritizer: stands in when none is registered; may be nil
}
