// Package describe writes and reads a design's description: what a client needs in order to decode a server's
// packets, in a compact form. docs/wire-description.md is its specification.
//
// A server sends its description to clients whose fingerprint differs, and exporters embed one in generated clients.
// It holds what the fingerprint covers, the former names and the version. Conditions, relevance, docs and fields
// with `replicate: false` stay on the server.
//
// A description may come from anyone. Read checks all of it, so the design that it returns is as safe to compile and
// to run as one from the loader.
package describe

import (
	"github.com/repwright/repwright/internal/design/model"
)

// format is the first byte of a description.
const format = 1

// Limits on a description, besides those on any design.
const (
	MaxBytes = 4 << 20

	// maxParts bounds the memory that reading takes. It counts every declaration, node of a tree and value, with
	// inherited fields and omitted values spelled out.
	maxParts = 1 << 21
	// maxDefaults bounds the time that compiling takes. It counts the values in the default of every use of a type.
	maxDefaults  = 1 << 26
	maxTreeDepth = 1500
)

// An entry of the table starts with its model.Kind if it is a type, and else with one of these.
const (
	enumEntry   = 32
	structEntry = 33
)

// How an int is bounded.
const (
	noRange = iota
	signedRange
	unsignedRange
)

// The flags of a field.
const (
	isLocal = 1 << iota
	hasIf
	ifIsFree
	hasElse
	hasDerive
	allFlags = 1<<iota - 1
)

// extraTag says what an optional section holds. A reader skips an odd tag that it does not know, and refuses an even
// one, so a later release can add either what old clients may ignore or what they must not.
type extraTag uint64

// The extras of a field. Only a client's own description has them.
const (
	notifyExtra   extraTag = 1
	smoothExtra   extraTag = 3
	simulateExtra extraTag = 5
)

// accuracyExtra is the one extra of a field that a server sends too. It holds nothing.
const accuracyExtra extraTag = 4

// inputExtra is an extra of a call. It holds the place of its input field.
const inputExtra extraTag = 2

// operations lists the nodes of a tree by their number in a description. It may only grow at its end.
var operations = []model.Op{
	model.OpConst, model.OpField, model.OpSelf, model.OpDt,
	model.OpMember, model.OpAxis, model.OpItem, model.OpOption, model.OpHolds, model.OpVector, model.OpList, model.OpWrap,
	model.OpNot, model.OpAnd, model.OpOr, model.OpCond,
	model.OpEqual, model.OpNotEqual, model.OpLess, model.OpLessEqual, model.OpGreater, model.OpGreaterEqual,
	model.OpIn, model.OpContains, model.OpStartsWith, model.OpEndsWith,
	model.OpNegate, model.OpAdd, model.OpSubtract, model.OpMultiply, model.OpDivide, model.OpRemainder, model.OpPower,
	model.OpFloat, model.OpInt, model.OpString, model.OpLen,
	model.OpLength, model.OpDot, model.OpCross, model.OpNormalize,
	model.OpAbs, model.OpMin, model.OpMax, model.OpClamp,
	model.OpSqrt, model.OpSin, model.OpCos, model.OpAtan2, model.OpFloor, model.OpCeil, model.OpRound,
}

// Options says what to describe.
type Options struct {
	// StandsIn reports whether a custom type is sent as its `like` type. Nil means never.
	StandsIn func(*model.Serializer) bool
	// Own adds what a client needs of its own schema, and a server never sends: `notify`, `smooth`, `simulate`, and
	// every struct member with `replicate: false`.
	Own bool
}

// Description is a description that has been read.
type Description struct {
	// Design has the fingerprint of the one that was described, given StandsIn. It has no scenarios, and its classes
	// have only the settings that the fingerprint covers.
	Design *model.Design

	standIns map[*model.Serializer]bool
}

// StandsIn reports whether the writer sends a custom type of Design as its `like` type.
func (d *Description) StandsIn(s *model.Serializer) bool { return d.standIns[s] }
