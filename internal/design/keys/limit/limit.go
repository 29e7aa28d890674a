// Package limit states how large a design may be. Each limit is far above real use; it is there so that a
// wrong or hostile file gets a quick refusal. docs/format.md lists them all.
package limit

import "time"

// The file.
const (
	FileBytes       = 8 << 20
	NameBytes       = 128
	ExpressionRunes = 2000
	Problems        = 1000 // reported of each severity
)

// NotInNames are the characters that no name may have, since names go into logs and terminals.
const NotInNames = "\r\n\t\x00\x1b"

// Declarations.
const (
	TickRate     = 1000
	Declarations = 16_384 // entries in each section: enums, types, structs, classes, prioritizers, scenarios
	EnumValues   = 65_536
	Fields       = 10_000 // of one class, struct or call, inherited ones included
	Calls        = 1024   // of one class
	Inheritance  = 32     // levels of `extends`
	FormerNames  = 32     // in one `was`
	MessageBytes = 512    // of `update_message`, which must fit in one packet
	FittedTables = 1 << 17
	History      = 10 * time.Second // of a class
)

// Types.
const (
	TypeDepth = 24
	Items     = 65_536  // an array's or a map's `max` or `length`
	TextBytes = 1 << 20 // a string's or bytes' `max`
	Steps     = 1 << 53 // of a precision, from zero to either end of its range

	FinestPrecision = 1e-15 // keeps 1/precision, and everything computed from it, finite

	FlatValues   = 1 << 17 // in a type or a class, with structs and fixed arrays spelled out
	FullValues   = 1 << 24 // in a type, with every list and text at its `max`; a byte counts as one
	DesignValues = 1 << 20 // FlatValues, summed over all declarations
	GivenValues  = 1 << 22 // in all defaults and scenarios, with omitted members and items filled in
)

// Scenarios.
const (
	Clients    = 10_000
	Objects    = 1_000_000
	Events     = 100_000
	Walls      = 10_000
	HeaderLine = 100_000 // of a trace
	Duration   = 30 * 24 * time.Hour
	Length     = 1e15 // any distance, speed, rate or priority

	WorldValues = 1 << 25 // FlatValues, summed over all objects
	Copies      = 1 << 24 // clients x the objects that every client gets

	HistoryValues = 1 << 27 // FlatValues x the ticks of `history`, summed over the objects that change on every tick
)
