package layout

import (
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// text codes a string or bytes, in one blob. A change is the full value.
type text struct {
	*site
	lengthBits uint
}

func newText(at *site) *node {
	t := &text{site: at, lengthBits: bitio.Width(uint64(at.typ.Max))}
	n := &node{coder: t, blobs: 1}
	n.cost.add(framing(lengthLabel.Name, exactly(t.lengthBits)))
	n.cost.add(framing(contentLabel.Name, exactly(8).times(0, at.typ.Max)))
	return n
}

func textBlob(content string) *Blob {
	if content == "" {
		return nil
	}
	return &Blob{text: value.Text(content)}
}

func (t *text) quantize(ctx *Context, v value.Value, s State) bool {
	content, old := v.Text(), s.Blobs[0].orEmpty().text.Text()
	if content == old {
		return false
	}
	isString := t.typ.Kind == model.String
	if isString && !utf8.ValidString(content) {
		ctx.warn(t.site, trace.Clamped, v)
		content = strings.ToValidUTF8(content, string(utf8.RuneError))
	}
	if end := t.typ.Max; len(content) > end {
		ctx.warn(t.site, trace.Truncated, v)
		for isString && !utf8.RuneStart(content[end]) {
			end--
		}
		content = content[:end]
	}
	if content == old {
		return false
	}
	s.Blobs[0] = textBlob(strings.Clone(content))
	return true
}

func (t *text) dequantize(_ *Context, s State) value.Value { return s.Blobs[0].orEmpty().text }

func (t *text) write(w *bitio.Writer, _ *Context, s State) {
	content := s.Blobs[0].orEmpty().text.Text()
	writeLabelled(w, lengthLabel, uint64(len(content)), t.lengthBits)
	w.Begin(contentLabel)
	w.Text(content)
	w.End()
}

func (t *text) read(r *bitio.Reader, _ *Context, s State) {
	s.Blobs[0] = nil
	length := int(r.Bits(t.lengthBits))
	if length > t.typ.Max {
		t.refuse(r, "it is longer than its max")
		return
	}
	content := r.Text(length)
	if t.typ.Kind == model.String && !utf8.ValidString(content) {
		t.refuse(r, "a string is not UTF-8")
		return
	}
	s.Blobs[0] = textBlob(content)
}

func (t *text) writeChange(w *bitio.Writer, ctx *Context, s State, _ history) { t.write(w, ctx, s) }

func (t *text) readChange(r *bitio.Reader, ctx *Context, s State, _ history) { t.read(r, ctx, s) }
