package preview

import "github.com/repwright/repwright/internal/inspect/insight"

// Quality is how closely clients follow the objects of one class. It has a sample for each tick, client and object
// that the client has.
type Quality struct {
	// StalenessMS is how long ago the server last had the state that the client holds, in the fields that are
	// due to that client.
	StalenessMS Spread `json:"staleness_ms"`
	// Error is the distance from where the client shows the object to where the game has it, in the position's
	// own unit. A class with no position has no samples.
	Error Spread `json:"error"`
}

// Spread sums up many samples. P99 can be up to 0.8% too low. With no samples, every figure is 0.
type Spread struct {
	Mean    float64 `json:"mean"`
	P99     float64 `json:"p99"`
	Max     float64 `json:"max"`
	Samples int64   `json:"samples"`
}

func qualityOf(classes map[string]insight.Fidelity) map[string]Quality {
	quality := make(map[string]Quality, len(classes))
	for name, f := range classes {
		quality[name] = Quality{Spread(f.StaleMS), Spread(f.Error)}
	}
	return quality
}
