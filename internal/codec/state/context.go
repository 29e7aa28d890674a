package state

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Context is one goroutine's scratch memory, and its count of the values that quantizing altered. Its zero value
// is ready to use.
type Context struct {
	Values Stack[value.Value]
	Ints   Stack[int]
	// Wire is the scratch memory that writing adds. Quantizing a custom value writes it, so the two go together.
	Wire interface{ Quantizing() *Context }

	words Stack[int64]
	blobs Stack[*Blob]
	env   model.Env

	warnings []trace.Warning
	warned   map[warningKey]int // indexes into warnings
	muted    int                // above 0 while quantizing what may never be sent
	dropped  int                // the warnings that were dropped while muted
	within   *Site              // the custom value being quantized, which takes its members' warnings
}

// Mute drops warnings until the matching Unmute.
func (ctx *Context) Mute() { ctx.muted++ }

// Unmute undoes one Mute.
func (ctx *Context) Unmute() { ctx.muted-- }

// Warnings returns what quantizing has altered so far, in order of first occurrence.
func (ctx *Context) Warnings() []trace.Warning { return slices.Clone(ctx.warnings) }

// WarningKinds returns how many entries Warnings has.
func (ctx *Context) WarningKinds() int { return len(ctx.warnings) }

type warningKey struct {
	within, at *Site
	cause      trace.Cause
}

func (ctx *Context) warn(at *Site, cause trace.Cause, v value.Value) {
	if ctx.muted > 0 {
		ctx.dropped++
		return
	}
	key := warningKey{ctx.within, at, cause}
	i, ok := ctx.warned[key]
	if !ok {
		if ctx.warned == nil {
			ctx.warned = map[warningKey]int{}
		}
		name := at.Name
		if ctx.within != nil {
			name = ctx.within.Name + "." + name
		}
		i = len(ctx.warnings)
		ctx.warned[key] = i
		ctx.warnings = append(ctx.warnings, trace.Warning{Name: name, Cause: cause, Type: at.Type})
	}
	ctx.warnings[i].Count++
	ctx.warnings[i].Last = detach(v)
}

// detach copies a value out of memory that the caller may reuse.
func detach(v value.Value) value.Value {
	text := v.Text()
	if text != "" {
		return value.Text(strings.Clone(text))
	}
	if len(v.Items()) == 0 {
		return v
	}
	items := make([]value.Value, len(v.Items()))
	for i, item := range v.Items() {
		items[i] = detach(item)
	}
	tag := v.Int()
	if tag > 0 {
		return value.Option(int(tag-1), value.List(items...))
	}
	return value.List(items...)
}

// on returns an environment over fields, valid until the next call.
func (ctx *Context) on(fields []value.Value) *model.Env {
	ctx.env.Fields, ctx.env.Args = fields, fields
	return &ctx.env
}

// PushState borrows a State with unspecified contents.
func (ctx *Context) PushState(size Size) State {
	return State{ctx.words.Push(size.Words), ctx.blobs.Push(size.Blobs)}
}

// PopState gives back the State that was borrowed last.
func (ctx *Context) PopState(s State) {
	ctx.words.Pop(s.Words)
	ctx.blobs.Pop(s.Blobs)
}

// Stack lends slices that are given back in reverse order. When it grows, those already lent keep the old array.
type Stack[T any] struct {
	all []T
	top int
}

// Push lends n items with unspecified contents.
func (s *Stack[T]) Push(n int) []T {
	from := s.top
	s.top += n
	if s.top > len(s.all) {
		s.all = make([]T, 2*s.top)
	}
	return s.all[from:s.top:s.top]
}

// Pop takes back the slice that was lent last.
func (s *Stack[T]) Pop(lent []T) { s.top -= cap(lent) }
