package preview

import (
	"encoding/hex"
	"encoding/json"
	"fmt"

	"github.com/repwright/repwright/internal/codec/pricing"
	"github.com/repwright/repwright/internal/design/jsonvalue"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/schema"
)

// Encoding is one value after the whole pipeline.
type Encoding struct {
	Bits     int64           `json:"bits"`
	Hex      string          `json:"hex"`     // the bits, padded with zeros to whole bytes
	Decoded  json.RawMessage `json:"decoded"` // what a receiver reads from them
	OffBy    *float64        `json:"off_by"`  // how far that is from the value, as a length or degrees; nil if only a warning can say
	Spans    []EncodedSpan   `json:"spans"`   // in order, each before those inside it
	Warnings []string        `json:"warnings"`
	Estimate bool            `json:"estimate,omitempty"` // a `like` type stands in for a custom serializer
}

// EncodedSpan is a named run of an Encoding's bits.
type EncodedSpan struct {
	Name  string          `json:"name"`
	Depth int             `json:"depth"`
	Start int64           `json:"start"`
	Bits  int64           `json:"bits"`
	Value json.RawMessage `json:"value,omitempty"` // nil for framing, such as a length
}

// Encode quantizes, writes, reads and dequantizes one JSON value. typeName is an entry of `types`, a struct, an
// enum, or anything else that Costs names, save a whole class.
func Encode(s *schema.Schema, typeName string, value []byte, o CostOptions) (*Encoding, error) {
	d := model.Of(s)
	t, err := pricing.FindType(d, typeName)
	if err != nil {
		return nil, stage.Mistake("%v", err)
	}
	trial, err := pricing.New(d, o.Extensions.Serializers).Try(typeName, t, value)
	if err != nil {
		return nil, err
	}
	e := &Encoding{
		Bits: int64(trial.Bits), Hex: hex.EncodeToString(trial.Bytes), OffBy: trial.Error, Estimate: trial.Estimate,
		Decoded: jsonvalue.Append(nil, t, trial.Decoded, trial.Names), Spans: []EncodedSpan{}, Warnings: []string{},
	}
	for _, span := range trial.Spans {
		out := EncodedSpan{Name: span.Label.Name, Depth: span.Depth, Start: int64(span.Start), Bits: int64(span.Bits)}
		if span.Label.Type != nil {
			out.Value = jsonvalue.Append(nil, span.Label.Type, span.Value, trial.Names)
		}
		e.Spans = append(e.Spans, out)
	}
	for _, w := range trial.Warnings {
		e.Warnings = append(e.Warnings, fmt.Sprintf("%s: %s: %s", w.Name, w.Cause, jsonvalue.Brief(w.Type, w.Last, trial.Names)))
	}
	return e, nil
}
