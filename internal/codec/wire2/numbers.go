package wire2

import (
	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/design/model"
)

// numbers codes the changes of a type that is a few lanes of integers. Its full value is the first wire's.
type numbers struct {
	wire1.Coder
	form  *state.Numbers
	lanes []lane
}

// freshCoder codes a field that the receiver holds no state of, and that differs from its default.
type freshCoder interface {
	writeFresh(w *bitio.Writer, s, defaults state.State)
	readFresh(r *bitio.Reader, s, defaults state.State)
}

func (c *compiler) numbers(p *wire1.Part, form *state.Numbers) {
	t := form.Type
	p.Cost.Change = p.Cost.Full
	for i := range p.Cost.Parts {
		p.Cost.Parts[i].Change = p.Cost.Parts[i].Full
	}
	if t.Predict == model.PredictNone || t.Kind == model.Bool {
		p.Coder = alwaysWhole{p.Coder}
		return
	}
	fitted := c.fittedFor(form.Name, len(form.Lanes), 0, 0)
	if form.Scheme == state.IEEEScheme {
		c.floats(p, form, fitted)
		return
	}
	n := &numbers{Coder: p.Coder, form: form}
	for i := range form.Lanes {
		l := &form.Lanes[i]
		key, defaults := defaultsKeyOf(t, l, i), &Model{}
		small := t.Kind == model.Int && key.code == model.AutoCode && l.Width <= wire1.SmallInt
		if state.Predicted(t) && !small && l.Width > 0 {
			defaults = c.defaultModel(key)
		}
		n.lanes = append(n.lanes, newLane(l, defaults, fitted.lane(i).Words))
	}
	c.survey.watchLanes(form.Site, n.lanes)
	p.Coder = n
	setChangeBounds(&p.Cost, len(n.lanes), func(i int) wire1.Bounds { return n.lanes[i].bounds(wire1.LaneBounds(&form.Lanes[i])) })
}

// setChangeBounds gives a cost the bounds of its lanes' changes. Its last parts, if it has any, are the lanes.
func setChangeBounds(cost *wire1.Cost, lanes int, boundsOf func(lane int) wire1.Bounds) {
	cost.Change = wire1.Bounds{}
	for i := range lanes {
		b := boundsOf(i)
		cost.Change = wire1.Bounds{Min: cost.Change.Min + b.Min, Max: cost.Change.Max + b.Max}
		if len(cost.Parts) > 0 {
			cost.Parts[len(cost.Parts)-lanes+i].Change = b
		}
	}
}

// alwaysWhole writes a change as the full value.
type alwaysWhole struct{ wire1.Coder }

func (a alwaysWhole) WriteChange(w *bitio.Writer, ctx *wire1.Context, s state.State, _ wire1.History) {
	a.Write(w, ctx, s)
}

func (a alwaysWhole) ReadChange(r *bitio.Reader, ctx *wire1.Context, s state.State, _ wire1.History) {
	a.Read(r, ctx, s)
}

// past is the words of a history's states.
type past struct {
	pace
	words [wire1.MaxDepth][]int64
	level state.Level
}

func pastOf(h *wire1.History) past {
	p := past{pace: paceOf(&h.Gaps, h.Depth), level: h.Level}
	for i := range h.Depth {
		p.words[i] = h.States[i].Words
	}
	return p
}

func freshPast(defaults state.State) past {
	return past{pace: pace{fresh: true}, words: [wire1.MaxDepth][]int64{defaults.Words}}
}

// series returns one word of each state.
func (p *past) series(word int) (s series) {
	for i := range p.steps + 1 {
		s[i&3] = p.words[i&3][word]
	}
	return s
}

// at returns the words without the low bits of a level.
func (s series) at(level state.Level) series {
	return series{s[0] >> level, s[1] >> level, s[2] >> level, s[3] >> level}
}

func (n *numbers) Read(r *bitio.Reader, ctx *wire1.Context, s state.State) {
	n.Coder.Read(r, ctx, s)
	for i := 0; i < len(n.lanes) && n.lanes[i].samples != nil; i++ {
		n.lanes[i].samples.see(s.Words[i])
	}
}

func (n *numbers) WriteChange(w *bitio.Writer, _ *wire1.Context, s state.State, h wire1.History) {
	p := pastOf(&h)
	n.write(w, s.Words, &p)
}

func (n *numbers) writeFresh(w *bitio.Writer, s, defaults state.State) {
	p := freshPast(defaults)
	n.write(w, s.Words, &p)
}

func (n *numbers) write(w *bitio.Writer, words []int64, p *past) {
	var m Motion
	var sibling int16
	var coarse lane
	for i := range n.lanes {
		l, values := n.lanes[i].at(p.level, &coarse), p.series(i).at(p.level)
		p.measure(&m, &values, l.unused)
		m.Features[Sibling] = sibling
		wire1.BeginAxis(w, n.form, i)
		l.writeWord(w, &m, values[0], words[i])
		wire1.EndAxis(w, n.form, i, words[i])
		sibling = m.surprise(difference(words[i]>>p.level, values[0], l.unused))
	}
}

func (n *numbers) ReadChange(r *bitio.Reader, _ *wire1.Context, s state.State, h wire1.History) {
	p := pastOf(&h)
	n.read(r, s.Words, &p)
}

func (n *numbers) readFresh(r *bitio.Reader, s, defaults state.State) {
	p := freshPast(defaults)
	n.read(r, s.Words, &p)
}

func (n *numbers) read(r *bitio.Reader, words []int64, p *past) {
	var m Motion
	var sibling int16
	var coarse lane
	for i := range n.lanes {
		l, values := n.lanes[i].at(p.level, &coarse), p.series(i).at(p.level)
		p.measure(&m, &values, l.unused)
		m.Features[Sibling] = sibling
		words[i] = wire1.Checked(r, n.form, i, l.readWord(r, &m, values[0], l.readSymbol(r, &m)))
		sibling = m.surprise(difference(words[i]>>p.level, values[0], l.unused))
	}
}
