package wire1

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// numbers codes every type that is a few independent lanes.
type numbers struct {
	*state.Numbers
	lanes []lane
}

func newNumbers(form *state.Numbers) (Coder, Cost) {
	n := &numbers{Numbers: form, lanes: make([]lane, len(form.Lanes))}
	var cost Cost
	for i := range n.lanes {
		l := &n.lanes[i]
		l.Lane = form.Lanes[i]
		l.setCoding(form.Type, CodeOf(form.Type, i))
		cost.add(l.cost())
	}
	if form.Type.Kind.Axes() <= 1 {
		cost.Parts = nil
	}
	return n, cost
}

// BeginAxis starts the span of a number's i-th lane, if it has a name.
func BeginAxis(w *bitio.Writer, n *state.Numbers, i int) {
	if w.Detail >= trace.Members && n.Lanes[i].Label != nil {
		w.Begin(n.Lanes[i].Label)
	}
}

// EndAxis ends the span that BeginAxis began.
func EndAxis(w *bitio.Writer, n *state.Numbers, i int, word int64) {
	label := n.Lanes[i].Label
	if w.Detail < trace.Members || label == nil {
		return
	}
	if w.Detail == trace.Values && label.Type != nil {
		w.Describe(value.Float(n.Axis(word)))
	}
	w.End()
}

// Checked returns a word that was read for the i-th lane, or refuses it and returns a harmless one.
func Checked(r *bitio.Reader, n *state.Numbers, i int, word int64) int64 {
	switch {
	case n.Legal(i, word):
		return word
	case n.Lanes[i].Holds(word):
		Refuse(r, n.Site, "a float is not finite")
	default:
		Refuse(r, n.Site, "a value is out of range")
	}
	return n.Lanes[i].Default
}

func (n *numbers) Write(w *bitio.Writer, _ *Context, s state.State) {
	for i := range n.lanes {
		BeginAxis(w, n.Numbers, i)
		WriteLane(w, &n.Lanes[i], s.Words[i])
		EndAxis(w, n.Numbers, i, s.Words[i])
	}
}

func (n *numbers) Read(r *bitio.Reader, _ *Context, s state.State) {
	for i := range n.lanes {
		s.Words[i] = Checked(r, n.Numbers, i, ReadLane(r, &n.Lanes[i]))
	}
}

// stepOf returns the step of the i-th lane.
func (n *numbers) stepOf(i int, h *History) int64 {
	if h.Depth < 2 {
		return noStep
	}
	return n.lanes[i].step(h.States[0].Words[i], h.States[1].Words[i], h)
}

func (n *numbers) WriteChange(w *bitio.Writer, _ *Context, s state.State, h History) {
	for i := range n.lanes {
		l := &n.lanes[i]
		BeginAxis(w, n.Numbers, i)
		l.writeChange(w, s.Words[i], l.guess(h.States[0].Words[i], n.stepOf(i, &h)))
		EndAxis(w, n.Numbers, i, s.Words[i])
	}
}

func (n *numbers) ReadChange(r *bitio.Reader, _ *Context, s state.State, h History) {
	for i := range n.lanes {
		l := &n.lanes[i]
		s.Words[i] = Checked(r, n.Numbers, i, l.readChange(r, l.guess(h.States[0].Words[i], n.stepOf(i, &h))))
	}
}
