package estimate

import (
	"math"

	"github.com/repwright/repwright/engine/internal/proximity"
	"github.com/repwright/repwright/internal/design/value"
)

// vec is a value.Vec as a struct, which Go keeps in registers where it would keep an array in memory. The axes that a
// field lacks are 0.
type vec struct{ x, y, z, w float64 }

func vecOf(v value.Vec) vec { return vec{v[0], v[1], v[2], v[3]} }

func (a vec) array() value.Vec { return value.Vec{a.x, a.y, a.z, a.w} }

func (a vec) point() proximity.Point { return proximity.Point{X: a.x, Y: a.y, Z: a.z} }

func (a vec) plus(b vec) vec { return vec{a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w} }

func (a vec) minus(b vec) vec { return vec{a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w} }

func (a vec) times(k float64) vec {
	return vec{float64(a.x * k), float64(a.y * k), float64(a.z * k), float64(a.w * k)}
}

func (a vec) over(k float64) vec { return vec{a.x / k, a.y / k, a.z / k, a.w / k} }

func (a vec) dot(b vec) float64 {
	return float64(a.x*b.x) + float64(a.y*b.y) + float64(a.z*b.z) + float64(a.w*b.w)
}

func (a vec) length() float64 { return math.Sqrt(a.dot(a)) }

// each applies a function to every axis.
func (a vec) each(f func(float64) float64) vec { return vec{f(a.x), f(a.y), f(a.z), f(a.w)} }

// within reports that the first three axes lie between those of lo and hi.
func (a vec) within(lo, hi *vec) bool {
	return a.x >= lo.x && a.x <= hi.x && a.y >= lo.y && a.y <= hi.y && a.z >= lo.z && a.z <= hi.z
}
