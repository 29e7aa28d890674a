package tracefile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/loopback/internal/table"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

const clean = "time,id,x\n0,2,1.5\n0,10,-1234.25\n0.5,2,3\n"

func usual() *model.Trace { return &model.Trace{Time: []string{"time"}, ID: []string{"id"}} }

func read(text string, spec *model.Trace) (*tracefile.Trace, error) {
	parsed, err := table.Parse([]byte(text), table.Options{HeaderLine: spec.HeaderLine, Wanted: slices.Concat(spec.Time, spec.ID)})
	if err != nil {
		return nil, err
	}
	return tracefile.Read(parsed, spec, tracefile.Use{Numbers: []string{"x"}})
}

func describe(text string) (string, error) { return describeAs(text, usual()) }

// describeAs returns each row's tick at 100 a second, its id and its x.
func describeAs(text string, spec *model.Trace) (string, error) {
	trace, err := read(text, spec)
	if err != nil {
		return "", err
	}
	schedule, err := tracefile.NewSchedule(trace.Times, spec, 100)
	if err != nil {
		return "", err
	}
	column, err := trace.Column("x")
	if err != nil {
		return "", err
	}
	var rows []string
	for i := range trace.Rows {
		row := &trace.Rows[i]
		x, err := column.Number(row)
		if err != nil {
			return "", err
		}
		rows = append(rows, fmt.Sprintf("#%d %s %g", schedule.Tick(row.Seconds), trace.IDs[row.Object], x))
	}
	return strings.Join(rows, "; "), nil
}

var saved = map[string]string{
	"clean":                     clean,
	"CRLF":                      strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                        strings.ReplaceAll(clean, "\n", "\r"),
	"BOM":                       "\ufeff" + clean,
	"tabs":                      "time\tnote\tid\tx\n0\t\t2\t1.5\n0\t\t10\t-1234.25\n0.5\t\t2\t3",
	"spaces":                    "# time id x\n0  2 1.5\n0 10 -1234.25\n0.5 2 3\n",
	"decimal commas":            "time;id;x\n0;2;1,5\n0;10;-1234,25\n0,5;2;3\n",
	"grouped by points":         "time;id;x\n0;2;1,5\n0;10;-1.234,25\n0,5;2;3\n",
	"grouped by commas":         "time,id,x\n0,2,1.5\n0,10,\"-1,234.25\"\n0.5,2,3\n",
	"quoted commas":             "\"time\", \"id\", \"x\"\n\"0\", \"2\", \"1,5\"\n0,10,\"-1234,25\"\n\"0,5\",2,3\n",
	"case and order":            " X ,Time,ID\n1.5,0,2\n-1234.25,0,10\n3,0.5,2\n",
	"blank rows":                "time,id,x,\n\n0,2,1.5,\n  \n0,10,-1234.25,\n,,,\n0.5,2,3,\n,,,\n",
	"a title":                   "The time and id of \"cars\n\nsep=,\n" + clean,
	"unsorted":                  "time,id,x\n0.5,2,3\n0,10,-1234.25\n0,2,1.5\n",
	"ids as floats":             "time,id,x\n0,2.0,1.5\n0,1e+01,-1234.25\n0.5,2,3\n",
	"typographic minus":         strings.ReplaceAll(clean, "-", "\u2212"),
	"joined and fenced":         "```csv\ntime,id,x\n0,2,1.5\n# second half, later\ntime,id,x\n0,10,-1234.25\n0.5,2,3\n```\n",
	"timestamps as time":        "time,id,x\n1700000000,2,1.5\n1700000000,10,-1234.25\n1700000000.5,2,3\n",
	"a row of units":            "time,id,x\nms,,m\n0,2,1.5\n0,10,-1234.25\n500,2,3\n",
	"units in names":            "Time (ms),id,x [m]\n0,2,1.5\n0,10,-1234.25\n500,2,3\n",
	"clock times past midnight": "time,id,x\n23:59:59.75,2,1.5\n23:59:59.75,10,-1234.25\n00:00:00.25,2,3\n",
	"a stopwatch":               "time,id,x\n0:00.0,2,1.5\n0:00.0,10,-1234.25\n0:00.5,2,3\n",
	"dates in two zones":        "time,id,x\n2020-01-05T18:00:00Z,2,1.5\n2020-01-05T12:30:00-05:30,10,-1234.25\n2020-01-05 18:00:00.500,2,3\n",
	"the day first":             "time;id;x\n01.02.2024 23:59:59,5;2;1,5\n01.02.2024 23:59:59,5;10;-1234,25\n02.02.2024 00:00:00;2;3\n",
	"the month first":           "time,id,x\n1/2/2024 11:59:59.5 PM,2,1.5\n1/2/2024 11:59:59.5 PM,10,-1234.25\n1/3/2024 12:00:00 AM,2,3\n",
	"wide digits":               strings.ReplaceAll(clean, "\n0", "\n\uff10"),
	"a footer":                  clean + "Total,3,-1229.75\nEnd of log\n",

	// What is not data.
	"a bare quote":               "time,id,note,x\n0,2,5\" gun,1.5\n0,10,{\"hit\":true},-1234.25\n0.5,2,\"Big\" Joe,3\n",
	"a quote never closed":       "time,id,note,x\n0,2,\"oops,1.5\n0,10,,-1234.25\n0.5,2,,3\n",
	"stray quotes that pair up":  "time,id,x,note\n0,2,1.5,\"a\n0,10,-1234.25,b\n0.5,2,3,6\"\n",
	"a cell of two lines":        "time,id,note,x\n0,2,\"one, \"\"two\"\"\nthree\",1.5\n0,10,,-1234.25\n0.5,2,,3\n",
	"quotes in remarks":          "time,id,x\n# he said, \"go\n0,2,1.5\n0,10,-1234.25\n# done\"\n0.5,2,3\n",
	"a remark like a header":     "# time,id,x\nx;id;time\n1.5;2;0\n-1234.25;10;0\n3;2;0.5\n",
	"a remark like a row":        "id,time,x\n2,0,1.5\n# lap, 2\n#2,0.2,9\n10,0,-1234.25\n2,0.5,3\n",
	"commas in brackets":         "time,id,tags,x\n0,2,[1,2],1.5\n0,10,{\"a\":1,\"b\":2},-1234.25\n0.5,2,,3\n",
	"unused columns of one name": "Run 3\ntime,id,x,a,a,,\n0,2,1.5,1,1,1,1\n0,10,-1234.25,1,1,1,1\n0.5,2,3,1,1,1,1\n",
}

