package insight

import "math"

// Place is a position in the game's unit of length.
type Place [3]float64

// Distance returns how far apart two places are.
func (p *Place) Distance(o *Place) float64 {
	return math.Hypot(math.Hypot(p[0]-o[0], p[1]-o[1]), p[2]-o[2])
}

// Target is the object that a shot or a correction is about, with the client and the tick.
type Target struct {
	Moment
	Class  string // "" if the run does not know the object
	Series Series
}

// Shot is a reading of an object's past, which the game made to judge a client's shot.
type Shot struct {
	Target
	// Saw is how many seconds before the tick the client was looking, and Rewound how far back the server looked.
	Saw, Rewound float64
	// Where the client drew the object, where the server put it, and where it was by then. Each is nil if not known.
	Seen, Judged, Present *Place
}

// CutShort reports whether the class's `history` did not reach back to what the client saw.
func (s *Shot) CutShort() bool { return s.Rewound < s.Saw }

// Correction is a client's wrong prediction of a field.
type Correction struct {
	Target
	Field    string
	Distance float64 // in the field's unit
}
