package state

import (
	"math"

	"github.com/repwright/repwright/internal/design/value"
	"github.com/repwright/repwright/internal/inspect/trace"
)

// Rotation is the form of a quat: its smallest three components. Its words are those three, in [-Most, Most] for
// [-1/sqrt 2, 1/sqrt 2], and then the index of the largest, which is taken as positive.
type Rotation struct {
	*Site
	Lanes [3]Lane
	Most  int64

	defaults [4]int64
}

// LargestWord is the word of a Rotation that says which component is the largest.
const LargestWord = 3

var rotationAxes = []string{"a", "b", "c"}

func newRotation(at *Site) *Node {
	q := &Rotation{Site: at, defaults: [4]int64{LargestWord: 3}}
	for i := range q.Lanes {
		q.Lanes[i] = unitLane(at.Type.Bits)
		q.Lanes[i].Label = &trace.Label{Name: rotationAxes[i]}
	}
	q.Most = q.Lanes[0].Hi
	words, ok := q.smallestThree(at.Type.Default.Vec())
	if ok {
		q.defaults = words
	}
	return &Node{Form: q, Size: Size{Words: 4}}
}

// Component returns which of a quat's four components is the i-th of its smallest three.
func Component(i int, largest int64) int {
	if int64(i) < largest {
		return i
	}
	return i + 1
}

func (q *Rotation) smallestThree(v value.Vec) (words [4]int64, ok bool) {
	v, ok = scaledToLargest(v)
	if !ok {
		return words, false
	}
	var largest int64
	for math.Abs(v[largest]) != 1 {
		largest++
	}
	scale := v[largest] * float64(q.Most) * math.Sqrt2 / math.Sqrt(dot(v, v))
	for i := range q.Lanes {
		words[i] = min(max(round(float64(v[Component(i, largest)]*scale)), -q.Most), q.Most)
	}
	words[LargestWord] = largest
	return words, true
}

// Quantize implements Form.
func (q *Rotation) Quantize(ctx *Context, v value.Value, s State) bool {
	words, ok := q.smallestThree(v.Vec())
	if !ok {
		words = q.defaults
		ctx.warn(q.Site, trace.NotFinite, v)
	}
	changed := words != [4]int64(s.Words)
	copy(s.Words, words[:])
	return changed
}

// squares returns the sum of the squares of the three that are sent, and what is left of 1 for the fourth.
func (q *Rotation) squares(words []int64) (three, fourth int64) {
	three = words[0]*words[0] + words[1]*words[1] + words[2]*words[2]
	return three, max(2*q.Most*q.Most-three, 0)
}

// Dequantize implements Form.
func (q *Rotation) Dequantize(_ *Context, s State) value.Value {
	three, fourth := q.squares(s.Words)
	length, largest := math.Sqrt(float64(three+fourth)), s.Words[LargestWord]
	var v value.Vec
	for i := range q.Lanes {
		v[Component(i, largest)] = float64(s.Words[i]) / length
	}
	v[largest] = math.Sqrt(float64(fourth)) / length
	return value.Vector(v)
}

// AllFour returns a state's four components, in the units of its lanes. The largest is rounded down.
func (q *Rotation) AllFour(words []int64) (v [4]int64) {
	largest := words[LargestWord]
	for i := range q.Lanes {
		v[Component(i, largest)] = words[i]
	}
	_, fourth := q.squares(words)
	v[largest] = int64(math.Sqrt(float64(fourth))) // exact, since fourth is under 2^52
	return v
}
