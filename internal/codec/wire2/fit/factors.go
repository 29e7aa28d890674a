package fit

import (
	"math"

	"github.com/repwright/repwright/internal/codec/wire2"
)

// fitFactors returns the factors under which a level follows the size of the error, by least squares.
func fitFactors(rules *wire2.Rules, samples []wire2.Sample, unused uint) (factors [wire2.Features]int16) {
	const size = wire2.Features // the place of the error's size, after the features
	var rows [][size + 1]float64
	var mean [size + 1]float64
	for _, s := range spread(samples, 4*searchSamples) {
		var row [size + 1]float64
		for i, feature := range s.Features {
			row[i] = float64(feature)
		}
		forecast := rules.Forecast(&s.Motion)
		row[wire2.Fraction] = float64(forecast.Fraction)
		row[size] = 8 * math.Log2(1+float64(forecast.Error(s.Moved(unused), unused)>>s.Coarse))
		rows = append(rows, row)
		for i := range row {
			mean[i] += row[i]
		}
	}
	var equations [size][size + 1]float64
	for _, row := range rows {
		for i := range row {
			row[i] -= mean[i] / float64(len(rows))
		}
		for i := range equations {
			for j := range row {
				equations[i][j] += float64(row[i] * row[j])
			}
		}
	}
	solution := solve(equations, float64(len(rows)))

	// Levels are cut finer than the quarters of a bit that they stand for, since small errors differ in shape more
	// than in size. Those that need no table of their own are joined again.
	const fineness = 4
	for i, factor := range solution {
		factors[i] = int16(min(max(math.Round(factor*64*fineness), -wire2.MaxFactor), wire2.MaxFactor))
	}
	return factors
}

// solve solves the normal equations by elimination. ridge, added to the diagonal, holds at 0 the factor of a feature
// that hardly varies.
func solve(equations [wire2.Features][wire2.Features + 1]float64, ridge float64) (solution [wire2.Features]float64) {
	for i := range equations {
		equations[i][i] += ridge
	}
	for i := range equations {
		for other := range equations {
			if other == i {
				continue
			}
			ratio := equations[other][i] / equations[i][i]
			for j := range equations[i] {
				equations[other][j] -= float64(ratio * equations[i][j])
			}
		}
	}
	for i := range solution {
		solution[i] = equations[i][wire2.Features] / equations[i][i]
	}
	return solution
}
