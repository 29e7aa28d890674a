package views

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/internal/surface"
)

// crossing is a packet that reached a client, or that a client sent.
type crossing struct {
	tick unit.Tick
	up   bool
	data string
}

// crossings plays a design over UDP sockets, apart from the views and with no tracing.
func crossings(t *testing.T, client string) (all []crossing) {
	s, err := schema.Load(field)
	if err != nil {
		t.Fatal(err)
	}
	run, err := loopback.Start(s, loopback.Options{Transport: loopback.UDP})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	stage.Of(run).Observe(stage.Observer{
		Delivered: func(c *stage.Client, data []byte) {
			if c.Name == client {
				all = append(all, crossing{run.NextTick(), false, string(data)})
			}
		},
		Packet: func(p *stage.Packet) {
			if p.Up && p.Client.Name == client {
				all = append(all, crossing{p.Tick, true, string(p.Data)})
			}
		},
	})
	if err := run.Finish(t.Context()); err != nil {
		t.Fatal(err)
	}
	return all
}

func TestThePacketsViewShowsExactlyTheBytesThatCrossedTheLink(t *testing.T) {
	const from, to = 2, 60 // the handshake takes no time, so it has no tick of arrival to compare
	r := open(t, field)
	r.selectClient("bob")
	r.look("Packets")
	r.seek(to)
	var shown []crossing
	lost, opened := 0, map[bool]int{}
	r.front.Resize(fyne.NewSize(730, 9000)) // room for every row
	for _, p := range r.now.Detail.Packets {
		switch {
		case p.Up:
			shown = append(shown, crossing{p.Tick, true, string(p.Data)})
		case p.Lost:
			lost++
		default:
			shown = append(shown, crossing{p.Arrives, false, string(p.Data)})
		}
		// Spawns fill the first packets, and a removal comes at 2 s.
		if p.Tick <= 1 || p.Tick%10 == 0 {
			r.refocus(func(f *insight.Focus) { f.Packet, f.HasPacket = p.PacketID, true })
			r.settle()
			wantRowsToSpell(r, p.Data)
			opened[p.Up]++
		}
	}
	within := func(all []crossing, up bool) []crossing {
		return slices.DeleteFunc(slices.Clone(all), func(c crossing) bool { return c.up != up || c.tick < from || c.tick > to })
	}
	crossed := crossings(t, "bob")
	for _, up := range []bool{false, true} {
		if got, want := within(shown, up), within(crossed, up); !slices.Equal(got, want) || len(want) < 20 || opened[up] < 3 {
			t.Errorf("up %v: %d were opened; it shows\n%#v\nand these crossed:\n%#v", up, opened[up], got, want)
		}
	}
	if lost == 0 {
		t.Error("no packet is shown lost")
	}
}

// wantRowsToSpell checks that each row of the table, as shown, has the bits at its place in a packet, and that the
// outermost rows cover the packet with no gap or overlap.
func wantRowsToSpell(r *rig, data []byte) {
	r.Helper()
	p := r.now.Detail.Opened
	if !bytes.Equal(p.Data, data) {
		r.Fatalf("%+v was opened in place of the chosen packet", p.PacketID)
	}
	var wire strings.Builder
	for _, b := range data {
		for i := range 8 {
			fmt.Fprint(&wire, b>>i&1)
		}
	}
	end := 0
	for i, row := range tableRows(r, r.find(r.front, "At bit")) {
		start, size := int(r.number(row[0])), int(r.number(row[1]))
		if digits := row[len(row)-1]; size > 0 && digits != wire.String()[start:start+min(size, 32)] {
			r.Fatalf("%+v: the row %q is not at its place in %s", p.PacketID, row, &wire)
		}
		if p.Pieces[i].Depth > 0 {
			continue
		}
		if start != end {
			r.Fatalf("%+v: the row %q does not begin at bit %d, where the last one ended", p.PacketID, row, end)
		}
		end += size
	}
	if end != 8*len(data) {
		r.Fatalf("%+v: the rows cover %d bits of %d bytes", p.PacketID, end, len(data))
	}
}

// tableRows returns the texts of each row under a heading.
func tableRows(r *rig, heading surface.Label) (rows [][]string) {
	y := heading.Rect.Y
	for _, l := range r.front.Labels() {
		if l.Rect.Y > y+1 && l.Rect.Y >= heading.Rect.Bottom() {
			rows, y = append(rows, nil), l.Rect.Y
		}
		if len(rows) > 0 {
			rows[len(rows)-1] = append(rows[len(rows)-1], l.Text)
		}
	}
	return rows
}
