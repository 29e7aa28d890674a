package typescript_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/internal/test/randomgame"
	"github.com/repwright/repwright/internal/test/testgen"
)

// customSerializers are those of testdata/custom.yaml. Their twins are in testdata/driver.mjs.
var customSerializers = randomgame.Serializers

func TestACustomTypeNeedsNoLike(t *testing.T) {
	t.Parallel()
	s := parse(t, `{format: 1, types: {Word: {type: custom, serializer: unlike}},
		structs: {Pair: {fields: {word: Word, n: {type: int, range: [0, 9]}}}},
		classes: {Sign: {fields: {said: Word, unsaid: Word, pair: {type: Pair, default: {n: 3}, when: owner_only}}}}}`)
	type Sign struct{ Said string }
	m := newMatch(testgen.New(0), s, engine.ServerOptions{Serializers: customSerializers})
	must(engine.Bind[Sign](m.Server, "Sign")).Spawn(Sign{Said: "stop"})
	p := m.join(t, startNode(t), s, settings{custom: true}, 0, 0)
	p.until("the sign arrives", func() bool { return p.Synced })
	want := map[string]any{"said": "stop", "unsaid": "", "pair": map[string]any{"word": "", "n": 3.0}}
	if diff := cmp.Diff(want, p.Objects[0].Fields); diff != "" {
		t.Error(diff)
	}
}
