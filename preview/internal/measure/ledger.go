package measure

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// ledger books spans to a tree of entries, which grows as they are first seen.
type ledger struct {
	entries  []insight.Entry
	down, up direction
	standIns []string
	open     []*account // the spans that enclose the one being booked, by depth
}

type direction struct {
	root    *account
	byLabel map[*trace.Label]*account
}

// account is an entry's place in the tree.
type account struct {
	index    int
	name     string
	kind     insight.EntryKind
	children []*account
	used     *usage // for a number with a range
}

func newLedger(standIns []string) *ledger {
	l := &ledger{standIns: standIns}
	root := func(name string, up bool) direction {
		entry := insight.Entry{Name: name, Path: name, Parent: -1, Up: up, Series: insight.Overhead}
		return direction{l.add(entry), map[*trace.Label]*account{}}
	}
	l.down, l.up = root("Server to client", false), root("Client to server", true)
	return l
}

func (l *ledger) add(e insight.Entry) *account {
	l.entries = append(l.entries, e)
	return &account{index: len(l.entries) - 1, name: e.Name, kind: e.Kind}
}

// child finds or opens an account under another, whose class and series it inherits.
func (l *ledger) child(parent *account, kind insight.EntryKind, name string) *account {
	for _, a := range parent.children {
		if a.name == name && a.kind == kind {
			return a
		}
	}
	e := l.entries[parent.index]
	e.Kind, e.Name, e.Path, e.Parent, e.Degrees = kind, name, e.Path+"."+name, parent.index, false
	switch kind {
	case insight.ClassEntry, insight.OverheadEntry:
		e.Path = name
	case insight.FieldEntry, insight.CallEntry:
		e.Member, e.Estimate = name, slices.Contains(l.standIns, e.Path)
	}
	a := l.add(e)
	parent.children = append(parent.children, a)
	return a
}

func (l *ledger) class(d direction, c *model.Class) *account {
	a := l.child(d.root, insight.ClassEntry, c.Name)
	l.entries[a.index].Class, l.entries[a.index].Series = c.Name, insight.Series(c.Index)
	return a
}

// outermost returns the account of a span at depth 0.
func (l *ledger) outermost(d direction, label *trace.Label) *account {
	a := d.byLabel[label]
	if a != nil {
		return a
	}
	switch name := MemberOf(label); {
	case label.Class == nil:
		a = l.child(l.child(d.root, insight.OverheadEntry, "Overhead"), insight.OverheadEntry, label.Name)
	case label.Call != nil:
		a = l.child(l.class(d, label.Class), insight.CallEntry, name)
	default:
		a = l.child(l.class(d, label.Class), insight.FieldEntry, name)
	}
	d.byLabel[label] = a
	return a
}

// book adds a packet's spans to some tallies.
func (l *ledger) book(to *tallies, up bool, spans []trace.Span) {
	d := l.down
	if up {
		d = l.up
	}
	for i := range spans {
		span := &spans[i]
		var a *account
		depth := min(span.Depth, len(l.open))
		if depth == 0 {
			a, l.open = l.outermost(d, span.Label), l.open[:0]
		} else {
			a, l.open = l.child(l.open[depth-1], insight.MemberEntry, span.Label.Name), l.open[:depth]
		}
		l.open = append(l.open, a)
		to.of(a).Add(insight.Tally{Count: 1, Bits: span.Bits, Least: span.Bits, Most: span.Bits})
	}
}

// openCalls gives each of a class's calls an entry, so that one that is never made can say so.
func (l *ledger) openCalls(c *model.Class) {
	for _, call := range c.Calls {
		d := l.down
		if call.To == model.ToServer {
			d = l.up
		}
		l.child(l.class(d, c), insight.CallEntry, call.Name)
	}
}

// tallies holds a tally for each of a ledger's entries. It may end early.
type tallies []insight.Tally

func (t *tallies) of(a *account) *insight.Tally {
	for len(*t) <= a.index {
		*t = append(*t, insight.Tally{})
	}
	return &(*t)[a.index]
}

func (t *tallies) addTo(sums []insight.Tally) {
	for i, tally := range *t {
		sums[i].Add(tally)
	}
}

// MemberOf returns the name of the field or call that a label at depth 0 stands for, or "" for overhead.
func MemberOf(label *trace.Label) string {
	if label.Class == nil {
		return ""
	}
	return strings.TrimPrefix(label.Name, label.Class.Name+".")
}

// SeriesOf returns the series of a label at depth 0.
func SeriesOf(label *trace.Label) insight.Series {
	if label.Class == nil {
		return insight.Overhead
	}
	return insight.Series(label.Class.Index)
}
