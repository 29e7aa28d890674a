package state

import (
	"strings"
	"unicode/utf8"

	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Text is the form of a string or of bytes: one blob.
type Text struct{ *Site }

// TextBlob returns the blob that holds some text.
func TextBlob(content string) *Blob {
	if content == "" {
		return nil
	}
	return &Blob{Text: value.Text(content)}
}

// Quantize implements Form.
func (t *Text) Quantize(ctx *Context, v value.Value, s State) bool {
	content, old := v.Text(), s.Blobs[0].OrEmpty().Text.Text()
	if content == old {
		return false
	}
	isString := t.Type.Kind == model.String
	if isString && !utf8.ValidString(content) {
		ctx.warn(t.Site, trace.Clamped, v)
		content = strings.ToValidUTF8(content, string(utf8.RuneError))
	}
	end := t.Type.Max
	if len(content) > end {
		ctx.warn(t.Site, trace.Truncated, v)
		for isString && !utf8.RuneStart(content[end]) {
			end--
		}
		content = content[:end]
	}
	if content == old {
		return false
	}
	s.Blobs[0] = TextBlob(strings.Clone(content))
	return true
}

// Dequantize implements Form.
func (t *Text) Dequantize(_ *Context, s State) value.Value { return s.Blobs[0].OrEmpty().Text }
