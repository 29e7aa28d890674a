package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/repwright/repwright/preview"
	"github.com/repwright/repwright/schema"
)

var baselineKey = regexp.MustCompile(`\bbaseline: *(acked|sent)\b`)

// printBytes prints each design's bytes, untuned and tuned. One that spells out its classes' `baseline` is
// measured on both kinds.
func printBytes(ctx context.Context, out io.Writer, paths []string) error {
	const row = "%-24s %-10s %8s %8s\n"
	fmt.Fprint(out, "Bytes to a client, a tick, with headers.\n\n")
	fmt.Fprintf(out, row, "design", "baseline", "untuned", "tuned")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		kinds := []string{"as written"}
		if baselineKey.Match(source) {
			kinds = []string{"acked", "sent"}
		}
		for _, kind := range kinds {
			untuned, tuned, err := measureBytes(ctx, path, baselineKey.ReplaceAll(source, []byte("baseline: "+kind)))
			if err != nil {
				return err
			}
			fmt.Fprintf(out, row, filepath.Base(path), kind, fmt.Sprintf("%.1f", untuned), fmt.Sprintf("%.1f", tuned))
		}
	}
	return nil
}

func measureBytes(ctx context.Context, path string, source []byte) (untuned, tuned float64, err error) {
	tuning, err := preview.Tune(ctx, path, source, preview.TuneOptions{})
	if err != nil {
		return 0, 0, err
	}
	var bytes [2]float64
	for i, source := range [...][]byte{source, tuning.Source} {
		s, err := schema.Parse(path, source)
		if err != nil {
			return 0, 0, err
		}
		result, err := converge(ctx, s)
		if err != nil {
			return 0, 0, err
		}
		bytes[i] = bytesPerTick(result)
	}
	return bytes[0], bytes[1], nil
}

// converge runs a design's first scenario. A run that does not converge has no figures worth printing.
func converge(ctx context.Context, s *schema.Schema) (*preview.SimResult, error) {
	result, err := preview.Simulate(ctx, s, preview.SimOptions{})
	if err == nil && !result.Converged {
		err = fmt.Errorf("the run did not converge: %s", strings.Join(result.Differences, "; "))
	}
	return result, err
}

func bytesPerTick(r *preview.SimResult) float64 {
	var total int64
	for _, c := range r.Clients {
		total += c.BytesDown
	}
	return float64(total) / float64(r.Ticks) / float64(len(r.Clients))
}
