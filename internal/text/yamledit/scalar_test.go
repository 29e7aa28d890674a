package yamledit_test

import (
	"fmt"
	"testing"

	"github.com/repwright/repwright/internal/text/yamldoc"
	"github.com/repwright/repwright/internal/text/yamledit"
)

func TestAScalarOfMarksReadsBackInEveryPlace(t *testing.T) {
	const marks = `:-?#,[]{}&*!|>'"%@ a1`
	for _, first := range marks {
		for _, second := range marks {
			for _, text := range []string{string(first), string(first) + string(second), "a" + string(first) + string(second)} {
				source := fmt.Sprintf("v: %[1]s\nl: [%[1]s]\nb:\n- %[1]s\nm:\n  %[1]s: {%[1]s: %[1]s}", yamledit.Scalar(text))
				document, problems := yamldoc.Parse(source)
				if len(problems) > 0 {
					t.Fatalf("%v in\n%s", problems, source)
				}
				root := document.Root
				for _, n := range []*yamldoc.Node{root.Get("v"), root.Get("l").Items[0], root.Get("b").Items[0], root.Get("m").Get(text).Get(text)} {
					if n == nil || n.Value != text {
						t.Fatalf("%q does not come back from\n%s", text, source)
					}
				}
			}
		}
	}
}

func TestScalarsInAListDoNotJoinAtTheirBrackets(t *testing.T) {
	document, problems := yamldoc.Parse(fmt.Sprintf("l: [%s, %s]", yamledit.Scalar("f(a"), yamledit.Scalar("b)")))
	if len(problems) > 0 || len(document.Root.Get("l").Items) != 2 {
		t.Errorf("got %v", problems)
	}
}