func TestAFileAsPeopleSaveItReadsAsTheCleanOne(t *testing.T) {
	const want = "#0 2 1.5; #0 10 -1234.25; #50 2 3"
	utf16, err := textfile.UTF16LE.Encode(clean)
	if err != nil {
		t.Fatal(err)
	}
	check := func(name, text string) {
		if got, err := describe(text); got != want {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
	check("UTF-16", string(utf16))
	for name, text := range saved {
		check(name, text)
	}
}

var faulty = map[string]string{
	"":                                  "the file is empty",
	"t,id,x\n0,1,2":                     `line 1, column 1: there is no column "time" among t, id, x`,
	"title\ntime,id,x\n":                "line 2, column 1: there are no rows",
	"time,id,xx\n0,1,2":                 `there is no column "x" among time, id, xx`,
	"time,id,x,x\n0,1,2,3":              `line 1, column 1: there are two columns named "x"`,
	"title\ntime,id,x\n0,1,2\n1,1,n/a":  `line 4, column 5: x: "n/a" is not a number`,
	"time,id,x\n0,1,0x10":               `"0x10" is not a number`,
	"time,id,x\nNaN,1,2":                "line 2, column 1: time:",
	"time,id,x\nsoon,1,1\n0,1,2":        `line 2, column 1: time: "soon" is not a number`,
	"time,id,x\n#DIV/0!,1,2\n0,1,2":     `line 2, column 1: time: "#DIV/0!" is not a number`,
	"time,id,x\n,1,2":                   "line 2, column 1: time: this row has no time",
	"time,id,x\n0,,2":                   "line 2, column 3: id: this row has no id",
	"time,id,x\n0,1,2,5":                "line 2, column 7: this row has 4 cells and the header has 3; numbers with decimal commas",
	"time,id,x\n0,1,\"1,234\"":          `"1,234" could be 1234 or 1.234`,
	"time;id;x\n0,5;1;2.5\n1;1;1.234":   `"1.234" could be 1.234 or 1234`,
	"time,id,x\n0,1,\"2\n1,1,3\n2,1,4":  `line 2, column 5: x: "\"2" is not a number`,
	"time,id,x\n0,1,2\n9000000000,1,22": "must be in seconds",
}

func TestAFaultIsNamedWithItsPlace(t *testing.T) {
	for text, want := range faulty {
		if got, err := describe(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want an error with %q", text, got, err, want)
		}
	}
}

func TestAFileOfTooManyLinesOrCellsIsRefused(t *testing.T) {
	for want, rows := range map[string]string{
		"4000000 lines":  strings.Repeat("0,1,1\n", 4_000_000),
		"40000000 cells": strings.Repeat(",", 40_000_000),
	} {
		if _, err := describe("time,id,x\n" + rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the limit of %s", err, want)
		}
	}
}

func TestOtherNumbersSettleAnAmbiguousOne(t *testing.T) {
	for text, want := range map[string]string{
		"time;id;x\n0;1;1,234":       "#0 1 1.234",
		"time;id;x\n0;1;1.234":       "#0 1 1.234",
		"time;id;x\n0,5;1;1.234":     "#50 1 1234",
		"time,id,x\n0.5,1,\"1,234\"": "#50 1 1234",
	} {
		if got, err := describe(text); got != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestOnlyUsedCellsOfRealRowsSettleTheDecimalMark(t *testing.T) {
	for _, text := range []string{
		"time\tid\tx\ttargets\n0\t1\t12.345\t2,3\n",
		"Version\t2,3\ntime\tid\tx\n0\t1\t12.345\n",
		"time\tid\tx\n# was\t\t2,3\n0\t1\t12.345\n",
		"time\tid\tx\n#0\t1\t2,3\n0\t1\t12.345\n",
		"time\tid\tx\n0\t1\t12.345\nMean\t\t2,3\n",
		"time;id;x;version\n0;1;12,345;1.2\n",
	} {
		if got, err := describe(text); got != "#0 1 12.345" {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestKeysSayHowAFileIsRead(t *testing.T) {
	clock := []string{"t"}
	for _, c := range []struct {
		text string
		spec model.Trace
		want string
	}{
		{"t,x\n88000000,1\n88000100,2", model.Trace{Time: clock, TimeUnit: model.Milliseconds}, "#0 1 1; #10 1 2"},
		{"t,x\n173459,1\n173500,2", model.Trace{Time: clock, TimeUnit: model.PackedClock}, "#0 1 1; #100 1 2"},
		{"t,x\n50,1\n51,2", model.Trace{Time: clock, FrameRate: 25}, "#200 1 1; #204 1 2"},
		{"t,x\n50,1\n51,2", model.Trace{Time: clock, FrameRate: 25, FromFirst: true}, "#0 1 1; #4 1 2"},
		{"n,x\na,1\nb,2\na,3", model.Trace{ID: []string{"n"}, FrameRate: 10}, "#0 a 1; #0 b 2; #10 a 3"},
		{"t,team,n,x\n0,red,7,1\n0,ball,NA,2\n0,,,3", model.Trace{Time: clock, ID: []string{"team", "n"}, IDGiven: true, Missing: []string{"NA"}},
			"#0 ball 2; #0 red-7 1; #0 unnamed 3"},
		{"d,t,x\n2024-02-28,23:59:59,1\n2024-02-29,00:00:01,2", model.Trace{Time: []string{"d", "t"}}, "#0 1 1; #200 1 2"},
		{"t,x\n0,1\n1,2\n1,3\n2,4\n2,5\n3,6", model.Trace{Time: clock, SpreadRows: true}, "#50 1 1; #100 1 2; #150 1 3; #200 1 4; #250 1 5; #300 1 6"},
		{"t;x\n0;1.234", model.Trace{Time: clock, Decimal: model.DecimalComma}, "#0 1 1234"},
		{"t,x\n0,1\n,2\n1,3,4\n2,5", model.Trace{Time: clock, SkipBadRows: true}, "#0 1 1; #200 1 5"},
		{"t,x\n9,9\nt,x\n0,1", model.Trace{Time: clock, HeaderLine: 3}, "#0 1 1"},
	} {
		if got, err := describeAs(c.text, &c.spec); got != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}

func TestAFileIsParsedAgainOnlyWhenItChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.csv")
	load := func(text string) *table.Table {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		parsed, err := tracefile.Load(path, usual())
		if err != nil {
			t.Fatal(err)
		}
		return parsed
	}
	first := load(clean)
	if load(clean) != first {
		t.Error("the same bytes were parsed twice")
	}
	edited := load(strings.Replace(clean, "10", "11", 1))
	if id := edited.Columns[1].Text(edited.Rows[1]); id != "11" {
		t.Errorf("after an edit of the same size, the id is %q", id)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range saved {
		f.Add([]byte(text))
	}
	for text := range faulty {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		trace, err := read(string(raw), usual())
		if err != nil {
			return
		}
		column, noColumn := trace.Column("x")
		previous, seen := trace.Rows[0], 0
		for i, row := range trace.Rows {
			if row.Seconds < previous.Seconds || row.Object > seen {
				t.Fatalf("row %d is out of order: %+v after %+v", i, row, previous)
			}
			previous, seen = row, max(seen, row.Object+1)
			if noColumn == nil && column.Text(&row) != "" {
				_, _ = column.Int(&row) // any answer will do, but not a panic
			}
		}
	})
}
