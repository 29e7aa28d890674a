package journal_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/journal"
	"github.com/repwright/repwright/internal/test/testgen"
	"github.com/repwright/repwright/schema"
)

func randomDesign(tb testing.TB, g *testgen.Gen) *model.Design {
	s, err := schema.Parse("design.yaml", []byte(g.Design(testgen.Options{Classes: 3, Fields: 4})))
	if err != nil {
		tb.Fatal(err)
	}
	return model.Of(s)
}

func rewrite(writes []journal.Write) (data []byte) {
	var last journal.Write
	for _, w := range writes {
		data, last = journal.AppendWrite(data, last.Object, w.Object, w.Class, w.Values), w
	}
	return data
}

// FuzzData reads the same bytes as the Data of each kind of record.
func FuzzData(f *testing.F) {
	var designs []*model.Design
	for seed := range uint8(12) {
		g := testgen.New(uint64(seed))
		d := randomDesign(f, g)
		designs = append(designs, d)
		for _, class := range d.Classes {
			f.Add(seed, journal.AppendWrite(nil, 0, 1, class, g.Fields(d, class.Fields)))
		}
	}
	f.Add(uint8(0), journal.AppendView(nil, journal.View{Zoom: 2}))
	f.Add(uint8(0), journal.AppendRewind(nil, journal.Rewind{Seen: &[3]float64{1, 2, 3}}))
	f.Fuzz(func(t *testing.T, which uint8, data []byte) {
		d := designs[int(which)%len(designs)]
		_, _ = journal.ReadViews(data)
		_, _ = journal.ReadRewind(data)
		_, _ = journal.ReadFields(data, d.Classes[0].Fields)
		var writes, again journal.Writes
		if writes.Read(data, d) != nil {
			return
		}
		written := rewrite(writes.List)
		if err := again.Read(written, d); err != nil || !bytes.Equal(rewrite(again.List), written) {
			t.Errorf("the writes do not survive being written again: %v", err)
		}
	})
}

func TestTooManyRecordsAreRefused(t *testing.T) {
	empty := journal.Append(nil, &journal.Record{Kind: journal.Returned})
	_, err := journal.Parse(bytes.Repeat(empty, journal.MaxRecords+1))
	if err == nil || !strings.Contains(err.Error(), "more than 4194304 records") {
		t.Errorf("got %v", err)
	}
}

func TestTooManyValuesAreRefused(t *testing.T) {
	list := &model.Field{Type: &model.Type{Kind: model.Array, Elem: &model.Type{Kind: model.Bool}}}
	const items = 1<<24 + 1
	data := slices.Concat([]byte{1, 0x81, 0x80, 0x80, 0x08}, make([]byte, items)) // one field, and items as a varint
	_, err := journal.ReadFields(data, []*model.Field{list})
	if err == nil || !strings.Contains(err.Error(), "more than 16777216 values") {
		t.Errorf("got %v", err)
	}
}
