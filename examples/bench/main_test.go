package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/repwright/repwright/schema"
)

func TestMain(m *testing.M) {
	beCrowd()
	m.Run()
}

func TestEveryLoadIsAValidDesign(t *testing.T) {
	for _, l := range loads {
		l.seconds = 1
		if _, err := schema.Parse(l.name, l.design()); err != nil {
			t.Error(err)
		}
	}
}

func TestTheTablesHaveARowForEachMeasurement(t *testing.T) {
	design := filepath.Join(t.TempDir(), "ball.yaml")
	const ball = "format: 1\nclasses: {Ball: {baseline: acked, fields: {position: {type: vec2, precision: 0.01}}}}\n"
	if err := os.WriteFile(design, []byte(ball), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		`room +sim( +[\d.]+){4}\s+room +typed API( +[\d.]+){5}`:         {"-loads", "room", "-runs", "1", "-seconds", "1", "-peer=false"},
		`ball.yaml +acked( +[\d.]+){2}\nball.yaml +sent( +[\d.]+){2}\n`: {design},
		`room +16 +30( +[\d.]+){7}\n(?s:.*)empty .*\nfull +[\d.]+ ms`:   {"-sockets", "room", "-rooms", "2", "-seconds", "1"},
	} {
		var out strings.Builder
		if err := run(t.Context(), args, &out); err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("%v: %v\n%s", args, err, out.String())
		}
	}
}
