package fit

import (
	"slices"

	"github.com/repwright/repwright/internal/codec/state"
	"github.com/repwright/repwright/internal/codec/wire1"
	"github.com/repwright/repwright/internal/codec/wire2"
	"github.com/repwright/repwright/internal/unit"
)

const (
	// minSamples is the fewest that say anything of a regime.
	minSamples = 24
	// leastGain is the bits that a regime's rules must save, besides their own penalty.
	leastGain = 64
)

// laneFitter fits the rules of one lane, or of one view of a float.
type laneFitter struct {
	lane     *state.Lane
	unused   uint
	defaults *wire2.Model
}

// model returns the rules that beat the defaults, or nil if there are none.
func (f *laneFitter) model(samples []wire2.Sample) *wire2.Model {
	var byRegime [wire2.Regimes][]wire2.Sample
	for _, s := range samples {
		byRegime[s.Regime] = append(byRegime[s.Regime], s)
	}
	var m wire2.Model
	for regime, own := range byRegime {
		if len(own) < minSamples {
			continue
		}
		rules, penalty := f.rules(own)
		if f.bits(rules, own)+penalty+leastGain < f.bits(f.defaults[regime], own) {
			m[regime] = rules
		}
	}
	if m == (wire2.Model{}) {
		return nil
	}
	return &m
}

func (f *laneFitter) bits(rules *wire2.Rules, samples []wire2.Sample) (bits unit.Bits) {
	for i := range samples {
		bits += samples[i].Bits(rules, f.unused, wire1.LaneBits(f.lane, samples[i].Value))
	}
	return bits
}

// rules fits the samples of one regime. penalty is about how much better it does on them than on others.
func (f *laneFitter) rules(samples []wire2.Sample) (rules *wire2.Rules, penalty unit.Bits) {
	rules = &wire2.Rules{}
	values := slices.DeleteFunc(slices.Clone(samples), func(s wire2.Sample) bool { return s.Switches })
	if len(values) > 0 {
		rules.Weights = fitWeights(values, f.unused)
		rules.Factors = fitFactors(rules, values, f.unused)
		rules.Literals = f.literals(rules, values)
	}
	return rules, f.fitTables(rules, samples)
}

// class returns the class of a sample's error, and its raw bits.
func (f *laneFitter) class(rules *wire2.Rules, s *wire2.Sample) (class int, rawBits uint) {
	return wire2.Classify(rules.Forecast(&s.Motion).Error(s.Moved(f.unused), f.unused), uint(s.Coarse))
}

// symbol returns the symbol that a sample is best given.
func (f *laneFitter) symbol(rules *wire2.Rules, s *wire2.Sample) int {
	if s.Switches {
		return wire2.SwitchSymbol
	}
	for i, literal := range rules.Literals {
		if literal.Matches(s.Value, s.Moved(f.unused)) {
			return wire2.FirstLiteral + i
		}
	}
	class, rawBits := f.class(rules, s)
	switch {
	case s.Value == s.Base && rawBits > 0:
		return wire2.SameSymbol
	case rawBits > 0 && unit.Bits(rawBits)+2 >= wire1.LaneBits(f.lane, s.Value):
		return wire2.WholeSymbol
	}
	return wire2.FirstLiteral + len(rules.Literals) + class
}
