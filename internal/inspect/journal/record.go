// Package journal is what goes into a server, as a list of records: the game's actions, the clients' packets, and
// the answers of the game's callbacks. Package capturefile stores it, and package loopback plays it.
//
// A record is
//
//	kind     a byte
//	length   of the rest, as a varint
//	mask     a varint: which of Record's fields follow. The others are zero.
//	fields   in Record's order
//
// A reader skips a kind that it does not know, and fields past those that it knows. So a later release can add
// either without a new version of the file.
//
// A tick's records end with TickEnded, and need no earlier record to be decoded. A checkpoint is a list of the
// same records, which makes the objects and connections of one moment on an empty server.
package journal

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/repwright/repwright/internal/unit"
)

// Kind is a kind of record. The numbers are in files: add new kinds at the end.
type Kind uint8

// The kinds, each with the fields that it uses.
const (
	// What the game did to an object.
	Spawned     Kind = iota + 1 // Object; Index is its class
	Ended                       // Object; Flag if it was torn off
	OwnerSet                    // Object; Conn or Parent, or neither
	PrioritySet                 // Object, Number; Flag if it is always scored; Index is 1 if Name replaces its prioritizer
	Overridden                  // Object, Conn; Flag if it is shown
	Reset                       // Object, Conn: the override is dropped
	CallMade                    // Object; Index is the call; Data holds the arguments
	ObjectNamed                 // Object, Name, Group

	// What the game did to a connection.
	Attached    // Conn; Flag if its link is a real network's
	Closed      // Conn; Name is the reason; Count is how many of the tick's writes came before
	ViewsSet    // Conn; Data holds the views
	BudgetSet   // Conn; Count in bits a second
	RateSet     // Conn; Number in packets a second
	DemoSet     // Conn, Flag
	ValueSet    // Conn; Index is the client value; Data holds it
	ClientNamed // Conn, Name, Group. With no Conn it announces a client that may join later.

	// The server's own steps.
	Received   // Time: Server.Receive began
	Packet     // Conn, Data: that Receive read it
	LinkEnded  // Conn; Index is a LinkEnd: that Receive read the link's end
	Replicated // Time; Data holds the writes that the tick read
	TickEnded  // Tick; Count is the Digest of what the tick sent

	// The game's callbacks. What the game did inside one follows its record, up to Returned.
	Accepting    // Conn
	Joined       // Conn, Tick; Index is its wire version
	Left         // Conn, Tick; Name is the cause; Flag if it had joined, without which no callback runs
	CallReceived // Object, Conn; Index is the call; Data holds the arguments
	Returned     // Flag if Accept refused the client; Count is the length of the refusal's text
	SightTested  // Conn, Object; Flag if nothing blocked the view
	Scored       // Conn, Object; Number is a custom prioritizer's score

	// Facts for the player.
	Fate     // Conn; Tick is when the oldest packet of unknown fate was sent; Flag if it was lost
	Began    // a checkpoint's first record. Flag if the server had not yet received or sent anything.
	Settling // Tick: a scenario's duration is over, and the later ticks only deliver what is left
	Missed   // Conn; Count of the client's packets were found in this tick to be lost
	Detached // Conn: its link is closed. That may be some ticks after Left, if calls were still owed.

	Teleported // Object

	// Facts that explain a miss.
	Corrected // Conn, Object; Index is a field that it predicted wrongly; Tick is the state's; Number is the distance
	Rewound   // Conn, Object; Data holds a Rewind
)

// LinkEnd is how a link ended. The error's own text is left out, since it may hold addresses.
type LinkEnd int

// The ends of a link.
const (
	LinkClosed LinkEnd = iota
	LinkTimedOut
	LinkFailed
)

// Record is one thing that happened. Its Kind says which fields mean something.
type Record struct {
	Kind   Kind
	Flag   bool
	Conn   unit.ConnID
	Object unit.ObjectID
	Tick   unit.Tick
	Index  int
	Count  int64
	Time   time.Duration // since the server's first Receive
	Parent unit.ObjectID
	Number float64
	Data   []byte
	Name   string
	Group  string
}

