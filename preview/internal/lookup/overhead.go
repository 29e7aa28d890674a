package lookup

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/internal/unit"
)

// blockNames is what each kind of block holds, by its number on the wire.
var blockNames = [...]string{
	"unreliable calls", "reliable pieces", "spawns", "removals", "updates", "restated updates", "chained updates", "chained, restated updates",
}

// overhead puts the overhead of one packet into words.
type overhead struct {
	moment
	sent unit.Tick
}

// words says what a span with no type means. parts is the spans inside it.
func (o overhead) words(span *trace.Span, parts []trace.Span) string {
	switch span.Label {
	case trace.Header:
		return headerWords(parts)
	case trace.Framing:
		return framingWords(span, parts)
	case trace.Masks:
		return o.maskWords(span, parts)
	case trace.Addressing:
		return rosterWords(parts)
	case trace.Spawns, trace.Removals:
		life := o.run.Lives.Of(span.Object)
		if life != nil {
			return fmt.Sprintf("%s, id %d", life.Class.Name, life.ID)
		}
	}
	return o.partWords(span.Label, span.Value.Int())
}

func (o overhead) partWords(label *trace.Label, n int64) string {
	number := strconv.FormatInt(n, 10)
	switch label {
	case trace.PacketKind:
		return "data"
	case trace.ShortForm:
		return "short: the base is packet " + number
	case trace.LongForm:
		return "long"
	case trace.Crowded:
		return map[bool]string{true: "yes", false: "no"}[n != 0]
	case trace.Acknowledges:
		if n == 0 {
			return "nothing"
		}
		return "packet " + number
	case trace.Sequence, trace.SequenceHigh, trace.Base, trace.LossStart, trace.LossEnd:
		return "packet " + number
	case trace.HeaderTick, trace.LossCount, trace.BlockCount, trace.SlotCount, trace.BaselineDepth:
		return number
	case trace.BlockKind:
		return blockNames[n]
	case trace.ByRoster, trace.NoRoster:
		return figure.Count(n, "object")
	case trace.SlotLeftOut, trace.SlotAdded:
		return o.slotName(int(n))
	case trace.DueFields:
		return "the client's role, and which conditions hold"
	}
	return ""
}

func (o overhead) slotName(slot int) string {
	id := o.side(o.client.Index).standings.At(o.sent).InSlot(slot)
	if id == 0 {
		return fmt.Sprintf("slot %d, now empty", slot)
	}
	return fmt.Sprintf("%s, in slot %d", o.Name(id), slot)
}

// partOf returns the number of the first part with a label.
func partOf(parts []trace.Span, label *trace.Label) (n int64, found bool) {
	for i := range parts {
		if parts[i].Label == label {
			return parts[i].Value.Int(), true
		}
	}
	return 0, false
}

func headerWords(parts []trace.Span) string {
	sequence, known := partOf(parts, trace.Sequence)
	if !known {
		return ""
	}
	words := fmt.Sprint("packet ", sequence)
	acknowledged, _ := partOf(parts, trace.Acknowledges)
	if acknowledged > 0 {
		words += fmt.Sprint(", acknowledges ", acknowledged)
	}
	return words
}

func framingWords(span *trace.Span, parts []trace.Span) string {
	kind, known := partOf(parts, trace.BlockKind)
	count, _ := partOf(parts, trace.BlockCount)
	switch {
	case known:
		return fmt.Sprintf("%s: %d", blockNames[kind], count)
	case span.Bits == 1:
		return "no more blocks"
	default:
		return ""
	}
}

func rosterWords(parts []trace.Span) string {
	listed, plain := partOf(parts, trace.NoRoster)
	if plain {
		return "lists " + figure.Count(listed, "object")
	}
	roster, known := partOf(parts, trace.ByRoster)
	if !known {
		return ""
	}
	counts := map[*trace.Label]int{}
	for i := range parts {
		counts[parts[i].Label]++
	}
	if len(parts) == 1 {
		return fmt.Sprintf("the roster of %d, unchanged", roster)
	}
	return fmt.Sprintf("the roster of %d, less %d, plus %d", roster, counts[trace.SlotLeftOut], counts[trace.SlotAdded])
}

func (o overhead) maskWords(span *trace.Span, parts []trace.Span) string {
	life := o.run.Lives.Of(span.Object)
	if life == nil || len(parts) > 0 || o.run.Judge == nil && value.Equal(span.Value, value.Value{}) {
		return "" // a recording does not tell the kinds of mask apart
	}
	return "has " + cmp.Or(strings.Join(flaggedFields(life.Class, span.Value), ", "), "no field")
}

func flaggedFields(class *model.Class, flags value.Value) (names []string) {
	for _, f := range class.Fields[:min(len(class.Fields), value.MaxFlags)] {
		if flags.Flag(f.Index) {
			names = append(names, f.Name)
		}
	}
	return names
}
