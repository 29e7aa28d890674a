package insight

import "github.com/repwright/repwright/internal/unit"

// Fate is what became of a call.
type Fate uint8

// The fates. Those from Lost on are the ways in which a call can fail to run.
const (
	Ran      Fate = iota
	UnderWay      // when the run ended
	Withheld      // its `when` is false for this client
	Lost
	Ignored
	Skipped
	NoRoom
	NoObject
	UnknownCall
	NotOwner
	Invalid
	OverLimit
	Disconnected
)

// Dropped reports whether the call was meant to run, and did not.
func (f Fate) Dropped() bool { return f >= Lost }

var fateWords = [...]struct{ name, cause string }{
	Ran:          {"ran", "it ran"},
	UnderWay:     {"under way", "it was still under way when the run ended"},
	Withheld:     {"not for it", "its `when` is false for this client"},
	Lost:         {"lost", "it is unreliable, and the link lost its packet"},
	Ignored:      {"came late", "it is unreliable, and its packet came after a later one"},
	Skipped:      {"skipped", "it is an input, and it came too late or among too many for the server to run"},
	NoRoom:       {"no room", "it is unreliable, and found no room in the budget within a second"},
	NoObject:     {"no object", "the receiver did not have its object"},
	UnknownCall:  {"unknown", "the client's schema has no such call"},
	NotOwner:     {"not the owner", "the client does not own its object"},
	Invalid:      {"invalid", "its `validate` is false"},
	OverLimit:    {"over the limit", "it came more often than its `limit`"},
	Disconnected: {"disconnected", "the connection ended first"},
}

// String returns the fate in a word or two.
func (f Fate) String() string { return fateWords[f].name }

// Cause returns the fate as a clause.
func (f Fate) Cause() string { return fateWords[f].cause }

// NotSent is CallCourse.Sent for a call that never left, or whose sender was not watched.
const NotSent unit.Tick = -1

// CallCourse is how a call went.
type CallCourse struct {
	Made, Sent unit.Tick
	Ended      unit.Tick // when it ran, or its fate was known
	Resends    int       // of it, or of a fragment of it
	Fate       Fate
	Worked     string // its `validate` or `when` with the values put in, if that was false
}

// Call is one call between the server and a client.
type Call struct {
	Client, Object string
	Class, Name    string
	Series         Series
	Up, Reliable   bool
	Args           []Argument
	CallCourse
}

// Argument is a call's argument, as text.
type Argument struct{ Name, Value string }

// CallLog is the calls, the shots or the corrections of a stretch of a run.
type CallLog struct {
	Range
	// Only the list that the filter asks for is filled in, in order of tick.
	Calls       []Call
	Shots       []Shot
	Corrections []Correction

	Total  int   // how many pass the filter
	Listed Range // the ticks that the list covers; of very many rows, it has those nearest the cursor
	Depths []QueueDepth

	// These count the whole stretch, whatever the filter.
	Dropped, AllShots, AllCorrections int
}

// CallList is one of a CallLog's lists.
type CallList uint8

// The lists.
const (
	OfCalls CallList = iota
	OfShots
	OfCorrections
)

// QueueDepth is the most reliable calls that were made and had not yet run, over a short time.
type QueueDepth struct {
	Range
	Down, Up int
}

// CallFilter chooses the calls of a CallLog.
type CallFilter struct {
	List         CallList
	DroppedOnly  bool // of shots, those that `history` cut short
	SelectedOnly bool // those of the call or the object in focus
}
