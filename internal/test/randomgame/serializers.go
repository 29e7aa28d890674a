package randomgame

import "github.com/repwright/repwright/engine"

// Serializers are those of the tests' custom types. Each client's driver has their twins.
var Serializers = []engine.Serializer{
	engine.NewSerializer("stepped", 1, func(s *engine.Setup) (engine.Steps[float64, int64], error) {
		var config struct{ Step float64 }
		s.Config(&config)
		return engine.Steps[float64, int64]{
			Quantize:    func(x float64) int64 { return int64(x / config.Step) },
			Dequantize:  func(n int64) float64 { return float64(n) * config.Step },
			Write:       engine.Writer.Int,
			Read:        engine.Reader.Int,
			WriteChange: func(w engine.Writer, n, base int64) { w.Int(n - base) },
			ReadChange:  func(r engine.Reader, base int64) int64 { return base + r.Int() },
		}, nil
	}),
	engine.NewSerializer("label", 1, textSteps),
	engine.NewSerializer("unlike", 1, textSteps),
}

func textSteps(*engine.Setup) (engine.Steps[string, string], error) {
	return engine.Steps[string, string]{Write: engine.Writer.Text, Read: func(r engine.Reader) string { return r.Text(64) }}, nil
}
