package bitio

import (
	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
	"github.com/repwright/repwright/internal/unit"
)

// Begin starts a span, inside any that has not ended.
func (w *Writer) Begin(label *trace.Label) {
	if w.Detail != trace.Off {
		w.begin(label)
	}
}

// End ends the span that began last.
func (w *Writer) End() {
	if w.Detail != trace.Off {
		w.end()
	}
}

func (w *Writer) begin(label *trace.Label) {
	depth := len(w.open)
	if depth > 0 && w.Detail < trace.Members {
		w.open = append(w.open, -1)
		return
	}
	span := trace.Span{Start: w.Len(), Depth: depth, Label: label}
	if depth == 0 {
		span.Object = w.Object
	}
	w.open = append(w.open, len(w.spans))
	w.spans = append(w.spans, span)
}

func (w *Writer) end() {
	last := len(w.open) - 1
	i := w.open[last]
	if i >= 0 {
		w.spans[i].Bits = w.Len() - w.spans[i].Start
		if w.spans[i].Bits == 0 {
			w.spans = w.spans[:i]
		}
	}
	w.open = w.open[:last]
}

// Describe gives the open span its value. Call it only at the detail trace.Values.
func (w *Writer) Describe(v value.Value) { w.spans[w.open[len(w.open)-1]].Value = v }

// Part names the bits that were written since the open span's last part, or else since its start, and says what number
// they stand for. It does so only at the detail trace.Values.
func (w *Writer) Part(label *trace.Label, number int64) {
	if w.Detail == trace.Values {
		w.part(label, number)
	}
}

func (w *Writer) part(label *trace.Label, number int64) {
	if len(w.open) == 0 {
		return
	}
	last := &w.spans[len(w.spans)-1]
	start := last.Start
	if last.Depth == len(w.open) {
		start += last.Bits
	}
	if w.Len() > start {
		w.spans = append(w.spans, trace.Span{Start: start, Bits: w.Len() - start, Depth: len(w.open), Label: label, Value: value.Int(number)})
	}
}

// Spans returns the spans so far, leaving out empty ones. They are valid until the next write.
func (w *Writer) Spans() []trace.Span { return w.spans }

// CopyTraced is Copy with spans, which are src's own or a part of them. They are cut to the copied bits.
// No span of w may be open.
func (w *Writer) CopyTraced(src *Writer, from, n unit.Bits, spans []trace.Span) {
	if w.Detail != trace.Off {
		shift := w.Len() - from
		for i := range spans {
			span := &spans[i]
			start, end := max(span.Start, from), min(span.Start+span.Bits, from+n)
			if start < end && (span.Depth == 0 || w.Detail >= trace.Members) {
				w.spans = append(w.spans, *span)
				cut := &w.spans[len(w.spans)-1]
				cut.Start, cut.Bits = start+shift, end-start
			}
		}
	}
	w.Copy(src, from, n)
}

// Append writes all of src, with its spans.
func (w *Writer) Append(src *Writer) { w.CopyTraced(src, 0, src.Len(), src.spans) }
