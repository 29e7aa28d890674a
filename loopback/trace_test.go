package loopback_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

const boxes = "time,id,count\n0,a,1\n0.25,a,2\n0.25,b,5\n0.3,a,3\n0.7,c,8\n0.9,b,6\n"

func traced(step, more string) string {
	return design(`clients: [{name: w}], objects: [{name: t, class: Box,
		trace: {file: trace.csv, step: ` + step + `, columns: {n: count}}}]` + more)
}

func TestATraceFollowsTheClockAndSetsTheDuration(t *testing.T) {
	r := start(t, load(t, traced("time", ""), boxes), loopback.Options{}).finish()
	r.want("", "0 w spawn t:a n=1", "3 w update t:a n=3", "4 w destroyed t:a",
		"3 w spawn t:b n=5", "9 w update t:b n=6", "7 w spawn t:c n=8", "8 w destroyed t:c")
	if r.Ticks() != 10 {
		t.Errorf("it lasts %d ticks", r.Ticks())
	}
}

func TestATraceByFramePlaysOneDistinctTimeATick(t *testing.T) {
	r := start(t, load(t, traced("frame", `, events: [{at: 200ms, object: "t:b", destroy: true}]`), boxes), loopback.Options{})
	r.finish().want("", "0 w spawn t:a n=1", "1 w update t:a n=2", "2 w update t:a n=3", "3 w destroyed t:a",
		"1 w spawn t:b n=5", "2 w destroyed t:b", "3 w spawn t:c n=8", "4 w destroyed t:c")
	if r.Ticks() != 5 {
		t.Errorf("it lasts %d ticks", r.Ticks())
	}
}

func TestATraceFeedsVectorsEnumsAndBoolsAndAnEmptyCellHolds(t *testing.T) {
	source := design(`clients: [{name: w, view: "t:1"}], objects: [{name: t, class: Dot,
		trace: {file: trace.csv, columns: {position: [x, y], team: side, lit: lit}}}]`)
	start(t, load(t, source, "Time;ID;X;Y;Side;Lit\n0;1;1,5;2;Blue;TRUE\n0,1;1;;3;;0\n"), loopback.Options{}).finish().
		want("", "0 w spawn t:1 position=[1.5,2] team=blue lit=true", "1 w update t:1 position=[1.5,3] lit=false")
}

func TestATracesReferenceResolvesWhenItsTargetComesUnlessALaterRowNamesAnother(t *testing.T) {
	source := design(`clients: [{name: w}], objects: [{name: t, class: Box, trace: {file: trace.csv, columns: {pack.link: to}}}]`)
	const rows = "time,id,to\n0,a,c\n0,b,c\n0.1,b,a\n0.2,c,\n0.5,a,\n0.5,b,\n0.5,c,\n"
	r := start(t, load(t, source, rows), loopback.Options{})
	r.steps(3)
	link := func(object string) string { return stage.NameOf(r.stage, r.truth(object, "pack").Items()[1].Ref()) }
	if a, b := link("t:a"), link("t:b"); a != "t:c" || b != "t:a" {
		t.Errorf("a refers to %s and b to %s", a, b)
	}
}

func TestAFaultOfATraceIsAProblemWithBothPlaces(t *testing.T) {
	for _, c := range []struct{ source, csv, want string }{
		{traced("time", ""), boxes + "1,a,many\n", `trace trace.csv: line 8, column 5: count: "many" is not a number`},
		{traced("time", ""), "time,id,cuont\n0,a,1", `there is no column "count"`},
		{traced("time", `, events: [{at: 0s, object: "t:z", destroy: true}]`), boxes, `has no id "z"`},
		{strings.Replace(traced("time", ""), "trace.csv", "gone.csv", 1), boxes, "trace gone.csv: "},
	} {
		_, err := loopback.Start(load(t, c.source, c.csv), loopback.Options{})
		problems, _ := errors.AsType[schema.Problems](err)
		if len(problems) != 1 || problems[0].Line == 0 || !strings.Contains(problems[0].Message, c.want) {
			t.Errorf("got %v, want a problem with %q", err, c.want)
		}
	}
}

func TestAnEndlessRunStartsItsTraceOver(t *testing.T) {
	r := start(t, load(t, traced("frame", ""), boxes), loopback.Options{})
	r.stage.SetEndless(true)
	r.steps(11)
	r.want("spawn t:a", "0 w spawn t:a n=1", "5 w spawn t:a n=1", "10 w spawn t:a n=1")
	r.want("destroyed t:b", "5 w destroyed t:b", "10 w destroyed t:b")
}
