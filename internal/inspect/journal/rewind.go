package journal

import "github.com/repwright/repwright/internal/unit"

// Rewind is one reading of an object's past for a client. A position is nil if the object has none, or was not there.
type Rewind struct {
	// Claimed is the moment that the client was showing. Used is later if the class's `history` does not reach that far.
	Claimed, Used unit.Moment
	// Seen is where the client drew the object. It is also nil if that moment is no longer kept.
	Seen *[3]float64
	// Judged is where the game was told that it was, and Present where it was on the last tick.
	Judged, Present *[3]float64
}

// AppendRewind writes the Data of a Rewound record.
func AppendRewind(dst []byte, r Rewind) []byte {
	dst = appendFloat(appendFloat(dst, float64(r.Claimed)), float64(r.Used))
	for _, position := range [...]*[3]float64{r.Seen, r.Judged, r.Present} {
		if position == nil {
			dst = append(dst, 0)
			continue
		}
		dst = append(dst, 1)
		for _, axis := range position {
			dst = appendFloat(dst, axis)
		}
	}
	return dst
}

// ReadRewind reads the Data of a Rewound record.
func ReadRewind(data []byte) (Rewind, error) {
	r := reader{data: data}
	position := func() *[3]float64 {
		if r.byte() == 0 {
			return nil
		}
		return &[3]float64{r.float(), r.float(), r.float()}
	}
	rewind := Rewind{unit.Moment(r.float()), unit.Moment(r.float()), position(), position(), position()}
	return rewind, r.err()
}
