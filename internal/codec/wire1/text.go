package wire1

import (
	"unicode/utf8"

	"github.com/repwright/repwright/internal/codec/bitio"
	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/design/model"
)

// text codes a string or bytes. A change is the full value.
type text struct {
	*state.Text
	lengthBits uint
}

func newText(form *state.Text) (Coder, Cost) {
	t := &text{Text: form, lengthBits: bitio.Width(uint64(form.Type.Max))}
	var cost Cost
	cost.add(framing(lengthLabel.Name, exactly(t.lengthBits)))
	cost.add(framing(contentLabel.Name, exactly(8).times(0, form.Type.Max)))
	return t, cost
}

func (t *text) Write(w *bitio.Writer, _ *Context, s state.State) {
	content := s.Blobs[0].OrEmpty().Text.Text()
	writeLabelled(w, lengthLabel, uint64(len(content)), t.lengthBits)
	w.Begin(contentLabel)
	w.Text(content)
	w.End()
}

func (t *text) Read(r *bitio.Reader, _ *Context, s state.State) {
	s.Blobs[0] = nil
	length := int(r.Bits(t.lengthBits))
	if length > t.Type.Max {
		Refuse(r, t.Site, "it is longer than its max")
		return
	}
	content := r.Text(length)
	if t.Type.Kind == model.String && !utf8.ValidString(content) {
		Refuse(r, t.Site, "a string is not UTF-8")
		return
	}
	s.Blobs[0] = state.TextBlob(content)
}

func (t *text) WriteChange(w *bitio.Writer, ctx *Context, s state.State, _ History) {
	t.Write(w, ctx, s)
}

func (t *text) ReadChange(r *bitio.Reader, ctx *Context, s state.State, _ History) { t.Read(r, ctx, s) }
