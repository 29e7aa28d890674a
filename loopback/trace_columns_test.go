package loopback_test

import (
	"strings"
	"testing"

	"github.com/repwright/repwright/loopback"
)

// playTrace plays csv as objects of a class, with those further keys of `trace`.
func playTrace(t *testing.T, class, keys, csv string) *rig {
	t.Helper()
	source := design(`clients: [{name: w, view: [0, 0]}], objects: [{name: t, class: ` + class + `, trace: {file: trace.csv, ` + keys + `}}]`)
	return start(t, load(t, source, csv), loopback.Options{}).finish()
}

func TestWithoutColumnsEachFieldPlaysTheColumnsOfItsName(t *testing.T) {
	for _, position := range []string{"x,y", "PositionX,PositionY", "position.x,position.y", "pos_x,pos_y", "position_0,position_1"} {
		playTrace(t, "Dot", "", "time,id,"+position+",Yaw (deg),TEAM\n0,1,1,2,90,blue\n").
			want("", "0 w spawn t:1 position=[1,2] yaw=90 team=blue")
	}
	playTrace(t, "Dot", "", "time,id,position\n0,1,\"(1.5, 2.0)\"\n").want("", "0 w spawn t:1 position=[1.5,2]")
	playTrace(t, "Box", "", "time,id,pack_size,twice\n0,1,3,9\n").want("", "0 w spawn t:1 pack={size:3,link:null}")
	playTrace(t, "Box", "columns: {n: m}", "time,id,m,pack.size\n0,1,3,9\n").want("", "0 w spawn t:1 n=3")
}

func TestATraceThatPlaysNothingIsWarnedOf(t *testing.T) {
	for _, c := range []struct{ keys, csv, want string }{
		{"", "time,id,other\n0,1,1\n", "it plays no field of class Box"},
		{"columns: {}", "time,id,n\n0,1,1\n", "it plays no field of class Box"},
		{"columns: {n: n}", "time,id,n\n0,1,\n", "the columns that feed class Box are empty"},
		{"", "time,id,n,plan\n0,1,many,1\n", `the field n is not played: line 2, column 5: n: "many" is not a number`},
		{"bad_rows: skip", "time,id,n\n0,1,1\n,1,2\n1,1,3\n", "skipped 1 row, the first at line 3"},
	} {
		if got := playTrace(t, "Box", c.keys, c.csv).warnings(); !strings.Contains(got, c.want) {
			t.Errorf("%q with {%s}: the warnings are %q", c.csv, c.keys, got)
		}
	}
	late := start(t, load(t, traced("time", ", duration: 1s"), "time,id,count\n600,a,1\n"), loopback.Options{})
	if !strings.Contains(late.warnings(), "its first row plays at 10m0s, when the scenario is over") {
		t.Errorf("the warnings are %q", late.warnings())
	}
}

func TestAnIDLeavesAndReturnsWithWhatItHeld(t *testing.T) {
	const rows = "time,id,n\n0,a,1\n0.2,a,2\n0.6,a,\n0.7,a,3\n"
	playTrace(t, "Box", "leave_after: 200ms", rows).
		want("", "0 w spawn t:a n=1", "2 w update t:a n=2", "3 w destroyed t:a", "6 w spawn t:a n=2", "7 w update t:a n=3")
	playTrace(t, "Box", "", rows).want("", "0 w spawn t:a n=1", "2 w update t:a n=2", "7 w update t:a n=3")
}

func TestAFileMayHaveAGroupOfColumnsForEachObject(t *testing.T) {
	const rows = "time,side,ann_x,ann_y,bo_x,bo_y,bo_lit\n0,blue,1,2,NaN,NaN,1\n0.1,blue,,,3,4,1\n0.2,blue,5,6,3,4,1\n"
	playTrace(t, "Dot", "ids: [ann, bo], missing: NaN, leave_after: 100ms, columns: {position: [$id_x, $id_y], lit: $id_lit, team: side}", rows).
		want("", "0 w spawn t:ann position=[1,2] team=blue", "1 w destroyed t:ann", "2 w spawn t:ann position=[5,6] team=blue",
			"1 w spawn t:bo position=[3,4] team=blue lit=true")
}

func TestCellsAreShiftedScaledAndTurnedUpright(t *testing.T) {
	playTrace(t, "Dot", "columns: {position: {from: [a, b], origin: [100, 200], scale: 0.01}, yaw: {from: c, scale: 90}}",
		"time,id,a,b,c\n0,1,200,400,1\n").want("", "0 w spawn t:1 position=[1,2] yaw=90")

	const source = `format: 1
classes: {Head: {fields: {position: {type: vec3, precision: 1}, turn: quat}}}
scenarios: {s: {objects: [{name: t, class: Head, trace: {file: trace.csv, up: y}}]}}`
	// With y up, this is a turn about y from +z towards +x. With z up, that is from +y towards +x.
	r := startUnwatched(t, load(t, source, "time,id,x,y,z,turn_x,turn_y,turn_z,turn_w\n0,1,1,2,3,0,0.6,0,0.8\n"), loopback.Options{})
	r.steps(1)
	at, turn := r.truth("t:1", "position").Vec(), r.truth("t:1", "turn").Vec()
	if at != [4]float64{1, 3, 2} || turn != [4]float64{0, 0, -0.6, 0.8} {
		t.Errorf("it is at %v, turned by %v", at, turn)
	}
}
