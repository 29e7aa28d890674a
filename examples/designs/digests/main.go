// Digests prints a digest of the packets of each example design, on each wire. `make test-arm64` compares what it prints
// on two kinds of processor, which round some sums differently.
package main

import (
	"fmt"
	"log"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/examples/designs"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

func main() {
	for _, design := range designs.Examples() {
		for _, wire := range []engine.Wire{1, 2} {
			sum, err := digest(design, wire)
			if err != nil {
				log.Fatalf("%s: %v", design.Name, err)
			}
			fmt.Println(design.Name, "on wire", wire, sum)
		}
	}
}

func digest(design designs.Design, wire engine.Wire) (string, error) {
	const ticks = 90 // an emulator is slow
	s, err := schema.Parse(design.Name, []byte(design.Source))
	if err != nil {
		return "", err
	}
	run, err := loopback.Start(s, loopback.Options{Wire: wire})
	if err != nil {
		return "", err
	}
	defer run.Close()
	for range ticks {
		run.Step()
	}
	return stage.Of(run).Digest(), run.Err()
}
