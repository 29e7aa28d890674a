package wire2

import "github.com/repwright/repwright/internal/codec/state"

// subtractCoarse is subtract and differing for a class with `accuracy`. It loads the words in the steps of their
// levels, and reports whether those that have changed are on such steps.
func (f *Flat) subtractCoarse(key *maskKey, rows *state.Rows, grains []state.Grain) bool {
	for n, i := range f.class.Layout.Estimated {
		if f.fields[i].level != grains[n].Level {
			f.fields[i].setLevel(grains[n].Level)
		}
	}
	var offStep uint64
	words, all := f.words, rows.Words
	now, base, prior := all[rows.Word[0]:][:len(words)], all[rows.Word[1]:][:len(words)], all[rows.Word[2]:][:len(words)]
	third, fourth := all[rows.Word[3]:][:len(words)], all[rows.Word[4]:][:len(words)]
	for i := range words {
		word := &words[i]
		a, b, c, d, e := now[i], base[i], prior[i], third[i], fourth[i]
		shift := word.shift & 63
		if b != c {
			key.last |= word.field
		}
		if (b^c)|(c^d)|(d^e) != 0 {
			key.recent |= word.field
		}
		if a != b {
			key.marked |= word.field
		}
		if a&(1<<shift-1) != 0 {
			offStep |= word.field
		}
		a, b, c, d, e = a>>shift, b>>shift, c>>shift, d>>shift, e>>shift
		word.value, word.moved, word.steps[0], word.steps[1], word.steps[2] = a, a-b, b-c, c-d, d-e
	}
	return offStep&key.marked&key.open == 0
}

func (field *flatField) setLevel(level state.Level) {
	field.level = level
	for i := range field.lanes {
		l := &field.lanes[i]
		l.shift = uint(level)
		if l.Wraps {
			l.unused = l.lane.unused + l.shift
		}
	}
}
