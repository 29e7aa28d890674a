package schema_test

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"testing"

	"pgregory.net/rapid"

	"github.com/repwright/repwright/internal/design/canon"
	"github.com/repwright/repwright/internal/design/model"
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
	for _, small := range []string{
		"version: 2\noldest_version: 1\nupdate_message: hi\nclasses: {A: {was: B, history: 1s, fields: {n: {type: int, was: m}}}}",
		"classes: {A: {fields: {position: {type: vec2, precision: 0.1, accuracy: {within: 1, per_distance: 0.1}}}}}",
		"classes: {A: {role: autonomous, fields: {n: int}, calls: {Go: {to: server, input: n, args: {b: bool}}}}}",
		"enums: {E: [a, b]}\nstructs: {S: {fields: {e: E, n: {type: int, if: e == E.a, else: 1}}}}",
		"classes: {A: {relevance: {within: 9}, fields: {position: vec3}}}\nfitted: {A: AA==}",
		"classes: {A: {}}\nscenarios: {s: {clients: [{name: c, view: o}], objects: [{name: o, class: A}]}}",
	} {
		f.Add([]byte("format: 1\n" + small))
	}
	f.Add([]byte("\xff\xfef\x00o\x00"))
	f.Fuzz(func(t *testing.T, src []byte) { checkAnything(t, src) })
}

// Swapping whole words, lists, maps and lines mostly keeps the YAML valid, and so reaches the checks that
// random bytes seldom do.
func TestAnyValueInAnyPlaceIsLoadedOrRefused(t *testing.T) {
	text := everything(t)
	word := regexp.MustCompile(`[^\s,:\[\]{}"]+`)
	targets := []*regexp.Regexp{
		word, regexp.MustCompile(`\[[^\[\]]*\]|\{[^{}]*\}`), regexp.MustCompile(`(?m)[\[{].*[\]}]$`),
		regexp.MustCompile(`\w+: [^,{}\[\]\n]+,`), regexp.MustCompile(`.*\n`),
	}
	odd := []string{"", "", "null", "[]", "{}", "[[1]]", "[{}]", "{a: b}", "-1", "0", "1e300", `""`, "nope", "=1"}
	fillers := [][]string{odd, word.FindAllString(text, -1), targets[1].FindAllString(text, -1)}
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) // even, where rapid favours the ends
		edited := text
		for range 1 + random.IntN(2) {
			places := pick(random, targets).FindAllStringIndex(edited, -1)
			place := pick(random, places)
			edited = edited[:place[0]] + pick(random, pick(random, fillers)) + edited[place[1]:]
		}
		checkAnything(t, []byte(edited))
	})
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
