package document_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/repwright/repwright/internal/text/yamledit"
	"github.com/repwright/repwright/ui/internal/document"
)

func sidesOf(t *testing.T, base, mine, theirs string) document.Sides {
	d := open(t, base, document.Options{})
	must(t, d.Edit("", func(f *yamledit.File) error {
		f.ReplaceAll(mine)
		return nil
	}))
	write(t, d.Path(), theirs)
	sides, err := d.Sides()
	must(t, err)
	return sides
}

func TestChangesToDifferentLinesMerge(t *testing.T) {
	const clash = "(none)"
	for _, c := range []struct{ mine, theirs, want string }{
		{"A\nb\nc", "a\nB\nc", "A\nB\nc"},
		{"a\nb\nc\nd\n", "b\nc", "b\nc\nd\n"},
		{"A\nb\nc", "A\nb\nC", "A\nb\nC"},
		{"A\nb\nc", "1\nb\nc", clash},
		{"a\nc", "a\nB\nc", clash},
		{"a\n1\nb\nc", "a\n2\nb\nc", clash},
	} {
		got, ok := sidesOf(t, "a\nb\nc", c.mine, c.theirs).Merge()
		if !ok {
			got = clash
		}
		if got != c.want {
			t.Errorf("%q and %q give %q, want %q", c.mine, c.theirs, got, c.want)
		}
	}
}

func TestAChangeOnOneSideMergesToItself(t *testing.T) {
	text := rapid.StringMatching(`([-+@a-m]\r?\n){0,30}[a-c]?`)
	for seed := range 100 {
		base, mine := text.Example(2*seed), text.Example(2*seed+1)
		if got, ok := sidesOf(t, base, mine, base).Merge(); !ok || got != mine {
			t.Fatalf("%q changed to %q merges to %q, %v", base, mine, got, ok)
		}
	}
}
