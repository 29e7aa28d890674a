package layout

import (
	"slices"
	"strings"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Context is one goroutine's scratch memory, and its count of the values that quantizing altered.
type Context struct {
	words   stack[int64]
	blobs   stack[*Blob]
	values  stack[value.Value]
	flags   stack[bool]
	ints    stack[int]
	edits   stack[edit]
	writers []*bitio.Writer // the ones not in use
	env     model.Env
	trials  int // above 0 while writing only to see how long it comes out

	warnings []trace.Warning
	warned   map[warningKey]int // indexes into warnings
	muted    int                // above 0 while quantizing what may never be sent
	unheard  int                // warnings dropped while muted
	within   *site              // the custom value being written, which takes its members' warnings
}

// NewContext returns a Context for this Layout.
func (l *Layout) NewContext() *Context { return &Context{} }

// Warnings returns what quantizing has altered so far, in order of first occurrence.
func (ctx *Context) Warnings() []trace.Warning { return slices.Clone(ctx.warnings) }

// WarningKinds returns how many entries Warnings has.
func (ctx *Context) WarningKinds() int { return len(ctx.warnings) }

// site is one use of a type, such as a member of one field of one class.
type site struct {
	name string
	typ  *model.Type
	fit  *Fit // nil unless the layout is being surveyed
}

type warningKey struct {
	within, at *site
	cause      trace.Cause
}

func (ctx *Context) warn(at *site, cause trace.Cause, v value.Value) {
	if ctx.muted > 0 {
		ctx.unheard++
		return
	}
	key := warningKey{ctx.within, at, cause}
	i, ok := ctx.warned[key]
	if !ok {
		if ctx.warned == nil {
			ctx.warned = map[warningKey]int{}
		}
		name := at.name
		if ctx.within != nil {
			name = ctx.within.name + "." + name
		}
		i = len(ctx.warnings)
		ctx.warned[key] = i
		ctx.warnings = append(ctx.warnings, trace.Warning{Name: name, Cause: cause, Type: at.typ})
	}
	ctx.warnings[i].Count++
	ctx.warnings[i].Last = detach(v)
}

// detach copies a value out of memory that the caller may reuse.
func detach(v value.Value) value.Value {
	if text := v.Text(); text != "" {
		return value.Text(strings.Clone(text))
	}
	if len(v.Items()) == 0 {
		return v
	}
	items := make([]value.Value, len(v.Items()))
	for i, item := range v.Items() {
		items[i] = detach(item)
	}
	if tag := v.Int(); tag > 0 {
		return value.Option(int(tag-1), value.List(items...))
	}
	return value.List(items...)
}

// on returns an environment over fields, valid until the next call.
func (ctx *Context) on(fields []value.Value) *model.Env {
	ctx.env.Fields, ctx.env.Args = fields, fields
	return &ctx.env
}

// pushState borrows a State with unspecified contents.
func (ctx *Context) pushState(words, blobs int) State {
	return State{ctx.words.push(words), ctx.blobs.push(blobs)}
}

func (ctx *Context) popState(s State) {
	ctx.words.pop(s.Words)
	ctx.blobs.pop(s.Blobs)
}

// pushWriter borrows an empty writer that records no spans.
func (ctx *Context) pushWriter() *bitio.Writer {
	last := len(ctx.writers) - 1
	if last < 0 {
		return new(bitio.Writer)
	}
	w := ctx.writers[last]
	ctx.writers = ctx.writers[:last]
	w.Reset()
	return w
}

func (ctx *Context) popWriter(w *bitio.Writer) { ctx.writers = append(ctx.writers, w) }

// stack lends slices that are given back in reverse order. When it grows, those already lent keep the old array.
type stack[T any] struct {
	all []T
	top int
}

func (s *stack[T]) push(n int) []T {
	from := s.top
	if s.top += n; s.top > len(s.all) {
		s.all = make([]T, 2*s.top)
	}
	return s.all[from:s.top:s.top]
}

func (s *stack[T]) pop(lent []T) { s.top -= cap(lent) }
