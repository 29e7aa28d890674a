package views

import (
	"cmp"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/ui/internal/selection"
)

// refocus changes what the user is looking at, and tells the session.
func (v *Views) refocus(change func(*insight.Focus)) {
	before := v.focus
	change(&v.focus)
	if v.focus != before {
		v.controls.Watch(v.focus)
	}
}

func (v *Views) followTabs() {
	view := insight.NoView
	for _, t := range v.tabs {
		if t.Visible() {
			view = cmp.Or(view, t.view)
		}
	}
	v.refocus(func(f *insight.Focus) { f.View = view })
}

func (v *Views) followSelection() {
	s := v.options.Selection
	v.refocus(func(f *insight.Focus) {
		f.Client, f.Object = s.Client(), s.Object()
		f.Class, f.Member = s.Item().Class(), cmp.Or(s.Item().Field(), s.Item().Call())
	})
	v.refresh()
}

// refresh draws the timeline and the visible view again.
func (v *Views) refresh() {
	v.timeline.Refresh()
	for _, t := range v.tabs {
		if t.Visible() {
			t.Refresh()
		}
	}
}

func (v *Views) showTab(view insight.View) {
	for _, t := range v.tabs {
		if t.view == view && v.options.ShowTab != nil {
			v.options.ShowTab(t.name)
		}
	}
}

func (v *Views) selectClient(name string) { v.options.Selection.SetClient(name) }

// selectObject turns the Why panel to an object; "" selects none.
func (v *Views) selectObject(name string) {
	v.why.listing = false
	v.options.Selection.SetObject(name)
}

// selectMember selects a class's field or call in the design; with "", the class.
func (v *Views) selectMember(class, member string) {
	c := v.now.Design.Class(class)
	switch {
	case c == nil:
	case c.Field(member) != nil:
		v.options.Selection.SetItem(selection.Field(class, member))
	case c.Call(member) != nil:
		v.options.Selection.SetItem(selection.Call(class, member))
	default:
		v.options.Selection.SetItem(selection.Class(class))
	}
}

// goTo pauses at a tick.
func (v *Views) goTo(tick unit.Tick) {
	v.controls.Play(false)
	v.controls.Seek(tick)
	shown := v.visible()
	if tick < shown.From || tick > shown.To {
		v.zoomTo(tick-(shown.To-shown.From)/2, shown.To-shown.From)
	}
}

// visit pauses at a moment, with its client and object selected.
func (v *Views) visit(m insight.Moment) {
	if m.Client == "" {
		return
	}
	v.goTo(m.Tick)
	v.selectClient(m.Client)
	if m.Object != "" {
		v.selectObject(m.Object)
	}
}

// follow leads to a hint's cause.
func (v *Views) follow(h insight.Hint) {
	v.selectMember(h.Class, h.Member)
	v.showTab(h.View)
	if h.View == insight.CallsView {
		lists := map[insight.HintKind]insight.CallList{insight.ShortHistory: insight.OfShots, insight.Mispredicted: insight.OfCorrections}
		v.refocus(func(f *insight.Focus) {
			f.Calls = insight.CallFilter{List: lists[h.Kind], DroppedOnly: h.Kind == insight.DroppedCalls}
		})
	}
	v.visit(h.Moment)
	if !h.Range.Empty() {
		v.selectRange(h.Range.From, h.Range.To)
	}
}

// client returns the chosen client.
func (v *Views) client() insight.Client { return v.now.Detail.Client() }
