package tracefile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/text/textfile"
	"github.com/repwright/repwright/loopback/internal/tracefile"
)

const clean = "time,id,x\n0,2,1.5\n0,10,-1234.25\n0.5,2,3\n"

// describe returns each row's time, frame, id and x.
func describe(text string) (string, error) {
	trace, err := tracefile.Parse([]byte(text))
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
		rows = append(rows, fmt.Sprintf("%v #%d %s %g", row.Time, row.Frame, trace.IDs[row.Object], x))
	}
	return strings.Join(rows, "; "), nil
}

var saved = map[string]string{
	"clean":              clean,
	"CRLF":               strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                 strings.ReplaceAll(clean, "\n", "\r"),
	"BOM":                "\ufeff" + clean,
	"tabs":               "time\tnote\tid\tx\n0\t\t2\t1.5\n0\t\t10\t-1234.25\n0.5\t\t2\t3",
	"spaces":             "# time id x\n0  2 1.5\n0 10 -1234.25\n0.5 2 3\n",
	"decimal commas":     "time;id;x\n0;2;1,5\n0;10;-1234,25\n0,5;2;3\n",
	"grouped by points":  "time;id;x\n0;2;1,5\n0;10;-1.234,25\n0,5;2;3\n",
	"grouped by commas":  "time,id,x\n0,2,1.5\n0,10,\"-1,234.25\"\n0.5,2,3\n",
	"quoted commas":      "\"time\", \"id\", \"x\"\n\"0\", \"2\", \"1,5\"\n0,10,\"-1234,25\"\n\"0,5\",2,3\n",
	"case and order":     " X ,Time,ID\n1.5,0,2\n-1234.25,0,10\n3,0.5,2\n",
	"blank rows":         "time,id,x,\n\n0,2,1.5,\n  \n0,10,-1234.25,\n,,,\n0.5,2,3,\n,,,\n",
	"a title":            "The time and id of \"cars\n\nsep=,\n" + clean,
	"unsorted":           "time,id,x\n0.5,2,3\n0,10,-1234.25\n0,2,1.5\n",
	"ids as floats":      "time,id,x\n0,2.0,1.5\n0,1e+01,-1234.25\n0.5,2,3\n",
	"typographic minus":  strings.ReplaceAll(clean, "-", "\u2212"),
	"joined and fenced":  "```csv\ntime,id,x\n0,2,1.5\n# second half, later\ntime,id,x\n0,10,-1234.25\n0.5,2,3\n```\n",
	"timestamps as time": "time,id,x\n1700000000,2,1.5\n1700000000,10,-1234.25\n1700000000.5,2,3\n",
}

func TestAFileAsPeopleSaveItReadsAsTheCleanOne(t *testing.T) {
	const want = "0s #0 2 1.5; 0s #0 10 -1234.25; 500ms #1 2 3"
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
	"t,id,x\n0,1,2":                     "line 1, column 1: there is no header",
	"title\ntime,id,x\n":                "line 2, column 1: there are no rows",
	"time,id,xx\n0,1,2":                 `there is no column "x" among time, id, xx`,
	"time,id,x,x\n0,1,2,3":              `line 1, column 11: there are two columns named "x"`,
	"title\ntime,id,x\n0,1,2\n1,1,n/a":  `line 4, column 5: x: "n/a" is not a number`,
	"time,id,x\n0,1,0x10":               `"0x10" is not a number`,
	"time,id,x\nNaN,1,2":                "line 2, column 1: time:",
	"time,id,x\nms,,m\n0,1,2":           `line 2, column 1: time: "ms" is not a number`,
	"time,id,x\n#DIV/0!,1,2\n0,1,2":     `line 2, column 1: time: "#DIV/0!" is not a number`,
	"time,id,x\n,1,2":                   "line 2, column 1: this row has no time",
	"time,id,x\n0,,2":                   "line 2, column 3: this row has no id",
	"time,id,x\n0,1,2,5":                "line 2, column 7: this row has 4 cells and the header has 3; numbers with decimal commas",
	"time,id,x\n0,1,\"1,234\"":          `"1,234" could be 1234 or 1.234`,
	"time;id;x\n0,5;1;2.5\n1;1;1.234":   `"1.234" could be 1.234 or 1234`,
	"time,id,x\n0,1,\"2\n1,1,3\n2,1,4":  "line 2, column 1: a quote",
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
		"time;id;x\n0;1;1,234":       "0s #0 1 1.234",
		"time;id;x\n0;1;1.234":       "0s #0 1 1.234",
		"time;id;x\n0,5;1;1.234":     "500ms #0 1 1234",
		"time,id,x\n0.5,1,\"1,234\"": "500ms #0 1 1234",
	} {
		if got, err := describe(text); got != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAFileIsParsedAgainOnlyWhenItChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace.csv")
	load := func(text string) *tracefile.Trace {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		trace, err := tracefile.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		return trace
	}
	first := load(clean)
	if load(clean) != first {
		t.Error("the same bytes were parsed twice")
	}
	if edited := load(strings.Replace(clean, "10", "11", 1)); edited.IDs[1] != "11" {
		t.Errorf("after an edit of the same size, the ids are %q", edited.IDs)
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
		trace, err := tracefile.Parse(raw)
		if err != nil {
			return
		}
		column, noColumn := trace.Column("x")
		previous, seen := trace.Rows[0], 0
		for i, row := range trace.Rows {
			if row.Time < max(previous.Time, 0) || row.Frame-previous.Frame > 1 || row.Object > seen {
				t.Fatalf("row %d is out of order: %+v after %+v", i, row, previous)
			}
			previous, seen = row, max(seen, row.Object+1)
			if noColumn == nil {
				_, _ = column.Int(&row) // any answer will do, but not a panic
			}
		}
	})
}
