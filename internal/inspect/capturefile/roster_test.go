package capturefile_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/repwright/repwright/internal/inspect/capturefile"
	"github.com/repwright/repwright/internal/inspect/journal"
)

func TestTheRosterLeavesOutWhatIsOnlyRepeated(t *testing.T) {
	var records []byte
	for _, name := range []string{"ann", "ann", "bob", "ann"} {
		records = journal.Append(records, &journal.Record{Kind: journal.ClientNamed, Conn: 1, Name: name})
	}
	file, err := capturefile.Open("sample", bytes.NewReader(sample(records)))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, r := range file.Roster {
		names = append(names, r.Name)
	}
	want := slices.Concat([]string{"", "ann"}, slices.Repeat([]string{"bob", "ann"}, 4)) // it joins once, and is renamed on each tick
	if !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}
