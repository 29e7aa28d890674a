package code

import (
	"slices"
	"testing"

	"github.com/repwright/repwright/ui/internal/look"
)

func TestAHashIsACommentOnlyOutsideQuotes(t *testing.T) {
	want := []Run{
		{"doc: ", look.SyntaxKey}, {`"a # b"`, look.SyntaxText}, {", ", ""}, {"max: ", look.SyntaxKey},
		{"16", look.SyntaxNumber}, {" # note: 1", look.SyntaxComment},
	}
	if got := YAML(`doc: "a # b", max: 16 # note: 1`); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzHighlightingKeepsTheText(f *testing.F) {
	for _, line := range []string{"", "a: 'b", `x := "é\"" // y`, " * z", "#"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		for _, highlight := range []Highlighter{YAML, Program} {
			joined := ""
			for _, run := range highlight(line) {
				joined += run.Text
			}
			if joined != line {
				t.Errorf("%q became %q", line, joined)
			}
		}
	})
}
