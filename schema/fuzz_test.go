package schema_test

import (
	"bytes"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/repwright/repwright/internal/canon"
	"github.com/repwright/repwright/internal/model"
	"github.com/repwright/repwright/schema"
)

// checkAnything holds for every input: it is refused with a place, or it loads and survives an export.
func checkAnything(t rapid.TB, src []byte) {
	s, problems := schema.Check("fuzz.yaml", src)
	if (s == nil) != (len(problems.Errors()) > 0) {
		t.Fatalf("loaded: %t, with the problems %v", s != nil, problems)
	}
	for _, p := range problems {
		if p.Line < 1 || p.Column < 1 || p.Message == "" {
			t.Fatalf("a problem with no place or cause: %v", p)
		}
	}
	if s == nil {
		return
	}
	exported := canon.YAML(model.Of(s))
	again, err := schema.Parse("exported.yaml", exported)
	if err != nil {
		t.Fatalf("the export does not load: %v\n%s", err, exported)
	}
	if second := canon.YAML(model.Of(again)); !bytes.Equal(second, exported) {
		t.Fatalf("exported as\n%s\nand then as\n%s", exported, second)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add([]byte(everything(f)))
	f.Add(largeDesign(2))
	f.Add([]byte("format: 1\n" + event("{object: hero, set: {hp: =hp+1}}")))
	f.Add([]byte("\xff\xfef\x00o\x00"))
	f.Fuzz(func(t *testing.T, src []byte) { checkAnything(t, src) })
}

// Swapping whole words keeps the YAML valid, and so reaches the checks that random bytes seldom do.
func TestAnyWordInAnyPlaceIsLoadedOrRefused(t *testing.T) {
	text := everything(t)
	isGap := func(r rune) bool { return strings.ContainsRune(" \n,:[]{}\"", r) }
	words := append(strings.FieldsFunc(text, isGap), "null", "[]", "{}", "[[1]]", "-1", "0", "1e300", `""`, "")
	rapid.Check(t, func(t *rapid.T) {
		edited := text
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			at := int(rapid.Uint32().Draw(t, "place") * 2654435761 % uint32(len(edited))) // spread evenly
			start := strings.LastIndexFunc(edited[:at], isGap) + 1
			end := at + max(strings.IndexFunc(edited[at:], isGap), 0)
			word := words[rapid.Uint32().Draw(t, "word")*2654435761%uint32(len(words))]
			edited = edited[:start] + word + edited[end:]
		}
		checkAnything(t, []byte(edited))
	})
}