// The mask's bits: Flag, then a bit for each number, then one for each text.
const (
	numberCount = 8
	textShift   = 1 + numberCount
)

// Append adds a record to a list of them.
func Append(list []byte, r *Record) []byte {
	numbers := [numberCount]uint64{
		uint64(r.Conn), uint64(r.Object), uint64(r.Tick), uint64(r.Index), uint64(r.Count), uint64(r.Time),
		uint64(r.Parent), math.Float64bits(r.Number),
	}
	var mask uint64
	if r.Flag {
		mask = 1
	}
	length := 0
	for i, n := range numbers {
		if n != 0 {
			mask |= 2 << i
			length += varintSize(n)
		}
	}
	for i, size := range [...]int{len(r.Data), len(r.Name), len(r.Group)} {
		if size != 0 {
			mask |= 1 << (textShift + i)
			length += varintSize(uint64(size)) + size
		}
	}

	list = append(list, byte(r.Kind))
	list = binary.AppendUvarint(list, uint64(varintSize(mask)+length))
	list = binary.AppendUvarint(list, mask)
	for _, n := range numbers {
		if n != 0 {
			list = binary.AppendUvarint(list, n)
		}
	}
	return appendIfAny(appendIfAny(appendIfAny(list, r.Data), r.Name), r.Group)
}

func appendIfAny[T string | []byte](list []byte, text T) []byte {
	if len(text) == 0 {
		return list
	}
	return appendText(list, text)
}

// ErrMalformed is the error of bytes that no server wrote.
var ErrMalformed = errors.New("a record is malformed")

// Next reads the first record of a list, and returns the rest. The record's Data points into the list.
func Next(list []byte) (r Record, rest []byte, err error) {
	outer := reader{data: list}
	r.Kind = Kind(outer.byte())
	in := reader{data: outer.text()}
	mask := in.varint()
	var numbers [numberCount]uint64
	for i := range numbers {
		if mask&(2<<i) != 0 {
			numbers[i] = in.varint()
		}
	}
	var texts [3][]byte
	for i := range texts {
		if mask&(1<<(textShift+i)) != 0 {
			texts[i] = in.text()
		}
	}
	r.Flag = mask&1 != 0
	r.Conn, r.Object, r.Tick = unit.ConnID(numbers[0]), unit.ObjectID(numbers[1]), unit.Tick(numbers[2])
	r.Index, r.Count, r.Time = int(numbers[3]), int64(numbers[4]), time.Duration(numbers[5])
	r.Parent, r.Number = unit.ObjectID(numbers[6]), math.Float64frombits(numbers[7])
	r.Data, r.Name, r.Group = texts[0], string(texts[1]), string(texts[2])
	if outer.failed || in.failed || r.Index < 0 || r.Tick < 0 || r.Count < 0 || r.Time < 0 {
		return Record{}, nil, ErrMalformed
	}
	return r, outer.data, nil
}

// Parse reads every record of a list.
func Parse(list []byte) ([]Record, error) {
	count, err := Count(list)
	if err != nil {
		return nil, err
	}
	records := make([]Record, count)
	for i := range records {
		records[i], list, err = Next(list)
		if err != nil {
			return nil, err
		}
	}
	return records, nil
}

// MaxRecords is the most records in a list. A record may take 3 bytes there, and takes RecordMemory once it is read.
const MaxRecords = 1 << 22

// RecordMemory is about how many bytes a Record takes, without its texts.
const RecordMemory = 128

// Count returns how many records a list has, or an error if that is more than MaxRecords.
func Count(list []byte) (int, error) {
	r := reader{data: list}
	count := 0
	for ; len(r.data) > 0; count++ {
		if count == MaxRecords {
			return 0, fmt.Errorf("a tick or a checkpoint has more than %d records", MaxRecords)
		}
		r.byte()
		r.text()
	}
	return count, r.err()
}

// Peek returns the kind and the size of the first record of a list that Append wrote.
func Peek(list []byte) (kind Kind, size int) {
	length, lengthSize := binary.Uvarint(list[1:])
	return Kind(list[0]), 1 + lengthSize + int(length)
}
