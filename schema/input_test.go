package schema_test

import (
	"testing"

	"github.com/repwright/repwright/schema"
)

func TestAnInputThatCannotWorkGetsOneErrorAtItsPlace(t *testing.T) {
	const fields = "classes:\n  A:\n    fields: {last: int, small: {type: int, range: [0, 9]}, on: bool}\n    calls:\n      "
	for calls, want := range map[string]string{
		"Move: {to: server, input: ‸lats}":                 `did you mean "last"?`,
		"Move: {to: server, input: ‸small}":                "int field with no range",
		"Move: {to: server, input: ‸on}":                   "int field with no range",
		"Move: {to: server, input: last, ‸reliable: true}": "cannot be reliable",
		"Move: {to: server, input: last, ‸from: anyone}":   "only from the object's owner",
		"Move: {to: server, input: last, ‸limit: 30}":      "one a tick",
		"Move: {to: all, ‸input: last}":                    "`to: all`",

		"Move: {to: server, input: last}\n  B: {extends: A, calls: {Fly: {to: server, input: ‸last}}}": "already Move, on line 6",
	} {
		expectOne(t, schema.SeverityError, fields+calls, want)
	}
}
